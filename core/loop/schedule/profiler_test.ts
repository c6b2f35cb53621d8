import { assertEquals } from "@std/assert";
import { boot } from "../../fixtures_test.ts";
import { type Game, Schedules } from "../../mod.ts";

/** Runs `test` on a game whose systems spend made-up time, and gives how often the time was read. */
function withFakeTime(test: (game: Game) => void): number {
  const real = performance.now;
  let now = 0;
  let reads = 0;
  performance.now = () => (reads++, now);
  try {
    test(boot((game) =>
      game.addSystem(Schedules.fixedUpdate, () => now += 1, { name: "cheap" })
        .addSystem(Schedules.fixedUpdate, () => {}, { name: "idle", runIf: () => false })
        .addSystem(Schedules.update, (world) => now += 2 * world.tick, { name: "costly" })
    ));
  } finally {
    performance.now = real;
  }
  return reads;
}

Deno.test("while it is off, the profiler reads no clock and keeps nothing", () => {
  const reads = withFakeTime((game) => {
    game.step(10);
    assertEquals([game.profiler.enabled, game.profiler.timings()], [false, []]);
  });
  assertEquals(reads, 0);
});

Deno.test("it times the systems that ran while it was on, the costliest first", () => {
  withFakeTime((game) => {
    game.profiler.enabled = true;
    game.step(2);
    game.profiler.enabled = false;
    game.step();
    assertEquals(game.profiler.timings(), [
      { system: "costly", schedule: "update", calls: 2, totalMs: 6, maxMs: 4 },
      { system: "cheap", schedule: "fixedUpdate", calls: 2, totalMs: 2, maxMs: 1 },
    ]);
    assertEquals(game.profiler.report().split("\n"), [
      "system  schedule     calls  total ms  mean ms  max ms",
      "costly  update           2    6.0000   3.0000  4.0000",
      "cheap   fixedUpdate      2    2.0000   1.0000  1.0000",
    ]);
  });
});

Deno.test("a reset or a restart forgets the timings, and leaves it on", () => {
  withFakeTime((game) => {
    game.profiler.enabled = true;
    for (const forget of [() => game.profiler.reset(), () => game.restart()]) {
      game.step();
      assertEquals(game.profiler.timings().map(({ calls }) => calls), [1, 1]);
      forget();
      assertEquals(game.profiler.timings(), []);
    }
  });
});
