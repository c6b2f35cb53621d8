import { assertAlmostEquals, assertEquals } from "@std/assert";
import { exp, hypot, log, pow } from "./strict_math_power.ts";

Deno.test("pow is exact when the result is a safe integer", () => {
  for (let base = 2; base <= 300; base++) {
    for (let n = 1, power = base; Number.isSafeInteger(power); n++, power *= base) {
      assertEquals([pow(base, n), pow(-base, n)], [power, n % 2 ? -power : power]);
    }
    assertEquals(pow(base * base, 0.5), base);
  }
});

Deno.test("pow gives every power of two exactly", () => {
  for (let n = -1074, power = Number.MIN_VALUE; n <= 1024; n++, power *= 2) {
    assertEquals(pow(2, n), power);
  }
});

Deno.test("exp overflows and underflows where it should", () => {
  assertAlmostEquals(exp(709.782712893384) / 1.7976931348622732e308, 1, 1e-15);
  assertEquals([exp(709.7827128933841), exp(-745.13), exp(-745.14)], [Infinity, 5e-324, 0]);
  assertEquals([exp(0), exp(1), log(1), log(Math.E), log(2)], [1, Math.E, 0, 1, Math.LN2]);
});

Deno.test("hypot takes any number of values, of any size", () => {
  assertEquals([hypot(), hypot(-3), hypot(3, 4), hypot(2, 3, 6), hypot(1, 1, 1, 2, 3)], [
    0,
    3,
    5,
    7,
    4,
  ]);
  assertEquals(hypot(3 * 2 ** 1000, 4 * 2 ** 1000), 5 * 2 ** 1000);
  assertEquals(hypot(3 * Number.MIN_VALUE, 4 * Number.MIN_VALUE), 5 * Number.MIN_VALUE);
});
