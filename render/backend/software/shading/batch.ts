/**
 * Pixels of one triangle are coloured in a **batch**, one step at a time for all of them, which
 * makes each step a short loop over arrays. These are scratch space: they hold nothing between
 * scenes.
 *
 * @module
 */

/** Small enough that the arrays of a step stay in the processor's first cache. */
export const BATCH_SIZE = 256;

/** An array with a number for each pixel of a batch. */
export function pixelArray(): Float64Array {
  return new Float64Array(BATCH_SIZE);
}

/** How much of the triangle's second and third corners is in each pixel, with perspective. */
export const barycentricB = pixelArray();
export const barycentricC = pixelArray();

/** Each pixel's colour so far, in linear light. */
export const reds = pixelArray();
export const greens = pixelArray();
export const blues = pixelArray();
export const alphas = pixelArray();

/** A value at a triangle's three corners. */
export type Varying = Float64Array;

export function varying(): Varying {
  return new Float64Array(3);
}

/** Gives the first `count` pixels their value between the corners. */
export function interpolate(corners: Varying, target: Float64Array, count: number): void {
  const base = corners[0];
  const toB = corners[1] - base;
  const toC = corners[2] - base;
  for (let index = 0; index < count; index++) {
    target[index] = base + barycentricB[index] * toB + barycentricC[index] * toC;
  }
}
