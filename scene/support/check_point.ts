import type { Vec3Like } from "@basalt/core";
import { checkFinite, checkVector } from "@basalt/core/support";

/** Refuses anything but three finite coordinates. */
export function checkPoint(action: string, x: number, y?: number, z?: number): void {
  checkFinite(action, "x", x);
  checkFinite(action, "y", y!);
  checkFinite(action, "z", z!);
}

/** For a call that takes a point as one vector or as three numbers: says which, and checks a vector. */
export function isVector(action: string, first: number | Vec3Like): first is Vec3Like {
  if (typeof first !== "object" || first === null) return false;
  checkVector(action, "point", first);
  return true;
}
