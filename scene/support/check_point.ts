import { checkFinite } from "@basalt/core/support";

/** Refuses anything but three finite coordinates. */
export function checkPoint(action: string, x: number, y: number, z: number): void {
  checkFinite(action, "x", x);
  checkFinite(action, "y", y);
  checkFinite(action, "z", z);
}
