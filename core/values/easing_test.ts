import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { ease, type Easing } from "./easing.ts";

/** Each In curve at t = 0.5. */
const MIDDLES = {
  Quad: 1 / 4,
  Cubic: 1 / 8,
  Quart: 1 / 16,
  Quint: 1 / 32,
  Sine: 1 - Math.SQRT1_2,
  Expo: 31 / 1023,
  Circ: 1 - Math.sqrt(3) / 2,
  Back: -0.0876975,
  Elastic: -31 / 2046,
  Bounce: 15 / 64,
};
const FAMILIES = Object.keys(MIDDLES) as (keyof typeof MIDDLES)[];
const EASINGS = FAMILIES
  .flatMap((name): Easing[] => [`easeIn${name}`, `easeOut${name}`, `easeInOut${name}`])
  .concat("linear", "smoothstep");

Deno.test("each family has its shape, in, out and both", () => {
  for (const name of FAMILIES) {
    assertAlmostEquals(ease(`easeIn${name}`, 0.5), MIDDLES[name], 1e-14, name);
    assertAlmostEquals(ease(`easeOut${name}`, 0.5), 1 - MIDDLES[name], 1e-14, name);
    assertAlmostEquals(ease(`easeInOut${name}`, 0.25), MIDDLES[name] / 2, 1e-14, name);
    assertAlmostEquals(ease(`easeInOut${name}`, 0.75), 1 - MIDDLES[name] / 2, 1e-14, name);
  }
  assertEquals([ease("linear", 0.3), ease("smoothstep", 0.25)], [0.3, 5 / 32]);
});

Deno.test("every curve runs from exactly 0 to exactly 1 without a jump", () => {
  for (const easing of EASINGS) {
    assertEquals([-1, 0, 1, 2].map((t) => ease(easing, t)), [0, 0, 1, 1]);
    for (const t of [0, 1 / 11, 3 / 11, 0.5, 7 / 11, 1]) {
      assertAlmostEquals(ease(easing, t - 1e-12), ease(easing, t + 1e-12), 1e-5, easing);
    }
  }
});

Deno.test("only Back and Elastic leave the range 0 to 1", () => {
  for (const easing of EASINGS) {
    const values = Array.from({ length: 200 }, (_, i) => ease(easing, i / 200));
    assert(values.some((x) => x < 0 || x > 1) === /Back|Elastic/.test(easing), easing);
  }
});

Deno.test("an unknown name, a function and a NaN time are refused", () => {
  for (const easing of ["easeOut", "constructor", Math.sqrt]) {
    assertThrows(() => ease(easing as Easing, 0), TypeError, "is not the name of an easing");
  }
  assertThrows(() => ease("linear", NaN), RangeError, "t must be");
});
