import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { testRefusals } from "../../fixtures_test.ts";
import { DespawnAfter, despawnAfter, type Entity, Schedules } from "../../mod.ts";
import { TestGame } from "../../testing/mod.ts";

function tickOfDeath(game: TestGame, entity: Entity): number {
  game.pumpUntil((world) => !world.isAlive(entity), { maxFrames: 300_000 });
  return game.world.tick;
}

Deno.test("despawnAfter lands on the step in which the time has passed, despite rounding", () => {
  for (const [seconds, tick] of [[0, 1], [0.01, 1], [0.1, 6], [0.11, 7], [10, 600]]) {
    const game = TestGame.headless();
    assertEquals(tickOfDeath(game, game.world.spawn([despawnAfter(seconds)])), tick);
  }
});

Deno.test("despawnAfter is exact over half an hour of short steps", () => {
  const game = TestGame.headless({ fixedDelta: 1 / 144 });
  assertEquals(tickOfDeath(game, game.world.spawn([despawnAfter(1800)])), 1800 * 144);
});

Deno.test("the step that spawns an entity does not count against it", () => {
  const game = TestGame.headless({
    features: [
      (game) =>
        game.addSystem(Schedules.fixedUpdate, (world) => world.spawn([despawnAfter(0.1)]), {
          runIf: (world) => world.tick === 1,
        }),
    ],
  });
  game.step();
  assertEquals(tickOfDeath(game, game.world.query().single()), 7);
});

Deno.test("adding despawnAfter again restarts it, and removing it cancels it", () => {
  const game = TestGame.headless();
  const { world } = game;
  const [restarted, cancelled] = world.spawnMany(2, () => [despawnAfter(0.5)]);
  game.step(15);
  assertAlmostEquals(world.get(restarted, DespawnAfter).remaining, 0.25);
  world.add(restarted, despawnAfter(0.5));
  world.remove(cancelled, DespawnAfter);
  assertEquals(tickOfDeath(game, restarted), 45);
  assert(world.isAlive(cancelled));
});

Deno.test("despawnAfter counts game time, for transient entities too", () => {
  const game = TestGame.headless();
  const debris = game.world.spawn([despawnAfter(0.1)], { transient: true });
  game.pause();
  game.step(60);
  game.resume();
  assertEquals(tickOfDeath(game, debris), 6);
});

testRefusals({
  "despawnAfter(NaN)": [
    () => despawnAfter(NaN),
    "Cannot despawn after a time: seconds must be a finite number, 0 or more, but is NaN",
  ],
});
