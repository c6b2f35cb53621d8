import type { Vec3Like } from "@basalt/core";
import { checkFinite, checkVector } from "@basalt/core/support";

/** Checks a point that was given as one vector or as three numbers, and copies it into `out`. */
export function readPoint(
  action: string,
  out: Float64Array,
  x: number | Vec3Like,
  y: unknown,
  z: unknown,
): void {
  if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) {
    return readVector(action, out, x, y, z);
  }
  out[0] = x as number;
  out[1] = y as number;
  out[2] = z as number;
}

/** Kept apart, so that the form with three numbers stays small enough to inline. */
function readVector(action: string, out: Float64Array, x: unknown, y: unknown, z: unknown): void {
  if (!isVector(x)) {
    checkFinite(action, "x", x as number);
    checkFinite(action, "y", y as number);
    return checkFinite(action, "z", z as number);
  }
  checkVector(action, "point", x);
  for (let axis = 0; axis < 3; axis++) out[axis] = x[axis];
}

/** Which form a call that takes a point has. */
export function isVector(value: unknown): value is Vec3Like {
  return typeof value === "object" && value !== null;
}
