import { assert, assertEquals, assertThrows } from "@std/assert";
import { GameTimer } from "./game_timer.ts";

function reading(timer: GameTimer): unknown[] {
  return [timer.elapsed, timer.remaining, timer.fraction, timer.finished, timer.justFinished];
}

Deno.test("a timer of n ticks finishes on tick n, at any rate", () => {
  for (const rate of [30, 60, 144, 165, 59.94]) {
    for (const length of [1, 6, 30, 77, 1000, 216_000]) {
      const timer = new GameTimer(length / rate);
      let ticks = 1;
      while (!timer.tick(1 / rate)) ticks++;
      assertEquals(ticks, length, `at ${rate} a second`);
    }
  }
});

Deno.test("a timer finishes once, and then stays finished", () => {
  const timer = new GameTimer(2);
  timer.tick(0.5);
  assertEquals(reading(timer), [0.5, 1.5, 0.25, false, false]);
  timer.tick(9);
  assertEquals([...reading(timer), timer.completions], [2, 0, 1, true, true, 1]);
  timer.tick(9);
  assertEquals([...reading(timer), timer.completions], [2, 0, 1, true, false, 0]);
  timer.reset(4);
  assertEquals(reading(timer), [0, 4, 0, false, false]);
});

Deno.test("a repeating timer never drifts", () => {
  for (const [hundredths, rate] of [[50, 60], [10, 60], [33, 60], [1, 60], [70, 165]]) {
    const timer = new GameTimer(hundredths / 100, { repeating: true });
    let total = 0;
    for (let tick = 1; tick <= 300_000; tick++) {
      timer.tick(1 / rate);
      total += timer.completions;
      assert(total === Math.floor(tick * 100 / (rate * hundredths)));
    }
  }
});

Deno.test("a long tick counts every completion and keeps the rest", () => {
  const timer = new GameTimer(0.5, { repeating: true });
  timer.tick(1.75);
  assertEquals([...reading(timer), timer.completions], [0.25, 0.25, 0.5, true, true, 3]);
  timer.tick(0);
  assertEquals([...reading(timer), timer.completions], [0.25, 0.25, 0.5, false, false, 0]);
});

Deno.test("a timer of no length finishes on its first tick", () => {
  const timer = new GameTimer(0);
  assertEquals(reading(timer), [0, 0, 0, false, false]);
  timer.tick(0);
  assertEquals(reading(timer), [0, 0, 1, true, true]);
});

Deno.test("bad input is refused, and leaves a timer as it was", () => {
  const timer = new GameTimer(1, { repeating: true });
  timer.tick(0.5);
  const before = { ...timer };
  for (const bad of [NaN, -1, Infinity]) {
    assertThrows(() => timer.tick(bad), RangeError, "Cannot tick a GameTimer: dt must be");
    assertThrows(() => new GameTimer(bad), RangeError, "the duration must be");
  }
  assertThrows(() => timer.reset(0), RangeError, "a repeating duration must be");
  assertThrows(() => new GameTimer(1, { repeat: true } as never), TypeError, 'option "repeat"');
  assertThrows(() => new GameTimer(1, { repeating: 1 } as never), TypeError, "true or false");
  assertEquals({ ...timer }, before);
});
