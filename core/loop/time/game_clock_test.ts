import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { gameWith, STEP, testRefusals } from "../../fixtures_test.ts";
import { Game, Schedules } from "../../mod.ts";

function frames(game: Game, count: number, dt: number): number {
  for (let frame = 0; frame < count; frame++) game.frame(dt);
  return game.world.tick;
}

Deno.test("a second is 60 steps at any frame rate, and stays so for minutes", () => {
  for (const rate of [15, 24, 59, 60, 75, 144, 165, 240]) {
    const game = Game.boot();
    for (let second = 1; second <= 300; second++) {
      assertEquals(frames(game, rate, 1 / rate), 60 * second, `at ${rate} frames a second`);
    }
  }
});

Deno.test("after a stall a frame runs a bounded number of steps, and drops the rest", () => {
  const deltas: number[] = [];
  const game = gameWith(({ dt }) => deltas.push(dt), {}, Schedules.update);
  assertEquals([frames(game, 1, 1e9), frames(game, 1, STEP)], [16, 17]);
  assertEquals(deltas, [16 * STEP, STEP]);
  assertEquals(frames(Game.boot({ maxStepsPerFrame: 2 }), 1, 1), 2);
});

Deno.test("timeScale changes how often steps run, and never their length", () => {
  for (const [timeScale, steps] of [[0, 0], [0.25, 15], [3, 180]]) {
    const deltas: number[] = [];
    const game = gameWith(({ dt }) => deltas.push(dt));
    game.world.clock.timeScale = timeScale;
    game.step(60);
    assertEquals(deltas, Array(steps).fill(STEP));
  }
});

Deno.test("a change of timeScale in a step governs the rest of its frame", () => {
  const game = gameWith((world) => world.clock.timeScale = 0.5);
  assertEquals(frames(game, 1, 5 * STEP), 3);
});

Deno.test("in a pause frames run with a dt of 0, and no time is saved up", () => {
  const seen: number[][] = [];
  const game = gameWith(({ dt, clock }) => seen.push([dt, clock.unscaledDt]), {}, Schedules.update);
  game.pause();
  assertEquals([frames(game, 1, 0.1), game.world.clock.paused], [0, true]);
  game.resume();
  assertEquals(frames(game, 1, STEP), 1);
  assertEquals(seen, [[0, 0.1], [STEP, STEP]]);
});

Deno.test("a hit-stop is wall time whatever the scale, and of two the longer holds", () => {
  const game = Game.boot();
  const { clock } = game.world;
  clock.timeScale = 2;
  clock.freezeFor(0.1);
  clock.freezeFor(0.05);
  game.step(5);
  assert(clock.frozen);
  game.step();
  assertFalse(clock.frozen);
  assertEquals([game.world.tick, frames(game, 1, STEP)], [0, 2]);
});

Deno.test("a pause does not use up a hit-stop", () => {
  const game = Game.boot();
  game.world.clock.freezeFor(0.1);
  game.pause();
  game.step(60);
  game.resume();
  assertEquals(frames(game, 7, STEP), 1);
});

Deno.test("update's dt is the game time that passed, when a step stops the clock", () => {
  let dt = 0;
  const game = Game.boot({
    features: [(game) =>
      game.addSystem(Schedules.fixedUpdate, (world) => world.clock.freezeFor(1))
        .addSystem(Schedules.update, (world) => dt = world.dt)],
  });
  game.frame(4 * STEP);
  assertAlmostEquals(dt, STEP);
});

Deno.test("alpha is the way to the next step, and elapsed is whole inside one", () => {
  const times: number[] = [];
  const game = gameWith(({ clock }) => times.push(clock.elapsed));
  const { clock } = game.world;
  frames(game, 3, 0.75 * STEP);
  assertAlmostEquals(clock.alpha, 0.25);
  assertAlmostEquals(clock.elapsed, 2.25 * STEP);
  assertEquals([times, clock.frame], [[STEP, 2 * STEP], 3]);
});

testRefusals({
  "a negative timeScale": [
    (world) => world.clock.timeScale = -1,
    "Cannot set the time scale: timeScale must be a finite number, 0 or more, but is -1",
  ],
  "an endless hit-stop": [
    (world) => world.clock.freezeFor(Infinity),
    "Cannot freeze the clock: seconds must be a finite number, 0 or more, but is Infinity",
  ],
});
