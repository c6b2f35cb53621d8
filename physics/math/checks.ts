/**
 * Rapier accepts NaN silently, and so does a number that overflows its 32-bit floats. Either quietly
 * disables a body, so every number is checked on its way in.
 *
 * @module
 */
import type { Quat, QuatLike, Vec3, Vec3Like } from "@basalt/core";
import { refuse } from "@basalt/core/support";

/** The greatest size of any length, speed or force. */
export const LARGEST = 1e9;
/** The least size of a shape, and the least mass. */
export const SMALLEST = 1e-6;

/** All 16 layers. */
export const ALL_LAYERS = 0xffff;

export function checkRange(
  action: string,
  name: string,
  value: number,
  least: number = -LARGEST,
  most: number = LARGEST,
): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  refuse(action, name, `a number from ${least} to ${most}`, value);
}

export function checkFlag(action: string, name: string, value: boolean): boolean {
  return typeof value === "boolean" ? value : refuse(action, name, "true or false", value);
}

export function checkLayers(action: string, name: string, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= ALL_LAYERS) return value;
  refuse(action, name, "a mask of 16 bits, such as 1 << 3", value);
}

/** Gives a copy, which the caller cannot change afterwards. */
export function checkVec3(action: string, name: string, value: Vec3Like): Vec3 {
  if (typeof value !== "object" || value?.length !== 3) refuse(action, name, "[x, y, z]", value);
  const part = (axis: number): number =>
    Math.abs(value[axis]) <= LARGEST && typeof value[axis] === "number"
      ? value[axis]
      : checkRange(action, `${name}[${axis}]`, value[axis]);
  return [part(0), part(1), part(2)];
}

export function checkDirection(action: string, name: string, value: Vec3Like): Vec3 {
  const copy = checkVec3(action, name, value);
  return copy.some((part) => Math.abs(part) > 1e-100)
    ? copy
    : refuse(action, name, "other than zero", String(copy));
}

/** Gives a copy, as a plain array. */
export function checkQuat(action: string, name: string, value: QuatLike): Quat {
  const rule = "a quaternion, [x, y, z, w]";
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) refuse(action, name, rule, value);
  const copy: Quat = [value[0], value[1], value[2], value[3]];
  const isValid = value.length === 4 &&
    copy.every((part) => Number.isFinite(part) && Math.abs(part) <= LARGEST) &&
    copy.some((part) => Math.abs(part) > SMALLEST);
  return isValid ? copy : refuse(action, name, rule, String(value));
}
