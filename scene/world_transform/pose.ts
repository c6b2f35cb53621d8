/**
 * A **pose** is a position, a rotation and a scale as ten adjoining numbers of a `Float64Array`,
 * in the order of `Transform`'s fields. Passing an array keeps hot code free of
 * garbage, since doubles passed to a function may be boxed.
 *
 * @module
 */
import { differs } from "@basalt/core/support";

export const POSE_LENGTH = 10;
export const X = 0;
export const Y = 1;
export const Z = 2;
export const QX = 3;
export const QY = 4;
export const QZ = 5;
export const QW = 6;
export const SCALE_X = 7, SCALE_Y = 8, SCALE_Z = 9;

/** Never write to it. */
export const IDENTITY: Float64Array = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);

export function newPose(): Float64Array {
  return IDENTITY.slice();
}

/** Copies `pose` into `kept`, and tells whether that changed anything. */
export function updatePose(pose: Float64Array, kept: Float64Array): boolean {
  let changed = false;
  for (let index = 0; index < POSE_LENGTH; index++) {
    if (differs(kept[index], pose[index])) changed = true;
    kept[index] = pose[index];
  }
  return changed;
}

export function copyPose(source: Float64Array, at: number, out: Float64Array): void {
  for (let index = 0; index < POSE_LENGTH; index++) out[index] = source[at + index];
}

/**
 * Sets `out` to a local pose as seen from outside its parent. `out` may be one of the inputs.
 *
 * Adding 0 turns each -0 into 0. Comparing cannot tell the two apart, so otherwise the bits of the
 * result would depend on whether an update had been skipped. `composePair` in `simd/` repeats this
 * arithmetic, so change the two together.
 */
export function compose(
  parent: Float64Array,
  local: Float64Array,
  out: Float64Array,
): void {
  const ax = parent[QX], ay = parent[QY], az = parent[QZ], aw = parent[QW];
  const scaleX = parent[SCALE_X], scaleY = parent[SCALE_Y], scaleZ = parent[SCALE_Z];

  const x = local[X] * scaleX, y = local[Y] * scaleY, z = local[Z] * scaleZ;
  const tx = 2 * (ay * z - az * y), ty = 2 * (az * x - ax * z), tz = 2 * (ax * y - ay * x);
  out[X] = parent[X] + (x + aw * tx + (ay * tz - az * ty)) + 0;
  out[Y] = parent[Y] + (y + aw * ty + (az * tx - ax * tz)) + 0;
  out[Z] = parent[Z] + (z + aw * tz + (ax * ty - ay * tx)) + 0;

  let bx = local[QX], by = local[QY], bz = local[QZ];
  const bw = local[QW];
  // In a mirror, a turn about either of the other two axes runs the other way.
  if (scaleY < 0 !== scaleZ < 0) bx = -bx;
  if (scaleX < 0 !== scaleZ < 0) by = -by;
  if (scaleX < 0 !== scaleY < 0) bz = -bz;
  out[QX] = aw * bx + ax * bw + ay * bz - az * by + 0;
  out[QY] = aw * by + ay * bw + az * bx - ax * bz + 0;
  out[QZ] = aw * bz + az * bw + ax * by - ay * bx + 0;
  out[QW] = aw * bw - ax * bx - ay * by - az * bz + 0;

  out[SCALE_X] = scaleX * local[SCALE_X] + 0;
  out[SCALE_Y] = scaleY * local[SCALE_Y] + 0;
  out[SCALE_Z] = scaleZ * local[SCALE_Z] + 0;
}
