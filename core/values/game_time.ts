/**
 * Adds and compares game time. Thirty additions of 1/60 come to less than 0.5, which would finish a
 * timer a tick late. The two stateless functions here prevent that.
 *
 * @module
 */

/**
 * A millisecond, and a tick at 24, 25, 30, 50, 60, 90, 120, 144 or 240 Hz, is a whole number of
 * these units.
 */
const UNITS_PER_SECOND = 705_600_000;

/** The fraction of a duration that counts as rounding error. It covers ten million additions. */
export const TOLERANCE = 1e-9;

/**
 * Returns `time + dt`, without rounding error if the exact sum is a whole number of units. Six
 * ticks of 1/60 therefore equal the literal 0.1, and a game can compare times with a plain `>=`.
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
