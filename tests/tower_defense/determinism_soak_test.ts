import { runSeeds } from "@basalt/core/batch";
import { assertDeterministic } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import { towerDefense } from "../../examples/tower_defense/game.ts";
import playSeed from "../../examples/tower_defense/play_seed.ts";
import { EXAMPLE, shippedLevel } from "./fixtures.ts";

Deno.test("a whole game is deterministic", () => {
  const level = shippedLevel("meadow");
  const { tick, digest } = playSeed(1, level);
  assertEquals(
    assertDeterministic({
      features: towerDefense(level, { bot: true }),
      seed: 1,
      ticks: tick,
      compareEvery: 50,
    }),
    digest,
  );
});

Deno.test("workers give the same results as one thread", async () => {
  const level = shippedLevel("gauntlet");
  const seeds = [1, 2, 3, 4, 5];
  const results = await runSeeds({
    module: new URL("play_seed.ts", EXAMPLE),
    seeds,
    input: level,
    workers: 2,
  });
  assertEquals(results, seeds.map((seed) => playSeed(seed, level)));
});
