import { Game } from "@basalt/core";
import { bootWithChecks, explore, installChecks } from "@basalt/core/batch";
import { assert, assertEquals, assertThrows } from "@std/assert";
import * as planted from "./planted_game.ts";

const module = new URL("./planted_game.ts", import.meta.url);

const BUGS: readonly [planted.Bug, string, RegExp][] = [
  ["stale entity", "error", /^System callPet failed in fixedUpdate: .*despawned/],
  ["duplicated gem", "invariant", /"no gem is duplicated" is broken: \d+ were dug/],
  ["zero length", "nan", /^Miner\.aim of entity \dv1 is NaN/],
  ["closure", "desync", /save of tick \d+ differs at tick \d+: Miner\.x of entity \dv1/],
  ["two seats", "invariant", /"a key is used once" is broken$/],
];

for (const [bug, kind, message] of BUGS) {
  Deno.test(`the bug "${bug}" is found, and shrunk to a tenth of its input`, async () => {
    const input = [bug];
    const options = { module, input, workers: 0 };
    const found = (await explore({ ...options, seeds: 30, shrinkRuns: 0 }))!;
    assert(found.seeds.length > 1);
    assertEquals(found.others, []);

    // The seed that `explore` picks has little input to begin with, so this takes the median one.
    const unshrunk = [];
    for (const seed of found.seeds) {
      unshrunk.push((await explore({ ...options, seeds: [seed], shrinkRuns: 0 }))!);
    }
    unshrunk.sort((one, other) => one.original.inputs - other.original.inputs);
    const failure = (await explore({ ...options, seeds: [unshrunk[unshrunk.length >> 1].seed] }))!;
    assertEquals(failure.kind, kind);
    assert(message.test(failure.message), failure.message);
    assert(failure.isRepeatable);
    const { original, shrunk, seed, saveAt, recording } = failure;
    const sizes = JSON.stringify({ original, shrunk });
    assert(shrunk.inputs > 0 && shrunk.inputs <= original.inputs / 10, sizes);
    assert(shrunk.ticks < original.ticks, sizes);

    using broken = await bootWithChecks(planted, { seed, input, saveAt });
    assertThrows(() => broken.replay(recording), Error, failure.message);
    using fixed = await bootWithChecks(planted, { seed, input: [], saveAt });
    assertEquals(fixed.replay(recording).lastTick, shrunk.ticks);
    if (kind === "desync") return;
    const features = typeof planted.features === "function"
      ? await planted.features({ seed, input })
      : [];
    using plain = Game.boot({ features: [...features, installChecks(planted)] });
    assertThrows(() => plain.replay(recording), Error, failure.message);
  });
}

Deno.test("the game without its bugs has no failure", async () => {
  assertEquals(await explore({ module, input: [], seeds: 40 }), undefined);
});

Deno.test("distinct failures are each reported once, whatever the number of workers", async () => {
  const options = { module, input: BUGS.map(([bug]) => bug), seeds: 60, shrinkRuns: 30 };
  const alone = (await explore({ ...options, workers: 0 }))!;
  const all = [alone, ...alone.others];
  assert(all.length >= 3 && all.length <= BUGS.length, `${all.map(({ message }) => message)}`);
  const seeds = all.flatMap(({ seeds }) => seeds);
  assertEquals(new Set(seeds).size, seeds.length);
  for (const workers of [1, 3]) assertEquals(await explore({ ...options, workers }), alone);
});
