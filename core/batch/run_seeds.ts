import { checkOptions, checkWhole, messageOf, show } from "../errors/checks.ts";
import { type Job, playSeed, type Reply } from "./play_seed.ts";
// Deno caches and vendors only what is imported, and a Worker's URL does not count.
import "./worker.ts";

/** One more seed has been played. */
export interface BatchProgress<Result> {
  /** How many have been played. */
  readonly done: number;
  /** How many there are. */
  readonly total: number;
  /** The one that has just finished. They finish in any order. */
  readonly seed: number | string;
  /** What it gave. */
  readonly result: Result;
}

/** Options for {@linkcode runSeeds}. */
export interface BatchOptions<Result> {
  /** The full URL of a module whose default export plays one seed and returns the result. */
  readonly module: URL | string;
  /** The seeds to play. */
  readonly seeds: readonly (number | string)[];
  /** Each play gets a copy of this beside its seed: a level, say. */
  readonly input?: unknown;
  /** How many workers to start. By default one for each core. With 0, it plays on this thread. */
  readonly workers?: number;
  /** Runs as each seed finishes. */
  readonly onProgress?: (progress: BatchProgress<Result>) => void;
  /** Stops the batch, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/**
 * Plays each seed, and gives the results in the order of the seeds, however many workers there are.
 * If one throws, the batch stops and rejects with an error that names the seed. Workers need
 * permission to read the module and what it imports.
 */
export async function runSeeds<Result = unknown>(options: BatchOptions<Result>): Promise<Result[]> {
  const action = "run seeds";
  checkOptions(action, options, ["module", "seeds", "input", "workers", "onProgress", "signal"]);
  const { seeds, input, workers = navigator.hardwareConcurrency, onProgress, signal } = options;
  const module = String(options.module);
  checkWhole(action, "workers", workers);
  if (!URL.canParse(module)) {
    throw new TypeError(
      `Cannot ${action}: module must be a full URL, such as new URL("./play.ts", import.meta.url), but is ${
        show(module)
      }`,
    );
  }
  if (!Array.isArray(seeds)) {
    throw new TypeError(`Cannot ${action}: seeds must be a list, but is ${show(seeds)}`);
  }
  signal?.throwIfAborted();

  const results = new Array<Result>(seeds.length);
  const stopped = Promise.withResolvers<never>();
  const abort = (): void => stopped.reject(signal!.reason);
  let next = 0;
  let done = 0;
  let isOver = false;
  async function drain(player: Player): Promise<void> {
    while (next < seeds.length && !isOver) {
      const index = next++;
      const seed = seeds[index];
      const result = results[index] = await player.play({ module, seed, input }).catch((cause) => {
        throw new Error(`Cannot play seed ${show(seed)}: ${messageOf(cause)}`, { cause });
      }) as Result;
      if (!isOver) onProgress?.({ done: ++done, total: seeds.length, seed, result });
    }
  }

  const players = workers === 0
    ? [THIS_THREAD]
    : Array.from({ length: Math.min(workers, seeds.length) }, startWorker);
  signal?.addEventListener("abort", abort);
  try {
    await Promise.race([stopped.promise, Promise.all(players.map(drain))]);
    return results;
  } finally {
    isOver = true;
    signal?.removeEventListener("abort", abort);
    for (const player of players) player.stop();
  }
}

interface Player {
  play(job: Job): Promise<unknown>;
  stop(): void;
}

/** It copies as a worker would, and yields between seeds so that an abort can arrive. */
const THIS_THREAD: Player = {
  async play(job) {
    const result = structuredClone(await playSeed(structuredClone(job)));
    await new Promise((resolve) => setTimeout(resolve));
    return result;
  },
  stop() {},
};

function startWorker(): Player {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return {
    play: (job) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<Reply>) =>
          "error" in data ? reject(data.error) : resolve(data.result);
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error(event.message));
        };
        worker.postMessage(job);
      }),
    stop: () => worker.terminate(),
  };
}
