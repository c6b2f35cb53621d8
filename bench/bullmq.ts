/**
 * Seeds of the tower defense through BullMQ on two worker processes, against two local workers. It
 * needs `valkey-server` or `redis-server`, which it starts on loopback.
 *
 * Each round has new worker processes, so both sides pay for warming the game's code. Their start is
 * not timed. The caller's version check and connection are, and so is the start of local threads.
 *
 * @module
 */
import { type BatchOptions, runSeeds } from "@basalt/core/batch";
import { bullmq } from "@basalt/core/batch/bullmq";
import { deepStrictEqual } from "node:assert";
import { parseLevel } from "../examples/tower_defense/parse_level.ts";
import { Cluster, REDIS } from "../tests/batch/cluster.ts";
import { BULLMQ_TARGET } from "./targets.ts";

const SEEDS = 60;
const ROUNDS = 3;

const module = new URL("../examples/tower_defense/play_seed.ts", import.meta.url);
const input = parseLevel(Deno.readFileSync(new URL("levels/meadow.json", module)));
const seeds = Array.from({ length: SEEDS }, (_, seed) => seed);

async function measure(options: Partial<BatchOptions<unknown>>) {
  const start = performance.now();
  const results = await runSeeds({ module, seeds, input, ...options });
  return { results, rate: SEEDS * 1000 / (performance.now() - start) };
}

async function runRound(): Promise<[queued: number, local: number]> {
  const local = await measure({ workers: 2 });
  await using cluster = await Cluster.start();
  await Promise.all([cluster.startWorker(module), cluster.startWorker(module)]);
  const queued = await measure({ runner: bullmq({ url: cluster.url }) });
  deepStrictEqual(queued.results, local.results);
  return [queued.rate, local.rate];
}

if (REDIS.isMet) {
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) rounds.push(await runRound());
  const [queued, local] = [0, 1].map((side) => Math.max(...rounds.map((round) => round[side])));
  console.log(
    `seeds a second on two workers: ${queued.toFixed(1)} through BullMQ, ${local.toFixed(1)} ` +
      `locally, ratio ${(queued / local).toFixed(2)} (target: at least ${BULLMQ_TARGET})`,
  );
} else {
  console.log(`seeds through BullMQ: not measured, because it needs ${REDIS.name}`);
}
