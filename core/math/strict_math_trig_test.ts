import { assertAlmostEquals, assertEquals } from "@std/assert";
import { cos, sin, tan } from "./strict_math_trig.ts";

Deno.test("right angles give exactly 1 and -1", () => {
  assertEquals([sin(Math.PI / 2), sin(-Math.PI / 2), cos(0), cos(Math.PI)], [1, -1, 1, -1]);
});

Deno.test("sin and tan are exactly odd, and cos exactly even", () => {
  for (let x = 1e-3; x < 1e300; x *= 3.7) {
    assertEquals([sin(-x), cos(-x), tan(-x)], [-sin(x), cos(x), -tan(x)]);
  }
});

Deno.test("tan is accurate at the doubles nearest its poles", () => {
  for (let odd = 1; odd < 2000; odd += 2) {
    const pole = odd * Math.PI / 2;
    assertAlmostEquals(tan(pole) / Math.tan(pole), 1, 1e-14);
  }
});
