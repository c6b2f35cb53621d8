import { Game } from "@basalt/core";
import { assertDeterministic } from "@basalt/core/testing";
import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { CHAOS, installSparks, observe, poke } from "./chaos.ts";

const frames = (maxLength: number) =>
  fc.array(fc.constantFrom(0, 1 / 144, 1 / 60, 1 / 30, 0.11), { maxLength, size: "max" });

function play(game: Game, deltas: readonly number[]): unknown[] {
  return deltas.map((delta, index) => {
    poke(game, index);
    game.frame(delta);
    return [game.digest(), index % 8 === 0 && observe(game.world)];
  });
}

Deno.test("after a snapshot at a random tick, a restore or a load goes on as the original did", async () => {
  await fc.assert(
    fc.property(fc.nat(), frames(120), frames(60), (seed, before, after) => {
      const game = Game.boot({ features: [CHAOS, installSparks], seed });
      for (const delta of before) game.frame(delta);
      poke(game, 0);
      const snapshot = game.snapshot();
      const save = game.save();
      const original = play(game, after);
      game.restore(snapshot);
      assertEquals(play(game, after), original);

      const headless = Game.boot({ features: CHAOS });
      headless.load(save);
      assertEquals(play(headless, after), original);
    }),
    { seed: 3, numRuns: 100 },
  );
});

Deno.test("rolling back and replaying in every frame changes nothing", () => {
  const [plain, rolling] = [0, 1].map(() =>
    Game.boot({ features: [CHAOS, installSparks], seed: 5 })
  );
  for (let frame = 0; frame < 400; frame++) {
    const snapshot = rolling.snapshot();
    poke(rolling, frame + 7);
    rolling.step(3);
    rolling.restore(snapshot);
    for (const game of [plain, rolling]) {
      poke(game, frame);
      game.step();
    }
  }
  assertEquals([rolling.digest(), observe(rolling.world)], [plain.digest(), observe(plain.world)]);
});

Deno.test("random changes under presentation are deterministic", () => {
  for (const seed of [1, 2, 3]) {
    assertDeterministic({ features: [CHAOS, installSparks], seed, ticks: 400, input: poke });
  }
});

Deno.test("any value survives a save, and unequal values have unequal digests", async () => {
  class Box {
    constructor(readonly value: unknown) {}
  }
  const gameWith = (value: unknown) =>
    Game.boot({ features: [(game) => game.register({ Box }).world.insert(new Box(value))] });
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withTypedArray: true,
    withSparseArray: true,
    stringUnit: "binary",
  });
  const shown = new Map<string, string>();
  await fc.assert(
    fc.property(anything, (value) => {
      const game = gameWith(value);
      const fresh = gameWith(0);
      const text = fc.stringify(value);
      fresh.load(game.save());
      assertEquals(fc.stringify(fresh.world.resource(Box).value), text);
      assertEquals(fresh.digest(), game.digest());
      assertEquals(shown.get(game.digest()) ?? text, text);
      shown.set(game.digest(), text);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
