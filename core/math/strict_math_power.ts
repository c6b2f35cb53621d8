/**
 * Exponential, logarithm, power and hypotenuse.
 *
 * `pow` is exp(y log x), which multiplies the logarithm's error by up to 745. So both halves carry
 * each value as a sum of two doubles, high and low. That also makes 10 to the 2 exactly 100.
 *
 * @module
 */
import { exponentOf, productError, scale, sumError } from "./exact_float.ts";

/** ln 2 in pieces. The first has 40 bits, so its multiple by any exponent is exact. */
const LN2_HIGH = 0.6931471805592082;
const LN2_LOW = 7.371002565167799e-13;

/** Past this, either way, exp has overflowed or underflowed. */
const EXP_LIMIT = 750;

/**
 * Arguments and results pass through here: engines box a number that is passed to a call that is
 * not inlined.
 */
const parts = new Float64Array(2);

/** Puts exp(high + low) in `parts[0]`, given a high part there and a tiny low one after it. */
function expOfParts(): void {
  const high = parts[0];
  const low = parts[1];
  if (!(Math.abs(high) < EXP_LIMIT)) {
    parts[0] = high > 0 ? Infinity : high < 0 ? 0 : NaN;
    return;
  }
  const binaryExponent = Math.floor(high * Math.LOG2E + 0.5) | 0;
  const coarse = high - binaryExponent * LN2_HIGH;
  const fine = low - binaryExponent * LN2_LOW;
  const x = coarse + fine;
  const xLow = sumError(coarse, fine, x);

  let sum = 1 / 87178291200;
  sum = sum * x + 1 / 6227020800;
  sum = sum * x + 1 / 479001600;
  sum = sum * x + 1 / 39916800;
  sum = sum * x + 1 / 3628800;
  sum = sum * x + 1 / 362880;
  sum = sum * x + 1 / 40320;
  sum = sum * x + 1 / 5040;
  sum = sum * x + 1 / 720;
  sum = sum * x + 1 / 120;
  sum = sum * x + 1 / 24;
  sum = sum * x + 1 / 6;

  // The terms 1 + x + x^2/2 are added without loss, and the result is rounded once.
  const square = x * x;
  const linear = 1 + x;
  const head = linear + square / 2;
  const roundingError = (1 - linear + x) + (linear - head + square / 2) +
    productError(x, x, square) / 2;
  parts[0] = scale(head + (square * x * sum + (roundingError + xLow * head)), binaryExponent);
}

/** Replaces `parts[0]`, finite and above 0, with the high and low parts of its logarithm. */
function splitLog(): void {
  const x = parts[0];
  let binaryExponent = exponentOf(x);
  let mantissa = scale(x, -binaryExponent);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    binaryExponent++;
  }

  // log m = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1) is at most 0.172.
  const numerator = mantissa - 1;
  const denominator = mantissa + 1;
  const s = numerator / denominator;
  const product = s * denominator;
  const sLow = (numerator - product - productError(s, denominator, product) -
    s * (mantissa - (denominator - 1))) / denominator;

  const square = s * s;
  const cube = square * s;
  const third = cube / 3;
  const cubeLow = productError(square, s, cube) + productError(s, s, square) * s;
  const thirdLow = (cube - 2 * third - third + cubeLow) / 3;

  let sum = 1 / 25;
  sum = sum * square + 1 / 23;
  sum = sum * square + 1 / 21;
  sum = sum * square + 1 / 19;
  sum = sum * square + 1 / 17;
  sum = sum * square + 1 / 15;
  sum = sum * square + 1 / 13;
  sum = sum * square + 1 / 11;
  sum = sum * square + 1 / 9;
  sum = sum * square + 1 / 7;
  sum = sum * square + 1 / 5;

  // The series' slope, 1 / (1 - s^2), carries the low part of s into every term at once.
  const head = s + third;
  const tail = (s - head + third) + thirdLow + sLow / (1 - square) + cube * square * sum;
  const whole = binaryExponent * LN2_HIGH;
  const high = whole + 2 * head;
  const low = sumError(whole, 2 * head, high) + binaryExponent * LN2_LOW + 2 * tail;
  parts[0] = high + low;
  parts[1] = high - parts[0] + low;
}

export function exp(x: number): number {
  parts[0] = x;
  parts[1] = 0;
  expOfParts();
  return parts[0];
}

/** Replaces `cell[0]` with its exponential, for callers that must not box a number. */
export function expCell(cell: Float64Array): void {
  cell[0] = exp(cell[0]);
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  parts[0] = x;
  splitLog();
  return parts[0];
}

/** `pow` for a base of 0 or more, and an exponent that is neither 0 nor NaN. */
function powOfMagnitude(base: number, exponent: number): number {
  if (base === 1) return Number.isFinite(exponent) ? 1 : NaN;
  if (base === 0 || base === Infinity) return (base > 1) === (exponent > 0) ? Infinity : 0;
  parts[0] = base;
  splitLog();
  const high = exponent * parts[0];
  parts[1] = productError(exponent, parts[0], high) + exponent * parts[1];
  parts[0] = high;
  expOfParts();
  return parts[0];
}

export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (exponent === 2) return base * base;
  const magnitude = Math.abs(base);
  if (Number.isNaN(magnitude + Math.abs(exponent))) return NaN;
  if (base < 0 && magnitude !== Infinity && Math.floor(exponent) !== exponent) return NaN;
  const value = powOfMagnitude(magnitude, exponent);
  const negative = base < 0 || (base === 0 && 1 / base < 0);
  return negative && Math.abs(exponent % 2) === 1 ? -value : value;
}

export function hypot(...values: number[]): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const magnitude = Math.abs(values[i]);
    // An infinity takes precedence over a NaN.
    if (magnitude === Infinity) return Infinity;
    if (magnitude > largest) largest = magnitude;
  }
  // Scaling by a power of two is exact, and keeps the squares from overflowing or vanishing.
  const factor = largest > 1e140 ? scale(1, -600) : largest < 1e-140 ? scale(1, 600) : 1;
  let sum = 0;
  let roundingError = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i] * factor;
    const square = value * value;
    const next = sum + square;
    roundingError += sumError(sum, square, next);
    sum = next;
  }
  return Math.sqrt(sum + roundingError) / factor;
}
