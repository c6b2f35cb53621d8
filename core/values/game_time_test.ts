import { assert, assertEquals, assertFalse } from "@std/assert";
import { addTime, hasReached } from "./game_time.ts";

Deno.test("at the usual rates, a sum of ticks has no rounding error", () => {
  for (const rate of [10, 24, 30, 50, 60, 90, 120, 144, 240, 1000]) {
    let time = 0;
    for (let tick = 1; tick <= 20_000; tick++) {
      time = addTime(time, 1 / rate);
      assertEquals(time, tick / rate);
    }
  }
});

Deno.test("other deltas are added as they are, however small or large", () => {
  assertEquals([addTime(0, 1e-12), addTime(1, 1 / 165), addTime(1, 1e308)], [
    1e-12,
    1 + 1 / 165,
    1e308,
  ]);
});

Deno.test("hasReached forgives rounding error and no more", () => {
  assert(hasReached(0.49999999999999994, 0.5));
  assertFalse(hasReached(0.499999, 0.5));
  assertFalse(hasReached(0, 1e-12));
});
