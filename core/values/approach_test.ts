import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { moveToward, smoothTo } from "./approach.ts";

Deno.test("smoothTo halves the gap each half-life, at any frame rate", () => {
  for (const rate of [1, 15, 60, 144, 1000]) {
    let value = 10;
    for (let i = 0; i < rate; i++) value = smoothTo(value, 2, 1 / rate, 0.5);
    assertAlmostEquals(value, 4, 1e-12);
  }
});

Deno.test("smoothTo stands still without time, and never overshoots", () => {
  assertEquals([smoothTo(0.1, 7, 0, 1), smoothTo(0.1, 7, 0, 0)], [0.1, 0.1]);
  assertEquals([smoothTo(0.1, 7, 1e9, 1), smoothTo(0.1, 7, 1, 0)], [7, 7]);
});

Deno.test("moveToward goes either way, and stops on the target", () => {
  assertEquals([moveToward(0, 5, 2), moveToward(0, -5, 2), moveToward(0, 5, 0)], [2, -2, 0]);
  assertEquals([moveToward(4, 5, 2), moveToward(5, 5, 0)], [5, 5]);
  let value = 0;
  for (let i = 0; i < 10; i++) value = moveToward(value, 1, 0.1);
  assertEquals(value, 1);
});

Deno.test("smoothTo and moveToward refuse bad input by name", () => {
  assertThrows(() => smoothTo(NaN, 1, 1, 1), RangeError, "the value must be");
  assertThrows(() => smoothTo(0, 1, -1, 1), RangeError, "dt must be");
  assertThrows(() => smoothTo(0, 1, 1, -1), RangeError, "the half-life must be");
  assertThrows(() => moveToward(0, NaN, 1), RangeError, "the target must be");
  assertThrows(() => moveToward(0, 1, -1), RangeError, "maxDelta must be");
});
