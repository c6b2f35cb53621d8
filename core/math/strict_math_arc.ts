/**
 * The inverse trigonometric functions, all by way of the arctangent on [0, 1].
 *
 * @module
 */

/** The difference between pi/2 and `Math.PI / 2`. */
const HALF_PI_LOW = 6.123233995736766e-17;

/** atan(k/8) for k from 0 to 8. */
const ATAN_OF_EIGHTHS = new Float64Array([
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.35877067027057225,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
]);

/** atan(x) = atan(c) + atan((x - c) / (1 + xc)). The nearest eighth leaves a short series. */
function atanOfUnit(x: number): number {
  const eighths = Math.floor(x * 8 + 0.5) | 0;
  const near = eighths / 8;
  const remainder = (x - near) / (1 + x * near);
  const square = remainder * remainder;
  let sum = 1 / 13;
  sum = sum * square - 1 / 11;
  sum = sum * square + 1 / 9;
  sum = sum * square - 1 / 7;
  sum = sum * square + 1 / 5;
  sum = sum * square - 1 / 3;
  return ATAN_OF_EIGHTHS[eighths] + (remainder + remainder * square * sum);
}

/** True for -0 too. */
function hasMinusSign(x: number): boolean {
  return x < 0 || (x === 0 && 1 / x < 0);
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (Number.isNaN(rise + run)) return NaN;
  let angle: number;
  if (rise > run) {
    const fromVertical = atanOfUnit(run / rise);
    angle = Math.PI / 2 + (HALF_PI_LOW + (x < 0 ? fromVertical : -fromVertical));
  } else {
    // Two zeros, or two infinities, have no quotient.
    angle = atanOfUnit(rise === 0 ? 0 : rise === run ? 1 : rise / run);
    if (hasMinusSign(x)) angle = Math.PI + (2 * HALF_PI_LOW - angle);
  }
  return hasMinusSign(y) ? -angle : angle;
}

export function atan(x: number): number {
  return atan2(x, 1);
}

/** sqrt(1 - x^2), factored so that nothing cancels near 1. */
function otherSide(x: number): number {
  return Math.sqrt((1 - x) * (1 + x));
}

export function asin(x: number): number {
  return atan2(x, otherSide(x));
}

export function acos(x: number): number {
  return atan2(otherSide(x), x);
}
