import type { BufferGeometry } from "@basalt/render/three";
import {
  around,
  BALL,
  BOX,
  DRUM,
  LUMP,
  model,
  pair,
  type Piece,
  piece,
  prism,
  SPIKE,
} from "../../../common/modelling.ts";

// A body is white and grey, and takes its kind's colour. Its trim keeps its own.
const SKIN = 0xffffff;
const LIMB = 0xa8a8a8;
const BONE = 0xfff3d6;
const STEEL = 0xaab3c4;
const WOOD = 0x8a5a33;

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
export function creepModels(): Record<string, BufferGeometry> {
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
