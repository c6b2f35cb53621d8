/** A batch through the queue gives what a local one gives. */
import { explore, runSeeds } from "@basalt/core/batch";
import { bullmq } from "@basalt/core/batch/bullmq";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { deepStrictEqual } from "node:assert";
import { EXAMPLE, shippedLevel } from "../tower_defense/fixtures.ts";
import { MODULE, range, testOnCluster } from "./fixtures.ts";

testOnCluster("values and errors are those of a local run", async ({ cluster, run, batchKeys }) => {
  await cluster.startWorker(MODULE, 2);
  const buffer = Uint8Array.from(range(16)).buffer;
  const input = {
    plain: [NaN, -0, undefined, Infinity, 2n ** 70n, "\ud800é", new Date(5), /a/g],
    map: new Map([[{ key: 1 }, new Set([-0, NaN])]]),
    views: [new Float32Array(buffer, 4, 2), new Uint8Array(buffer, 1, 3), new DataView(buffer)],
    cycle: [] as unknown[],
  };
  input.cycle.push(input);
  const seeds = [-0, NaN, "", "7", 7, 7, 0.1];
  const results = await run<[unknown, typeof input]>({ seeds, input });
  deepStrictEqual(results, await runSeeds({ module: MODULE, seeds, input, workers: 1 }));
  const [floats, bytes] = results[0][1].views;
  assert(floats.buffer === bytes.buffer && floats.byteOffset === 4);
  assertEquals((await run<Uint8Array>({ seeds: ["large"] }))[0].at(39_999_999), 7);

  const failing = ["throws", "throwsText", "uncloneable", "exits", "uncaught"]
    .map((seed) => ({ seeds: [...range(50), seed, 1] }));
  for (const options of [...failing, { seeds: [1], input: () => {} }]) {
    const local = await assertRejects(() => runSeeds({ module: MODULE, workers: 1, ...options }));
    const remote = await assertRejects(() => run(options), Error, "Cannot play seed");
    assertEquals(String(remote), String(local));
    assertEquals(await batchKeys(), []);
  }
  const { cause } = await assertRejects(() => run({ seeds: ["throws"] }), Error);
  assertStringIncludes((cause as Error).stack!, "seeds.ts");
  await assertRejects(() => run({ seeds: [1, "shared"] }), Error, '"shared": its result cannot be');
  assertEquals(await run({ seeds: [1], input: "again" }), [[1, "again"]]);
});

testOnCluster("a game gives the same digests on two workers", async ({ cluster, run, redis }) => {
  const module = new URL("play_seed.ts", EXAMPLE);
  const path = "examples/tower_defense/play_seed.ts";
  const workers = await Promise.all([cluster.startWorker(module), cluster.startWorker(path)]);
  assertEquals(workers[0].output, workers[1].output);
  const options = { module, seeds: range(6), input: shippedLevel("gauntlet") };
  assertEquals(await run(options), await runSeeds({ ...options, workers: 1 }));
  assertEquals(await Promise.all([workers[0].kill("SIGINT"), workers[1].kill("SIGTERM")]), [0, 0]);
  assertEquals(await redis.keys("*"), []);
});

testOnCluster("two callers at once, one with 100,000 seeds", async (fixture) => {
  const { cluster, run, redis, batchKeys } = fixture;
  await Promise.all([cluster.startWorker(MODULE), cluster.startWorker(MODULE)]);
  const keyCounts: Promise<number>[] = [];
  const [many, few] = await Promise.all([
    run({
      seeds: range(100_000),
      input: "many",
      onProgress: ({ done }) => done % 1000 === 1 && keyCounts.push(redis.dbsize()),
    }),
    run({ seeds: range(300), input: "few" }),
  ]);
  assertEquals(many, range(100_000).map((seed) => [seed, "many"]));
  assertEquals(few, range(300).map((seed) => [seed, "few"]));
  assert(Math.max(...await Promise.all(keyCounts)) < 40);
  assertEquals(await batchKeys(), []);
});

testOnCluster("explore finds and shrinks the same failures", async ({ cluster, batchKeys }) => {
  const module = new URL("../explore/planted_game.ts", import.meta.url);
  await Promise.all([cluster.startWorker(module), cluster.startWorker(module)]);
  const options = { module, seeds: 8, input: ["stale entity", "duplicated gem"], shrinkRuns: 30 };
  const failure = await explore({ ...options, runner: bullmq({ url: cluster.url }) });
  assert(failure?.isRepeatable);
  assertEquals(failure, await explore({ ...options, workers: 1 }));
  assertEquals(await batchKeys(), []);
});
