/**
 * Exact operations on doubles. JavaScript rounds every `+ - * /` to nearest and never fuses two, so
 * the error of one operation can itself be computed, the same on every engine.
 *
 * @module
 */

const bits = new DataView(new ArrayBuffer(8));
const SPLITTER = 0x800_0001;
const TWO_TO_64 = 0x1_0000_0000 * 0x1_0000_0000;
const SMALLEST_NORMAL = 2.2250738585072014e-308;

/** The rounding error of `sum = a + b` (Knuth's two-sum). */
export function sumError(a: number, b: number, sum: number): number {
  const fromB = sum - a;
  return (a - (sum - fromB)) + (b - fromB);
}

/** The rounding error of `product = a * b` (Dekker's product), for factors below 1e300. */
export function productError(a: number, b: number, product: number): number {
  const wideA = a * SPLITTER;
  const highA = wideA - (wideA - a);
  const lowA = a - highA;
  const wideB = b * SPLITTER;
  const highB = wideB - (wideB - b);
  const lowB = b - highB;
  return highA * highB - product + highA * lowB + lowA * highB + lowA * lowB;
}

/** The whole part of log2(x), for a finite x above 0. */
export function exponentOf(x: number): number {
  const subnormal = x < SMALLEST_NORMAL;
  bits.setFloat64(0, subnormal ? x * TWO_TO_64 : x);
  return (bits.getUint32(0) >>> 20) - (subnormal ? 1087 : 1023);
}

/** Two to each power from -550 to 550. */
const POWERS = new Float64Array(1101).fill(1);
for (let i = 1; i <= 550; i++) {
  POWERS[550 + i] = POWERS[549 + i] * 2;
  POWERS[550 - i] = POWERS[551 - i] / 2;
}

/**
 * x times two to a power from -1100 to 1100, in two halves since that power may not fit in a
 * double.
 */
export function scale(x: number, power: number): number {
  const half = power >> 1;
  return x * POWERS[550 + half] * POWERS[550 + power - half];
}
