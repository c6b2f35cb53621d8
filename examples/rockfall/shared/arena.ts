/** The yard is level, at a height of 0 around the origin. The slope rises from its -Z edge. */
export const HALF_WIDTH = 7, HALF_DEPTH = 5;
export const SLOPE_RUN = 22, SLOPE_RISE = 10;

export const Layers = { scenery: 1, fence: 2, player: 4, rocks: 8, pickups: 16 } as const;

export function groundHeightAt(z: number): number {
  return Math.max(0, (-z - HALF_DEPTH) * SLOPE_RISE / SLOPE_RUN);
}
