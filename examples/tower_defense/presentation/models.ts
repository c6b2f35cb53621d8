import type { Assets } from "@basalt/render";
import { type BufferGeometry, Color, PlaneGeometry } from "@basalt/render/three";
import { commonAssets, ring } from "../../common/assets.ts";
import {
  around,
  BALL,
  BOX,
  DRUM,
  GEM,
  LUMP,
  model,
  pair,
  type Piece,
  piece,
  prism,
  SPIKE,
} from "../../common/modelling.ts";

export const GOLD = 0xffc93c;
export const ICE = 0xa6ecff;
export const FIRE = 0xff9a2e;

const STONE = 0xe3dccd;
const DARK_STONE = 0x9d9a98;
const WOOD = 0x8a5a33;
const IRON = 0x3d414f;
const ROOF = 0x3468c9;
const WHITE = 0xffffff;
const QUARTER_TURN = Math.PI / 2;

export function towerDefenseAssets(): Assets {
  const assets = commonAssets();
  assets.add({ meshes: { ...creepModels(), ...towerModels(), ...landModels() } });
  return assets;
}

/** A shaft is 1 tall and is stretched by its tier. The weapons, named by attack, stand on the crown. */
function towerModels(): Record<string, BufferGeometry> {
  return {
    pad: model(
      piece(prism(8, 0.92), DARK_STONE, [1.7, 0.14, 1.7], [0, 0.07, 0]),
      piece(DRUM, 0xcdc6b6, [1.3, 0.04, 1.3], [0, 0.15, 0]),
    ),
    shaft: model(
      piece(prism(8, 0.8), STONE, [1.15, 1, 1.15], [0, 0.5, 0]),
      piece(BOX, WOOD, [0.3, 0.4, 0.2], [0.19, 0.3, 0.45], [0, Math.PI / 8, 0]),
    ),
    crown: model(
      piece(prism(8, 1.25), WHITE, [1, 0.24, 1]),
      around(
        8,
        (x, z, yaw) => piece(BOX, WHITE, [0.24, 0.2, 0.14], [0.54 * x, 0.2, 0.54 * z], [0, yaw, 0]),
      ),
    ),
    bolt: model(
      piece(DRUM, IRON, [0.34, 0.3, 0.34], [0, 0.25, 0]),
      piece(BOX, WOOD, [0.18, 0.14, 1.1], [0, 0.45, -0.1]),
      pair((side) =>
        piece(BOX, 0xf0d9a0, [0.62, 0.1, 0.12], [0.28 * side, 0.47, -0.32], [0, -0.45 * side, 0])
      ),
      piece(SPIKE, WHITE, [0.18, 0.3, 0.18], [0, 0.5, -0.75], [-QUARTER_TURN, 0, 0]),
    ),
    shell: model(
      piece(BALL, IRON, 0.72, [0, 0.36, 0.08]),
      piece(DRUM, IRON, [0.54, 0.7, 0.54], [0, 0.6, -0.14], [-0.75, 0, 0]),
      piece(DRUM, GOLD, [0.64, 0.12, 0.64], [0, 0.84, -0.36], [-0.75, 0, 0]),
      piece(DRUM, 0x14141a, [0.42, 0.14, 0.42], [0, 0.85, -0.37], [-0.75, 0, 0]),
    ),
    frost: model(
      piece(GEM, 0xd8f8ff, [0.66, 1.25, 0.66], [0, 0.8, 0]),
      around(3, (x, z) => piece(GEM, ICE, [0.26, 0.55, 0.26], [0.36 * x, 0.42, 0.36 * z])),
    ),
    stud: model(piece(GEM, GOLD, [0.3, 0.4, 0.3])),
    arrow: model(
      piece(BOX, 0xfff2c0, [0.08, 0.08, 0.7]),
      piece(SPIKE, WHITE, [0.2, 0.28, 0.2], [0, 0, -0.45], [-QUARTER_TURN, 0, 0]),
    ),
    cannonball: model(piece(BALL, IRON, 0.42)),
    bar: new PlaneGeometry(),
    hoop: ring(0.975),
  };
}

/** The gate and the keep have their doors at the origin, facing -Z. */
function landModels(): Record<string, BufferGeometry> {
  const turrets = [[-0.85, 0.15], [0.85, 0.15], [-0.85, 1.6], [0.85, 1.6]];
  return {
    gate: model(
      pair((side) => piece(prism(5, 0.7), 0x5d5470, [0.75, 2, 0.75], [0.95 * side, 1, 0])),
      pair((side) => piece(SPIKE, 0xfff3d6, [0.3, 0.7, 0.3], [side, 2.5, 0], [0, 0, -0.3 * side])),
      piece(BOX, 0x6e6484, [2.6, 0.42, 0.7], [0, 2.05, 0]),
      piece(GEM, 0xff5ad0, [0.45, 0.6, 0.45], [0, 2.55, 0]),
    ),
    keep: model(
      piece(BOX, STONE, [1.7, 1.3, 1.5], [0, 0.65, 0.85]),
      piece(BOX, 0x4a3020, [0.8, 0.95, 0.1], [0, 0.47, 0.08]),
      turrets.map(([x, z]) => piece(DRUM, STONE, [0.7, 1.7, 0.7], [x, 0.85, z])),
      turrets.map(([x, z]) => piece(prism(8, 0), ROOF, [0.92, 0.7, 0.92], [x, 2.05, z])),
      piece(DRUM, STONE, [0.9, 1.1, 0.9], [0, 1.8, 0.9]),
      piece(prism(8, 0), ROOF, [1.2, 0.9, 1.2], [0, 2.8, 0.9]),
      piece(BOX, WOOD, [0.05, 0.6, 0.05], [0, 3.45, 0.9]),
      piece(BOX, GOLD, [0.04, 0.3, 0.5], [0, 3.6, 1.15]),
    ),
    bush: model(
      piece(LUMP, 0x4f9a3e, [0.8, 0.6, 0.8], [0, 0.18, 0]),
      piece(LUMP, 0x66ad46, 0.5, [0.38, 0.14, 0.12]),
    ),
    flowers: model(
      around(3, (x, z) => piece(GEM, x > 0 ? 0xffe066 : WHITE, 0.2, [0.3 * x, 0.08, 0.3 * z])),
    ),
  };
}

// A body is white and grey, and takes its kind's colour. Its trim keeps its own.
const SKIN = 0xffffff;
const LIMB = 0xa8a8a8;
const BONE = 0xfff3d6;
const STEEL = 0xaab3c4;

function eyes(y: number, z: number, size = 0.24): Piece[] {
  return [
    ...pair((side) => piece(LUMP, 0xffffff, size, [0.15 * side, y, z])),
    ...pair((side) => piece(LUMP, 0x1c1626, size / 2, [0.15 * side, y + 0.03, z - 0.38 * size])),
  ];
}

function feet(): Piece[] {
  return pair((side) => piece(BOX, LIMB, [0.2, 0.16, 0.34], [0.2 * side, 0.08, -0.06]));
}

function fists(size: number): Piece[] {
  return pair((side) => piece(LUMP, LIMB, size, [0.47 * side, 0.36, -0.1]));
}

function horns(y: number, length: number): Piece[] {
  return pair((side) =>
    piece(SPIKE, BONE, [0.17, length, 0.17], [0.3 * side, y, -0.03], [0, 0, -0.6 * side])
  );
}

/** Each is about a metre tall, and faces -Z. */
function creepModels(): Record<string, BufferGeometry> {
  return {
    mite: model(
      piece(BALL, SKIN, [0.8, 0.55, 0.9], [0, 0.36, 0]),
      around(
        6,
        (x, z, yaw) =>
          piece(BOX, 0x606060, [0.5, 0.09, 0.09], [0.45 * z, 0.15, -0.45 * x], [0, yaw, 0]),
      ),
    ),
    miteTrim: model(eyes(0.52, -0.34, 0.28)),
    runner: model(
      piece(BALL, SKIN, [0.52, 0.55, 0.9], [0, 0.5, 0], [0.35, 0, 0]),
      piece(SPIKE, LIMB, [0.28, 0.6, 0.28], [0, 0.5, 0.62], [1.3, 0, 0]),
      pair((side) => piece(SPIKE, SKIN, [0.18, 0.5, 0.18], [0.15 * side, 0.95, -0.1], [0.5, 0, 0])),
      feet(),
    ),
    runnerTrim: model(eyes(0.7, -0.34, 0.21)),
    grunt: model(piece(BALL, SKIN, [0.78, 0.78, 0.72], [0, 0.48, 0]), feet(), fists(0.24)),
    gruntTrim: model(eyes(0.62, -0.28), horns(0.9, 0.34)),
    brute: model(piece(BALL, SKIN, [0.86, 0.76, 0.74], [0, 0.46, 0]), feet(), fists(0.3)),
    bruteTrim: model(
      eyes(0.56, -0.31, 0.2),
      piece(prism(8, 0.45), STEEL, [0.58, 0.22, 0.54], [0, 0.85, 0]),
      piece(SPIKE, 0xe8483f, [0.16, 0.26, 0.16], [0, 1.04, 0]),
      piece(DRUM, STEEL, [0.5, 0.07, 0.5], [-0.42, 0.4, -0.3], [Math.PI / 2, 0.6, 0]),
    ),
    ogre: model(
      piece(BALL, SKIN, [0.9, 0.72, 0.78], [0, 0.42, 0]),
      piece(BALL, SKIN, 0.56, [0, 0.78, -0.1]),
      feet(),
      fists(0.32),
    ),
    ogreTrim: model(
      eyes(0.84, -0.32, 0.15),
      horns(1.04, 0.4),
      piece(DRUM, WOOD, [0.88, 0.14, 0.78], [0, 0.28, 0]),
      piece(prism(6, 2.2), WOOD, [0.11, 0.75, 0.11], [0.5, 0.66, -0.28], [-0.5, 0, 0]),
    ),
  };
}

/** Gives each kind of the same shape its own hue. The first keeps the usual colour. */
export function distinctHue(
  color: number,
  alike: readonly { name: string }[],
  kind: { name: string },
): number {
  const rank = alike.findIndex(({ name }) => name === kind.name);
  return rank > 0 ? new Color(color).offsetHSL(0.382 * rank, 0, 0).getHex() : color;
}
