/**
 * Frontier's models, made of boxes. Each faces -Z, and has its origin at its joint or its grip. White
 * parts take a colour when they are drawn.
 */
import type { Vec3 } from "@basalt/core";
import { BOX, pair, type Piece, piece } from "../../common/modelling.ts";

const WHITE = 0xffffff;
const SKIN = 0xf0bd96;
const HAIR = 0x553620;
const ROT = 0x94c47c;
const DARK_ROT = 0x4a7340;
const RAGS = 0x4f9cb4;
const WOOD = 0x8a6038;
const LEATHER = 0x4a3222;

function box(color: number, size: number | Vec3, at: Vec3, tilt = 0): Piece {
  return piece(BOX, color, size, at, [tilt, 0, 0]);
}

/** The edges of a block as thin bars, since a line is one pixel wide on most devices. */
function outline(): Piece[] {
  const thin = 0.012;
  return [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]].flatMap(([a, b]) => [
    box(WHITE, [1 + thin, thin, thin], [0, a, b]),
    box(WHITE, [thin, 1 + thin, thin], [a, 0, b]),
    box(WHITE, [thin, thin, 1 + thin], [a, b, 0]),
  ]);
}

const handle = box(WOOD, [0.04, 0.62, 0.04], [0, 0.2, 0]);

export const MODELS: Readonly<Record<string, readonly Piece[]>> = {
  leg: [
    box(WHITE, [0.23, 0.6, 0.24], [0, -0.3, 0]),
    box(0x808080, [0.24, 0.14, 0.3], [0, -0.65, -0.03]),
  ],
  arm: [box(WHITE, [0.2, 0.36, 0.22], [0, -0.1, 0])],
  hand: [box(SKIN, [0.17, 0.32, 0.19], [0, -0.44, 0])],
  shirt: [
    box(WHITE, [0.5, 0.56, 0.28], [0, 0.36, 0]),
    box(0x505050, [0.51, 0.09, 0.29], [0, 0.04, 0]),
  ],
  head: [
    box(SKIN, 0.44, [0, 0.22, 0]),
    box(HAIR, [0.46, 0.3, 0.16], [0, 0.27, 0.15]),
    box(0x9a6c3c, [0.66, 0.04, 0.66], [0, 0.39, 0]),
    box(0x8a5c30, [0.47, 0.14, 0.47], [0, 0.47, 0]),
    box(0xa8604c, [0.14, 0.04, 0.02], [0, 0.09, -0.22]),
    ...pair((side) => box(0x252a38, [0.07, 0.09, 0.02], [0.1 * side, 0.24, -0.22])),
  ],
  // The viewer's own hand, round the grip of what it holds.
  fist: [
    box(SKIN, 0.12, [0, 0, 0]),
    box(SKIN, [0.1, 0.1, 0.2], [0, -0.035, 0.1], 0.33),
    box(0x8a5c38, [0.135, 0.135, 0.7], [0, -0.167, 0.485], 0.33),
  ],
  zombie_body: [
    box(RAGS, [0.5, 0.64, 0.28], [0, 0.32, 0]),
    box(DARK_ROT, [0.16, 0.2, 0.29], [0.1, 0.14, 0]),
    box(ROT, 0.46, [0, 0.86, -0.04]),
    box(DARK_ROT, [0.48, 0.1, 0.48], [0, 1.06, -0.04]),
    box(0x231a1a, [0.22, 0.08, 0.02], [0.02, 0.72, -0.27]),
    ...pair((side) => box(0x1f2a1c, [0.15, 0.12, 0.02], [0.11 * side, 0.89, -0.27])),
  ],
  zombie_eyes: pair((side) => box(WHITE, [0.09, 0.06, 0.02], [0.11 * side, 0.885, -0.28])),
  zombie_arms: [
    ...pair((side) => box(RAGS, [0.2, 0.22, 0.3], [0.35 * side, 0, -0.04])),
    ...pair((side) => box(ROT, [0.17, 0.18, 0.56], [0.35 * side, 0.03 * side, -0.4], 0.1 * side)),
  ],
  sword: [
    box(LEATHER, [0.04, 0.2, 0.04], [0, 0, 0]),
    box(0xd9a83c, [0.05, 0.04, 0.2], [0, 0.11, 0]),
    box(0xd9a83c, 0.06, [0, -0.11, 0]),
    box(WHITE, [0.02, 0.52, 0.08], [0, 0.38, 0]),
    box(0xb8bcc8, [0.026, 0.48, 0.02], [0, 0.36, 0]),
    box(WHITE, [0.019, 0.057, 0.057], [0, 0.64, 0], Math.PI / 4),
  ],
  pickaxe: [
    handle,
    box(0xb8bcc8, [0.06, 0.08, 0.2], [0, 0.46, 0]),
    ...pair((side) => box(WHITE, [0.045, 0.055, 0.17], [0, 0.435, 0.17 * side], 0.4 * side)),
  ],
  bow: [
    box(LEATHER, [0.045, 0.14, 0.05], [0, 0, 0]),
    ...pair((side) => box(WOOD, [0.035, 0.2, 0.035], [0, 0.15 * side, 0.025], 0.3 * side)),
    ...pair((side) => box(WOOD, [0.03, 0.17, 0.03], [0, 0.305 * side, 0.105], 0.7 * side)),
    box(WHITE, [0.006, 0.73, 0.006], [0, 0, 0.155]),
  ],
  arrow: [
    box(0xc4955a, [0.025, 0.025, 0.7], [0, 0, 0.3]),
    box(0xd0d4dc, [0.05, 0.05, 0.1], [0, 0, -0.05]),
    box(WHITE, [0.11, 0.01, 0.15], [0, 0, 0.58]),
    box(0xd8392f, [0.01, 0.11, 0.15], [0, 0, 0.58]),
  ],
  torch: [
    box(WOOD, [0.05, 0.4, 0.05], [0, 0.1, 0]),
    box(0xffb030, 0.08, [0, 0.33, 0]),
    box(0xfff0b0, 0.05, [0, 0.39, 0]),
  ],
  apple: [
    box(WHITE, [0.2, 0.18, 0.2], [0, 0.1, 0]),
    box(0x304020, [0.03, 0.08, 0.03], [0, 0.22, 0]),
  ],
  outline: outline(),
};
