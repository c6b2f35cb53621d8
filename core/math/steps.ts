/**
 * The rounding tolerance, as a fraction of a step, so that 30 steps of 1/60 s make half a second.
 */
export const ROUNDING = 1e-6;

/**
 * The tolerance for a running sum, whose error grows with each step. It is enough for days of
 * steps.
 */
export const SUM_ROUNDING = 1e-3;

/** How many whole steps it takes for `seconds` to pass. */
export function stepsIn(seconds: number, fixedDelta: number): number {
  return Math.ceil(seconds / fixedDelta - ROUNDING);
}
