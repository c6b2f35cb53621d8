/**
 * Prints what streaming an endless world costs: the main thread's time to fill a view with and without
 * workers, and a tick, a save and memory after a long walk. Run it with `--v8-flags=--expose-gc`.
 * The argument "fill" or "walk" picks one part.
 *
 * @module
 */
import process from "node:process";
import { endlessWorld, Explorer } from "./explorer.ts";
import { STREAMING_TARGETS } from "./targets.ts";

const FRAME_MS = 1000 / 60;
/** Walking only generates what is in view, so a short view keeps the walk to a minute. */
const WALKING = { viewDistance: 64, budget: Infinity };

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function report(work: keyof typeof STREAMING_TARGETS, ours: number, base: number, unit: string) {
  const target = STREAMING_TARGETS[work];
  const amounts = `${ours.toPrecision(3)} against ${base.toPrecision(3)} ${unit}`;
  const verdict = `at most ${target}x ${ours / base <= target ? "met" : "MISSED"}`;
  console.log(
    work.padEnd(40) + amounts.padEnd(36) + `${(ours / base).toFixed(2)}x`.padEnd(26) + verdict,
  );
}

/** This thread's processor time, which includes receiving messages between frames. */
function busyMilliseconds(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Starting the workers counts, but the wait for them to load is spent without frames. */
async function fillView(count: number): Promise<number> {
  const loading: Promise<unknown>[] = [];
  function start(): Worker {
    const worker = new Worker(new URL("./chunk_worker.ts", import.meta.url), { type: "module" });
    loading.push(new Promise((resolve) => worker.addEventListener("message", resolve)));
    return worker;
  }
  const before = busyMilliseconds();
  using explorer = new Explorer(endlessWorld, 0, { viewDistance: 160, workers: { count, start } });
  await Promise.all(loading);
  do {
    explorer.game.present();
    await sleep(FRAME_MS);
  } while (explorer.waiting > 0);
  return busyMilliseconds() - before;
}

async function reportFilling(): Promise<void> {
  const withWorkers = [];
  const without = [];
  for (let round = 0; round < 3; round++) {
    without.push(await fillView(0));
    withWorkers.push(await fillView(2));
  }
  report(
    "fill 160 m, 2 workers against none",
    Math.min(...withWorkers),
    Math.min(...without),
    "ms",
  );
}

async function megabytesInUse(): Promise<number> {
  // Array buffers are freed in the background, after the collection that finds them dead.
  for (let round = 0; round < 3; round++) {
    (globalThis as unknown as { gc(): void }).gc();
    await sleep(50);
  }
  const { heapUsed, external } = Deno.memoryUsage();
  return (heapUsed + external) / 1e6;
}

/** The least time that each game takes for some work, in microseconds. They take turns. */
function leastTimes(explorers: Explorer[], work: (explorer: Explorer) => void): number[] {
  const least = explorers.map(() => Infinity);
  for (let round = 0; round < 200; round++) {
    explorers.forEach((explorer, index) => {
      const start = performance.now();
      for (let repeat = 0; repeat < 10; repeat++) work(explorer);
      least[index] = Math.min(least[index], 100 * (performance.now() - start));
    });
  }
  return least;
}

/** Terrain varies, so the short walk and the new game are where the long walk ends. */
async function reportWalking(): Promise<void> {
  const empty = await megabytesInUse();
  const short = await megabytesAfterShortWalk() - empty;
  using walked = new Explorer(endlessWorld, 0, WALKING);
  walked.travel(10_000);
  report("memory after 10 km against 1 km", await megabytesInUse() - empty, short, "MB");

  using fresh = new Explorer(endlessWorld, 10_000, WALKING);
  const [tick, freshTick] = leastTimes([walked, fresh], ({ game }) => game.step());
  report("a tick after 10 km against the start", tick, freshTick, "µs");
  const [save, freshSave] = leastTimes([walked, fresh], ({ game }) => game.save());
  report("a save after 10 km against the start", save, freshSave, "µs");
}

async function megabytesAfterShortWalk(): Promise<number> {
  using explorer = new Explorer(endlessWorld, 9000, WALKING);
  explorer.travel(1000);
  return await megabytesInUse();
}

if (Deno.args[0] !== "walk") await reportFilling();
if (Deno.args[0] !== "fill") await reportWalking();
