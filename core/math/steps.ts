/** A share of a step that is put down to rounding: 30 steps of 1/60 s make half a second. */
export const ROUNDING = 1e-6;

/** The same for a running sum, whose error grows with each step: enough for days of them. */
export const SUM_ROUNDING = 1e-3;

/** How many whole steps it takes for `seconds` to pass. */
export function stepsIn(seconds: number, fixedDelta: number): number {
  return Math.ceil(seconds / fixedDelta - ROUNDING);
}
