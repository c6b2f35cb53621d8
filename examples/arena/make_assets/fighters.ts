import type { Vec3 } from "@basalt/core";
import type { Node } from "@gltf-transform/core";
import { BOX, DRUM, LUMP, pair, type Piece, piece, prism, SPIKE } from "../../common/modelling.ts";
import type { Kind } from "../fighter.ts";
import { SKELETON } from "../skeleton.ts";
import { addClips, HIPS } from "./clips.ts";
import { GltfFile } from "./gltf_file.ts";

const STEEL = 0xdfe6ee;
const IRON = 0x59606e;
const LEATHER = 0x5c3b26;
const GOLD = 0xf2c14e;
const BONE = 0xf0e6cc;
const DARK = 0x23202a;

interface Outfit {
  readonly skin: number;
  readonly cloth: number;
  readonly sleeve: number;
  /** Their origins are the neck, the waist, the right hand and the left hand. */
  readonly head: readonly Piece[];
  readonly torso: readonly Piece[];
  readonly weapon: readonly Piece[];
  readonly shield?: readonly Piece[];
}

/** A piece of a weapon, which points down and forward from the fist. */
function held(shape: typeof BOX, color: number, size: Vec3, along: number): Piece {
  const at: Vec3 = [0, -0.27 - 0.8 * along, -0.6 * along];
  return piece(shape, color, size, at, [0.6435 - Math.PI, 0, 0]);
}

const eyes = (color: number): Piece[] =>
  pair((side) => piece(BOX, color, [0.06, 0.05, 0.02], [0.07 * side, 0.2, -0.15]));

const OUTFITS: Readonly<Record<Kind, Outfit>> = {
  hero: {
    skin: 0xf0bd94,
    cloth: 0x2f6fd6,
    sleeve: STEEL,
    head: [
      piece(prism(8, 0.7), STEEL, [0.42, 0.18, 0.42], [0, 0.33, 0.01]),
      piece(BOX, STEEL, [0.35, 0.24, 0.2], [0, 0.14, 0.08]),
      piece(BOX, 0xe8433f, [0.06, 0.16, 0.4], [0, 0.47, 0.06]),
      ...eyes(DARK),
    ],
    torso: [
      piece(BOX, STEEL, [0.5, 0.3, 0.33], [0, 0.4, 0]),
      piece(BOX, 0x2257b0, [0.46, 0.8, 0.04], [0, 0.16, 0.24], [-0.2, 0, 0]),
    ],
    weapon: [
      held(BOX, GOLD, [0.3, 0.05, 0.07], 0.12),
      held(BOX, 0xffffff, [0.11, 0.85, 0.04], 0.56),
      held(SPIKE, 0xffffff, [0.12, 0.16, 0.05], 1.06),
    ],
    shield: [
      piece(DRUM, 0x2f6fd6, [0.55, 0.06, 0.55], [-0.11, -0.17, 0], [0, 0, Math.PI / 2]),
      piece(LUMP, GOLD, 0.18, [-0.14, -0.17, 0]),
    ],
  },
  raider: {
    skin: 0xc98e66,
    cloth: 0xb02f2c,
    sleeve: 0xc98e66,
    head: [
      piece(prism(6, 0.6), IRON, [0.42, 0.16, 0.42], [0, 0.33, 0]),
      piece(BOX, 0x6a3418, [0.28, 0.16, 0.1], [0, 0.03, -0.13]),
      ...pair((side) =>
        piece(SPIKE, BONE, [0.1, 0.3, 0.1], [0.24 * side, 0.43, 0], [0, 0, -0.6 * side])
      ),
      ...eyes(DARK),
    ],
    torso: [piece(BOX, 0x4a3a34, [0.56, 0.14, 0.36], [0, 0.52, 0])],
    weapon: [
      held(BOX, LEATHER, [0.06, 0.85, 0.06], 0.33),
      held(DRUM, 0x9aa3b2, [0.06, 0.26, 0.42], 0.66),
    ],
  },
  giant: {
    skin: 0x7fa064,
    cloth: 0x7fa064,
    sleeve: 0x7fa064,
    head: [
      piece(BOX, 0x6c8c54, [0.34, 0.12, 0.2], [0, 0.05, -0.1]),
      ...pair((side) => piece(SPIKE, BONE, [0.06, 0.16, 0.06], [0.12 * side, 0.16, -0.19])),
      piece(SPIKE, DARK, [0.16, 0.16, 0.24], [0, 0.4, 0.02]),
      ...eyes(0xffe14a),
    ],
    torso: [
      piece(LUMP, 0x93b276, [0.66, 0.6, 0.6], [0, 0.26, -0.04]),
      ...pair((side) => piece(LUMP, IRON, [0.34, 0.22, 0.36], [0.31 * side, 0.56, 0])),
    ],
    weapon: [
      held(prism(6, 2.6), 0x7a5236, [0.1, 0.95, 0.1], 0.4),
      held(DRUM, IRON, [0.28, 0.1, 0.28], 0.72),
    ],
  },
};

/** Each part's origin is its joint. */
function piecesOf(
  bone: string,
  { skin, cloth, sleeve, head, torso, weapon, shield = [] }: Outfit,
): Piece[] {
  if (bone === "head") return [piece(BOX, skin, [0.3, 0.32, 0.29], [0, 0.17, 0]), ...head];
  if (bone === "torso") {
    return [
      piece(BOX, cloth, [0.45, 0.66, 0.28], [0, 0.24, 0]),
      piece(BOX, LEATHER, [0.48, 0.1, 0.31], [0, 0.05, 0]),
      ...torso,
    ];
  }
  if (bone.startsWith("arm")) return [piece(BOX, sleeve, [0.17, 0.38, 0.19], [0, -0.12, 0])];
  if (bone.startsWith("thigh")) return [piece(BOX, 0x3d3846, [0.2, 0.45, 0.22], [0, -0.2, 0])];
  if (bone.startsWith("shin")) {
    return [
      piece(BOX, LEATHER, [0.18, 0.44, 0.19], [0, -0.22, 0]),
      piece(BOX, LEATHER, [0.19, 0.1, 0.3], [0, -0.42, -0.05]),
    ];
  }
  return [
    piece(BOX, LEATHER, [0.16, 0.2, 0.17], [0, -0.1, 0]),
    piece(BOX, skin, 0.14, [0, -0.27, 0]),
    ...bone === "handR" ? weapon : shield,
  ];
}

export function fighterFile(kind: Kind): GltfFile {
  const file = new GltfFile();
  const body = file.node("body").setTranslation([0, HIPS, 0]);
  const nodes = new Map<string, Node>([["body", body]]);
  file.scene.addChild(body);
  for (const { name, parent, from } of SKELETON) {
    // The legs hang from the body, so that the torso can twist above them.
    const above = name.startsWith("thigh")
      ? undefined
      : SKELETON.find((bone) => bone.name === parent);
    const origin = above?.from ?? [0, HIPS, 0];
    const node = file.node(name, piecesOf(name, OUTFITS[kind]));
    node.setTranslation(from.map((at, axis) => at - origin[axis]) as Vec3);
    nodes.get(above?.name ?? "body")!.addChild(node);
    nodes.set(name, node);
  }
  addClips(file, nodes, kind);
  return file;
}
