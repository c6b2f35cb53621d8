/**
 * The shape of the field, and the sizes of what is on it. The **strip** is flat at y = 0, from z = 0
 * to its open edge at `STRIP_DEPTH`. The **slope** climbs from z = 0 towards -Z.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";

export const HALF_WIDTH = 7;
export const STRIP_DEPTH = 6;
export const SLOPE_RUN = 22;
export const SLOPE_RISE = 10;

export function groundHeight(z: number): number {
  return Math.max(0, -z) * SLOPE_RISE / SLOPE_RUN;
}

export function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}

/** The rules, the bot and the presentation share these sizes, in metres and seconds. */
export const PLAYER_RADIUS = 0.35;
export const PLAYER_HEIGHT = 1.4;
export const PLAYER_SPEED = 7;
export const SHOT_RADIUS = 0.3;
export const PICKUP_RADIUS = 0.6;

export type RockSize = "small" | "medium" | "large";
export const ROCK_RADIUS: Readonly<Record<RockSize, number>> = {
  small: 0.5,
  medium: 0.8,
  large: 1.2,
};

// Rocks are icosahedra of about unit radius, each dented differently. Colliders and meshes use the
// same points, so a rock collides exactly as it looks.
const SHORT = Math.sqrt((5 - Math.sqrt(5)) / 10);
const LONG = Math.sqrt((5 + Math.sqrt(5)) / 10);

const CORNERS: readonly Vec3[] = [-SHORT, SHORT].flatMap((short) =>
  [-LONG, LONG].flatMap((long): Vec3[] => [[0, short, long], [short, long, 0], [long, 0, short]])
);

/** For each shape, how far each corner is from the centre. */
const CORNER_RADII: readonly (readonly number[])[] = [
  [1.05, 0.94, 1.00, 1.08, 0.92, 1.02, 0.97, 1.06, 0.95, 1.00, 1.07, 0.93],
  [0.90, 1.02, 1.12, 0.93, 1.00, 1.10, 0.92, 0.98, 1.13, 0.91, 1.04, 1.09],
  [1.12, 1.00, 0.91, 0.96, 1.10, 0.98, 1.06, 0.90, 1.03, 1.11, 0.95, 1.00],
  [0.96, 1.13, 1.04, 1.00, 0.90, 0.93, 1.10, 1.02, 0.92, 0.98, 1.08, 1.05],
];

/** Each shape's points, as x, y and z in turn. */
export const ROCK_SHAPES: readonly (readonly number[])[] = CORNER_RADII.map((radii) =>
  CORNERS.flatMap((corner, index) => corner.map((value) => value * radii[index]))
);

/** The triangles of any shape, as indices of its points, anticlockwise from outside. */
export const ROCK_TRIANGLES: readonly number[] = findTriangles();

function findTriangles(): number[] {
  const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const triangles: number[] = [];
  for (const [i, a] of CORNERS.entries()) {
    for (const [j, b] of CORNERS.entries()) {
      for (const [k, c] of CORNERS.entries()) {
        // Only neighbouring corners are less than a right angle apart.
        if (j <= i || k <= i || Math.min(dot(a, b), dot(b, c), dot(c, a)) < 0) continue;
        const across: Vec3 = [
          b[1] * c[2] - b[2] * c[1],
          b[2] * c[0] - b[0] * c[2],
          b[0] * c[1] - b[1] * c[0],
        ];
        if (dot(a, across) > 0) triangles.push(i, j, k);
      }
    }
  }
  return triangles;
}
