/**
 * Rotations as unit quaternions, and the ways to make and read them. All of it gives the same bits
 * on every JavaScript engine.
 *
 * @module
 */
import { StrictMath, type Vec3Like } from "@basalt/core";
import { vec3Cross } from "../support/gl_matrix.ts";

/** Anything that holds a quaternion, such as a `Transform` view. */
export interface Rotation {
  qx: number;
  qy: number;
  qz: number;
  qw: number;
}

/** Two directions less than about this many radians apart count as parallel. */
const PARALLEL = 1e-9;

/** Yaw about +Y, then pitch about the turned +X, then roll about the turned +Z. */
export function setAngles(rotation: Rotation, yaw: number, pitch: number, roll: number): void {
  const sinYaw = StrictMath.sin(yaw / 2);
  const cosYaw = StrictMath.cos(yaw / 2);
  const sinPitch = StrictMath.sin(pitch / 2);
  const cosPitch = StrictMath.cos(pitch / 2);
  const sinRoll = StrictMath.sin(roll / 2);
  const cosRoll = StrictMath.cos(roll / 2);
  rotation.qx = sinPitch * cosYaw * cosRoll + cosPitch * sinYaw * sinRoll;
  rotation.qy = cosPitch * sinYaw * cosRoll - sinPitch * cosYaw * sinRoll;
  rotation.qz = cosPitch * cosYaw * sinRoll - sinPitch * sinYaw * cosRoll;
  rotation.qw = cosPitch * cosYaw * cosRoll + sinPitch * sinYaw * sinRoll;
}

// The angles are read from two complex numbers. `(qw + qx, qy - qz)` points along half of
// yaw - roll, and vanishes looking straight down. `(qw - qx, qy + qz)` points along half of
// yaw + roll, and vanishes looking straight up. Unlike an arcsine, they stay accurate near both.

export function yawOf({ qx, qy, qz, qw }: Rotation): number {
  const a = qw + qx;
  const b = qy - qz;
  const c = qw - qx;
  const d = qy + qz;
  if (isNearZero(c, d)) return angleSum(a, b, a, b);
  return isNearZero(a, b) ? angleSum(c, d, c, d) : angleSum(a, b, c, d);
}

export function pitchOf({ qx, qy, qz, qw }: Rotation): number {
  const a = qw + qx;
  const b = qy - qz;
  const c = qw - qx;
  const d = qy + qz;
  return StrictMath.atan2(2 * (qw * qx - qy * qz), Math.sqrt((a * a + b * b) * (c * c + d * d)));
}

export function rollOf({ qx, qy, qz, qw }: Rotation): number {
  const a = qw + qx;
  const b = qy - qz;
  const c = qw - qx;
  const d = qy + qz;
  return isNearZero(a, b) || isNearZero(c, d) ? 0 : angleSum(a, -b, c, d);
}

function isNearZero(real: number, imaginary: number): boolean {
  return Math.abs(real) + Math.abs(imaginary) < PARALLEL;
}

/** The angle of the product of a + bi and c + di. */
function angleSum(a: number, b: number, c: number, d: number): number {
  return StrictMath.atan2(a * d + b * c + 0, a * c - b * d);
}

/** One entry of a quaternion's matrix: the `component` of the turned `axis`, with 0 for X. */
export function axisComponent(
  axis: number,
  component: number,
  qx: number,
  qy: number,
  qz: number,
  qw: number,
): number {
  // Adding 0 turns -0 into 0, which is what a user who prints or compares it expects.
  switch (3 * axis + component) {
    case 0:
      return 1 - 2 * (qy * qy + qz * qz);
    case 1:
      return 2 * (qx * qy + qz * qw) + 0;
    case 2:
      return 2 * (qx * qz - qy * qw) + 0;
    case 3:
      return 2 * (qx * qy - qz * qw) + 0;
    case 4:
      return 1 - 2 * (qx * qx + qz * qz);
    case 5:
      return 2 * (qy * qz + qx * qw) + 0;
    case 6:
      return 2 * (qx * qz + qy * qw) + 0;
    case 7:
      return 2 * (qy * qz - qx * qw) + 0;
    default:
      return 1 - 2 * (qx * qx + qy * qy);
  }
}

/**
 * Turns -Z along a direction, with +Y as near to `up` as it can be. A zero direction changes
 * nothing, and one along `up` keeps the present heading.
 */
export function lookAlong(
  rotation: Rotation,
  x: number,
  y: number,
  z: number,
  up: Vec3Like,
): void {
  if (!setUnit(back, -x, -y, -z)) return;
  setUnit(hint, up[0], up[1], up[2]);
  if (!setUnitCross(right, hint, back)) {
    setAxis(right, 0, rotation);
    if (!setUnitCross(hint, back, right)) setAxis(hint, 1, rotation);
    setUnitCross(right, hint, back);
  }
  setUnitCross(above, back, right);
  // Close to `up`, rounding leaves the first `right` slightly out of square.
  setUnitCross(right, above, back);
  setFromAxes(rotation);
}

// Scratch space, which holds nothing from one call to the next.
const right = new Float64Array(3);
const above = new Float64Array(3);
const back = new Float64Array(3);
const hint = new Float64Array(3);
const product = new Float64Array(3);

function setAxis(out: Float64Array, axis: number, { qx, qy, qz, qw }: Rotation): void {
  for (let index = 0; index < 3; index++) out[index] = axisComponent(axis, index, qx, qy, qz, qw);
}

/** False for the zero vector. */
function setUnit(out: Float64Array, x: number, y: number, z: number): boolean {
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (largest === 0) return false;
  // Scaled first, so that the squares can neither overflow nor underflow.
  const a = x / largest;
  const b = y / largest;
  const c = z / largest;
  const length = Math.sqrt(a * a + b * b + c * c);
  out[0] = a / length;
  out[1] = b / length;
  out[2] = c / length;
  return true;
}

/** False if the two unit vectors are parallel. */
function setUnitCross(out: Float64Array, a: Float64Array, b: Float64Array): boolean {
  vec3Cross(product, a, b);
  const x = product[0], y = product[1], z = product[2];
  return Math.abs(x) + Math.abs(y) + Math.abs(z) >= PARALLEL && setUnit(out, x, y, z);
}

/** Each branch is the quaternion times one of its own components, chosen to be far from 0. */
function setFromAxes(rotation: Rotation): void {
  const xx = right[0];
  const yy = above[1];
  const zz = back[2];
  const xy = right[1] + above[0];
  const xz = back[0] + right[2];
  const yz = above[2] + back[1];
  const wx = above[2] - back[1], wy = back[0] - right[2], wz = right[1] - above[0];
  if (xx + yy + zz > 0) setNormalised(rotation, wx, wy, wz, 1 + xx + yy + zz);
  else if (xx > yy && xx > zz) setNormalised(rotation, 1 + xx - yy - zz, xy, xz, wx);
  else if (yy > zz) setNormalised(rotation, xy, 1 - xx + yy - zz, yz, wy);
  else setNormalised(rotation, xz, yz, 1 - xx - yy + zz, wz);
}

export function setNormalised(
  rotation: Rotation,
  x: number,
  y: number,
  z: number,
  w: number,
): void {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  rotation.qx = x / length + 0;
  rotation.qy = y / length + 0;
  rotation.qz = z / length + 0;
  rotation.qw = w / length + 0;
}
