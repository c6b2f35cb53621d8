/** A point or a direction: x, y and z. */
export type Vec3 = [x: number, y: number, z: number];

/** A rotation, as a quaternion. */
export type Quat = [x: number, y: number, z: number, w: number];

/** Numbers whose type does not tell their count: a typed array, or a value from gl-matrix. */
export interface NumberList extends Iterable<number> {
  /** How many there are. The call that takes them checks it. */
  readonly length: number;
  /** Each of the numbers. */
  [index: number]: number;
  /** Leaves out plain arrays, so that the compiler still refuses `[x, y]` as a point. */
  readonly concat?: never;
}

/**
 * What Basalt accepts as a point or a direction: `[x, y, z]`, a typed array of three numbers, or a
 * gl-matrix `vec3`. Basalt copies the numbers, so the caller may reuse the array.
 *
 * ```ts
 * import type { Vec3Like } from "@basalt/core";
 *
 * const corners: Vec3Like[] = [[0, 0, 0], Float32Array.of(1, 2, 3)];
 * ```
 */
export type Vec3Like = Readonly<Vec3> | NumberList;

/** What Basalt accepts as a rotation: `[x, y, z, w]`, a typed array of four, or a gl-matrix `quat`. */
export type QuatLike = Readonly<Quat> | NumberList;
