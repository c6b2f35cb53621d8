/**
 * Sine, cosine and tangent: Taylor series, cut where the next term is below 1e-17 at pi/4.
 *
 * @module
 */
import { reduceAngle } from "./strict_math_angle.ts";

const remainder = new Float64Array(1);

function sinSeries(x: number): number {
  const square = x * x;
  let sum = 1 / 355687428096000;
  sum = sum * square - 1 / 1307674368000;
  sum = sum * square + 1 / 6227020800;
  sum = sum * square - 1 / 39916800;
  sum = sum * square + 1 / 362880;
  sum = sum * square - 1 / 5040;
  sum = sum * square + 1 / 120;
  sum = sum * square - 1 / 6;
  return x + x * square * sum;
}

function cosSeries(x: number): number {
  const square = x * x;
  let sum = 1 / 20922789888000;
  sum = sum * square - 1 / 87178291200;
  sum = sum * square + 1 / 479001600;
  sum = sum * square - 1 / 3628800;
  sum = sum * square + 1 / 40320;
  sum = sum * square - 1 / 720;
  sum = sum * square + 1 / 24;
  sum = sum * square - 1 / 2;
  return 1 + square * sum;
}

export function sin(x: number): number {
  if (x === 0) return x;
  if (!Number.isFinite(x)) return NaN;
  remainder[0] = x;
  const turns = reduceAngle(remainder);
  const value = turns & 1 ? cosSeries(remainder[0]) : sinSeries(remainder[0]);
  return (turns >= 2) === (x < 0) ? value : -value;
}

/** Replaces the finite `cell[0]` with its cosine, for callers that must not box a number. */
export function cosCell(cell: Float64Array): void {
  const turns = reduceAngle(cell);
  const value = turns & 1 ? sinSeries(cell[0]) : cosSeries(cell[0]);
  cell[0] = turns === 1 || turns === 2 ? -value : value;
}

export function cos(x: number): number {
  if (!Number.isFinite(x)) return NaN;
  remainder[0] = x;
  cosCell(remainder);
  return remainder[0];
}

export function tan(x: number): number {
  if (x === 0) return x;
  if (!Number.isFinite(x)) return NaN;
  remainder[0] = x;
  const turns = reduceAngle(remainder);
  const sine = sinSeries(remainder[0]);
  const cosine = cosSeries(remainder[0]);
  const value = turns & 1 ? -cosine / sine : sine / cosine;
  return x < 0 ? -value : value;
}
