/**
 * A **curve** is a value over a particle's life, as a table with `CURVE_STEPS + 1` entries.
 *
 * @module
 */
import { Color } from "../../three.ts";

/** It has many divisors, so that the values of most lists fall exactly on a step. */
export const CURVE_STEPS = 240;

/** Joins evenly spaced values with straight lines. */
export function numberCurve(values: readonly number[]): Float32Array {
  const last = values.length - 1;
  return Float32Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const place = last * step / CURVE_STEPS;
    const before = Math.floor(place);
    const after = Math.min(before + 1, last);
    return values[before] + (values[after] - values[before]) * (place - before);
  });
}

/** Four numbers for each step: linear red, green and blue, and opacity. */
export function colorCurve(colors: readonly number[], opacities: readonly number[]): Float32Array {
  const linear = colors.map((color) => new Color(color));
  const channels = [
    linear.map(({ r }) => r),
    linear.map(({ g }) => g),
    linear.map(({ b }) => b),
    opacities,
  ].map(numberCurve);
  const length = 4 * (CURVE_STEPS + 1);
  return Float32Array.from({ length }, (_, at) => channels[at & 3][at >> 2]);
}
