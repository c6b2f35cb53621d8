/**
 * Sums of game time. Thirty additions of 1/60 come to less than 0.5, which would finish a timer a
 * tick late. Two measures prevent that, and neither needs any state.
 *
 * @module
 */

/** Whole at 24, 25, 30, 50, 60, 90, 120, 144 and 240 ticks a second, and for milliseconds. */
const UNITS_PER_SECOND = 705_600_000;

/** The part of a duration that counts as rounding error: enough for ten million additions. */
export const TOLERANCE = 1e-9;

/**
 * `time + dt`, less its rounding error when the true sum is a whole number of units. So six ticks
 * of 1/60 equal the literal 0.1, and a game can compare with a plain `>=`.
 */
export function addTime(time: number, dt: number): number {
  const sum = time + dt;
  const snapped = Math.floor(sum * UNITS_PER_SECOND + 0.5) / UNITS_PER_SECOND;
  return Math.abs(snapped - sum) <= sum * 1e-15 ? snapped : sum;
}

/** Whether a sum of deltas has reached a duration, at any tick rate. */
export function hasReached(time: number, duration: number): boolean {
  return time >= duration - duration * TOLERANCE;
}
