import type { Vec3 } from "@basalt/core";
import type { Assets } from "@basalt/render";
import { ExtrudeGeometry, MeshLambertMaterial, Shape, Vector2 } from "@basalt/render/three";
import { commonAssets } from "../../common/assets.ts";
import {
  BALL,
  BOX,
  DRUM,
  facet,
  LUMP,
  mix,
  model,
  pair,
  type Piece,
  piece,
  prism,
} from "../../common/modelling.ts";
import { ROCK_SHAPES, ROCK_TRIANGLES, type RockSize } from "../field.ts";
import type { PickupKind } from "../shared.ts";

/** Cool and dark, against the warm slope. */
export const ROCK_COLORS: Readonly<Record<RockSize, number>> = {
  small: 0xa3abc0,
  medium: 0x8a92ad,
  large: 0x777a98,
};
export const PICKUP_COLORS: Readonly<Record<PickupKind, number>> = {
  gem: 0x2fe6c4,
  heart: 0xff4468,
  rapid: 0xffd630,
};
export const SHOT_COLOR = 0x5ff0ff;
export const DUST = 0xf2dfbd;

const COAT = 0xe8452f;
const DENIM = 0x2b4a8c;
const SKIN = 0xf5c39a;
const HELMET = 0xffcf26;
const IRON = 0x353a48;
const QUARTER_TURN = Math.PI / 2;

const HALF_HEART = [[5, 1], [5, 3], [3.5, 4.5], [1.5, 4.5]];
const HEART_OUTLINE = [
  [0, -5],
  ...HALF_HEART,
  [0, 3],
  ...HALF_HEART.map(([x, y]) => [-x, y]).reverse(),
];
const LIGHTNING_OUTLINE = [[-2, -6], [4, 1.5], [0.6, 1.5], [2.5, 6], [-1, 6], [-4, -1], [-0.6, -1]];

export function rockfallAssets(): Assets {
  const assets = commonAssets();
  assets.add({
    meshes: {
      ...Object.fromEntries(
        ROCK_SHAPES.map((points, shape) => [`rock${shape}`, model(rock(points))]),
      ),
      // Both hang from the hips, and face -Z.
      leg: model(
        piece(BOX, DENIM, [0.24, 0.36, 0.26], [0, -0.14, 0]),
        piece(BOX, IRON, [0.27, 0.14, 0.38], [0, -0.35, -0.04]),
      ),
      torso: model(
        piece(BOX, COAT, [0.64, 0.52, 0.42], [0, 0.26, 0]),
        piece(BOX, 0xf0e2c0, [0.4, 0.36, 0.2], [0, 0.28, 0.28]),
        pair((side) => piece(BOX, COAT, [0.19, 0.19, 0.5], [0.4 * side, 0.34, -0.14])),
        piece(BALL, SKIN, 0.5, [0, 0.7, 0]),
        piece(BALL, HELMET, [0.58, 0.42, 0.58], [0, 0.84, 0]),
        piece(DRUM, HELMET, [0.7, 0.05, 0.74], [0, 0.78, -0.03]),
        piece(DRUM, IRON, [0.26, 0.8, 0.26], [0.36, 0.42, -0.55], [QUARTER_TURN, 0, 0]),
        piece(DRUM, SHOT_COLOR, [0.32, 0.12, 0.32], [0.36, 0.42, -0.92], [QUARTER_TURN, 0, 0]),
      ),
      gem: model(
        piece(prism(6, 0.55), 0x9afbe6, [0.95, 0.26, 0.95], [0, 0.3, 0]),
        piece(prism(6, 0), PICKUP_COLORS.gem, [0.95, 0.66, 0.95], [0, -0.16, 0], [Math.PI, 0, 0]),
      ),
      heart: model(extrudedPlate(PICKUP_COLORS.heart, HEART_OUTLINE)),
      rapid: model(extrudedPlate(PICKUP_COLORS.rapid, LIGHTNING_OUTLINE)),
      shot: model(piece(LUMP, 0xffffff, 1)),
    },
    materials: { shiny: new MeshLambertMaterial({ vertexColors: true, emissive: 0x303030 }) },
  });
  return assets;
}

/** The collider's own triangles, in unequal greys so that its tumbling shows. */
function rock(points: readonly number[]): Piece[] {
  const corner = (at: number) =>
    points.slice(3 * ROCK_TRIANGLES[at], 3 * ROCK_TRIANGLES[at] + 3) as Vec3;
  return Array.from({ length: ROCK_TRIANGLES.length / 3 }, (_, face) => {
    const grey = mix(0xffffff, 0xc4c4c4, face * 0.618 % 1);
    return facet(grey, corner(3 * face), corner(3 * face + 1), corner(3 * face + 2));
  });
}

/** An upright plate, from its outline in tenths of a metre. */
function extrudedPlate(color: number, outline: readonly number[][]): Piece {
  const shape = new Shape(outline.map(([x, y]) => new Vector2(x, y)));
  const plate = new ExtrudeGeometry(shape, { depth: 3, bevelEnabled: false });
  return piece(plate, color, 0.1, [0, 0, -0.15]);
}
