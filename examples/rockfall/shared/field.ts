/**
 * The lie of the land. The **strip** is level at y = 0, from z = 0 to its open edge at
 * `STRIP_DEPTH`. The **slope** climbs from z = 0 towards -Z.
 *
 * @module
 */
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
