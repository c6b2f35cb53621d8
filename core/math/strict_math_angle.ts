/**
 * Splits an angle into whole quarter turns and a remainder of about pi/4 or less.
 *
 * @module
 */
import { exponentOf, scale } from "./exact_float.ts";

/** pi/2 in pieces. The first three have 33 bits, so a 20-bit multiple of each is exact. */
const HALF_PI_1 = 1.5707963267341256;
const HALF_PI_2 = 6.077100506303966e-11;
const HALF_PI_3 = 2.0222662487111665e-21;
const HALF_PI_4 = 8.4784276603689e-32;

const BASE = 0x100_0000;

/** The first 1200 bits of 2/pi, as digits in base 2^24: enough for the largest double. */
const TWO_OVER_PI = Float64Array.from(
  (
    "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424" +
    "dd2e006492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d6" +
    "39835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74" +
    "f463f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b"
  ).match(/.{6}/g)!,
  (digit) => parseInt(digit, 16),
);

/** Digits kept after the point. No double comes closer to a quarter turn than about 2^-62. */
const PLACES = 7;
const angleDigits = new Float64Array(4);
const turnDigits = new Float64Array(PLACES + 1);

/**
 * Returns the quarter turns, modulo 4, in the absolute value of the angle `remainder[0]`, and stores the
 * remainder in its place.
 */
export function reduceAngle(remainder: Float64Array): number {
  const angle = Math.abs(remainder[0]);
  if (angle > 1e6) return reduceHugeAngle(angle, remainder);
  const turns = Math.floor(angle * (2 / Math.PI) + 0.5);
  remainder[0] = angle - turns * HALF_PI_1 - turns * HALF_PI_2 - turns * HALF_PI_3 -
    turns * HALF_PI_4;
  return turns & 3;
}

/**
 * Multiplies by 2/pi using long multiplication, in a base where each column's sum is exact. Columns
 * left of the units hold only whole turns, so they are never computed.
 */
function reduceHugeAngle(angle: number, remainder: Float64Array): number {
  const top = Math.floor(exponentOf(angle) / 24);
  let left = scale(angle, -24 * top);
  for (let i = 0; i < 4; i++) {
    angleDigits[i] = Math.floor(left);
    left = (left - angleDigits[i]) * BASE;
  }

  let carry = 0;
  for (let place = PLACES; place >= 0; place--) {
    let column = carry;
    for (let i = 0; i < 4 && i < top + place; i++) {
      column += angleDigits[i] * TWO_OVER_PI[top + place - i - 1];
    }
    carry = Math.floor(column / BASE);
    turnDigits[place] = column - carry * BASE;
  }

  // Past half way, measure back from the next turn digit by digit, so that nothing cancels.
  const roundUp = turnDigits[1] >= BASE / 2;
  let fraction = 0;
  for (let place = PLACES; place > 0; place--) {
    fraction = (fraction + (turnDigits[place] - (roundUp ? BASE - 1 : 0))) / BASE;
  }
  remainder[0] = fraction * (Math.PI / 2);
  return (turnDigits[0] + (roundUp ? 1 : 0)) & 3;
}
