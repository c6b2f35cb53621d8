import { assertAlmostEquals, assertEquals } from "@std/assert";
import { GameRandom } from "./game_random.ts";
import { reduceAngle } from "./strict_math_angle.ts";

const BITS = 1400n;

/** atan(1/n) in fixed point. */
function atanOfInverse(n: bigint): bigint {
  let sum = 0n;
  for (let k = 1n, term = (1n << BITS) / n; term !== 0n; k += 2n, term /= -n * n) sum += term / k;
  return sum;
}

/** Machin's formula. */
const HALF_PI = 8n * atanOfInverse(5n) - 2n * atanOfInverse(239n);

function checkAgainstIntegers(angle: number): void {
  const fixed = angle < 2 ** 53 ? BigInt(angle * 2 ** 60) << (BITS - 60n) : BigInt(angle) << BITS;
  const turns = (fixed + HALF_PI / 2n) / HALF_PI;
  const expected = Number((fixed - turns * HALF_PI) >> (BITS - 200n)) / 2 ** 200;
  const rest = Float64Array.of(angle);
  assertEquals(reduceAngle(rest), Number(turns & 3n), `turns in ${angle}`);
  assertAlmostEquals(rest[0], expected, Math.abs(expected) * 1e-15, `rest of ${angle}`);
}

Deno.test("reduction agrees with exact arithmetic at every exponent", () => {
  const random = new GameRandom(2);
  for (let power = 0; power <= 1023; power++) checkAgainstIntegers(random.range(1, 2) * 2 ** power);
  checkAgainstIntegers(Number.MAX_VALUE);
});

Deno.test("reduction keeps its precision next to a quarter turn", () => {
  for (let turns = 1; turns < 1e12; turns = Math.ceil(turns * 1.05)) {
    checkAgainstIntegers(turns * Math.PI / 2);
  }
  // The double that comes closest of all.
  checkAgainstIntegers(6381956970095103 * 2 ** 797);
});
