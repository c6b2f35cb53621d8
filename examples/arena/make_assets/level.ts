import { GameRandom, type Vec3 } from "@basalt/core";
import { ring } from "../../common/assets.ts";
import { BOX, DRUM, facet, GEM, mix, type Piece, piece, prism } from "../../common/modelling.ts";
import { GltfFile } from "./gltf_file.ts";

const RADIUS = 10.5;
const SIDES = 20;
const SIDE_WIDTH = 2 * (RADIUS + 1) * Math.tan(Math.PI / SIDES);
const SAND = 0xe2bd82;
const STONE = 0xb9a48e;
const SHADE = 0x8d7b72;
const BANNER = 0xb8322e;
const SHIRTS = [0xd9534a, 0x4a84d9, 0xf0c24b, 0x58a868, 0xf1ead8, 0x9563b8];
/** Counted from the side nearest the camera. */
const GATES = [6, 10, 14];

export function levelFile(): GltfFile {
  const file = new GltfFile();
  const random = new GameRandom("arena");

  /** Adds a node at an angle around the centre, facing it. */
  function place(
    name: string,
    angle: number,
    out: number,
    y: number,
    extras: object,
    pieces?: Piece[],
  ): void {
    file.scene.addChild(
      file.node(name, pieces).setExtras({ ...extras })
        .setTranslation([out * Math.sin(angle), y, out * Math.cos(angle)])
        .setRotation([0, Math.sin(angle / 2), 0, Math.cos(angle / 2)]),
    );
  }

  place("Ground", 0, 0, -0.5, { Solid: { size: [40, 1, 40] } }, ground(random));
  place("Start", 0, 2.5, 0, { Start: true });
  for (let side = 0; side < SIDES; side++) {
    const angle = 2 * Math.PI * side / SIDES;
    const isGate = GATES.includes(side);
    // Near the camera the wall is low and has no stands, so that it hides nothing. Its collider is the same.
    const pieces = Math.cos(angle) > 0.4 ? parapet() : [...wall(isGate), ...stands(random)];
    place(`Wall ${side}`, angle, RADIUS + 0.5, 0, { Solid: { size: [SIDE_WIDTH, 12, 1] } }, pieces);
    if (isGate) place(`Gate ${side}`, angle, RADIUS - 1.1, 0, { Gate: true });
  }
  for (let corner = 0; corner < 4; corner++) {
    const angle = Math.PI * (corner + 0.5) / 2;
    const solid = { shape: "cylinder", size: [1.1, 3.4, 1.1] };
    place(`Pillar ${corner}`, angle, 6.6, 0, { Solid: solid }, pillar());
    place(`Fire ${corner}`, angle, 6.6, 1.7, { Brazier: true });
  }
  return file;
}

function ground(random: GameRandom): Piece[] {
  const point = (band: number, step: number): Vec3 => {
    const angle = 2 * Math.PI * (step + band / 2) / SIDES;
    const out = band < 6 ? 2.2 * band : 40;
    return [out * Math.sin(angle), 0.5, out * Math.cos(angle)];
  };
  const pieces = [piece(ring(0.93).toNonIndexed(), 0xc4935c, 3.2, [0, 0.51, 0])];
  for (let band = 0; band < 6; band++) {
    const shade = (): number => mix(band < 5 ? SAND : SHADE, 0xc99a62, random.range(0, 0.22));
    for (let step = 0; step < SIDES; step++) {
      pieces.push(
        facet(shade(), point(band, step + 1), point(band + 1, step), point(band + 1, step + 1)),
      );
      if (band > 0) {
        pieces.push(
          facet(shade(), point(band, step), point(band + 1, step), point(band, step + 1)),
        );
      }
    }
  }
  return pieces;
}

function parapet(): Piece[] {
  return [
    piece(BOX, STONE, [SIDE_WIDTH, 0.8, 0.9], [0, 0.4, 0]),
    piece(BOX, SHADE, [0.7, 1.1, 1.1], [0, 0.55, 0]),
  ];
}

function wall(isGate: boolean): Piece[] {
  const stone = [
    piece(BOX, STONE, [SIDE_WIDTH, 2.4, 1], [0, 1.2, 0]),
    piece(BOX, SHADE, [SIDE_WIDTH, 0.25, 1.25], [0, 2.45, 0]),
  ];
  if (!isGate) {
    return [
      ...stone,
      piece(BOX, BANNER, [0.9, 1.6, 0.06], [0, 1.5, -0.54]),
      piece(GEM, 0xf2c14e, [0.5, 0.7, 0.1], [0, 1.6, -0.58]),
    ];
  }
  return [
    ...stone,
    piece(BOX, SHADE, [3.2, 4.2, 1.3], [0, 2.1, 0]),
    piece(BOX, STONE, [3.6, 0.4, 1.6], [0, 4.3, 0]),
    piece(BOX, 0x241c22, [2.3, 3.6, 0.1], [0, 1.8, -0.62]),
    ...[-0.8, -0.27, 0.27, 0.8].map((x) => piece(BOX, 0x59606e, [0.1, 0.9, 0.1], [x, 3.15, -0.7])),
  ];
}

function stands(random: GameRandom): Piece[] {
  return [0, 1, 2].flatMap((row) => {
    const top = 2.2 + 0.8 * row;
    const back = 1.2 + 1.4 * row;
    const seats = [-1.3, -0.45, 0.45, 1.3].filter(() => random.chance(0.7));
    return [
      piece(BOX, mix(STONE, SHADE, 0.3 * row), [SIDE_WIDTH + 0.32 * (back + 0.7), top, 1.4], [
        0,
        top / 2,
        back,
      ]),
      ...seats.flatMap((x) => [
        piece(prism(4, 0.7), random.pick(SHIRTS), [0.65, 0.6, 0.5], [x, top + 0.3, back]),
        piece(GEM, mix(0xf0bd94, 0x7a4a2c, random.next()), 0.42, [x, top + 0.78, back]),
      ]),
    ];
  });
}

function pillar(): Piece[] {
  return [
    piece(DRUM, SHADE, [1.2, 0.3, 1.2], [0, 0.15, 0]),
    piece(prism(8, 0.85), STONE, [0.9, 1.1, 0.9], [0, 0.85, 0]),
    piece(prism(8, 1.6), 0x45404c, [0.7, 0.3, 0.7], [0, 1.55, 0]),
  ];
}
