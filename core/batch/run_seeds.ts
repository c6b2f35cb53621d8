import { checkOptions, checkWhole, messageOf, show } from "../errors/checks.ts";
import { type Job, playSeed, type Reply } from "./play_seed.ts";
// Deno caches and vendors only what is imported, and a Worker's URL does not count.
import "./worker.ts";

/** The progress of a batch, reported each time a seed finishes. */
export interface BatchProgress<Result> {
  /** The number of seeds that have finished. */
  readonly done: number;
  /** The total number of seeds. */
  readonly total: number;
  /** The seed that has just finished. Seeds finish in any order. */
  readonly seed: number | string;
  /** That seed's result. */
  readonly result: Result;
}

/** Options for {@linkcode runSeeds}. */
export interface BatchOptions<Result> {
  /** The full URL of a module whose default export plays one seed and returns the result. */
  readonly module: URL | string;
  /** The seeds to play. */
  readonly seeds: readonly (number | string)[];
  /** Data that each run receives a copy of, along with its seed. For example, a level. */
  readonly input?: unknown;
  /** The number of workers. By default one per core. With 0, seeds run on this thread. */
  readonly workers?: number;
  /** Runs as each seed finishes. */
  readonly onProgress?: (progress: BatchProgress<Result>) => void;
  /** Stops the batch, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/**
 * Plays each seed, and returns the results in the order of the seeds, regardless of the number of
 * workers. If a seed throws, the batch stops and rejects with an error that names the seed. Workers
 * need permission to read the module and its imports.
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
  async function drain(executor: Executor): Promise<void> {
    while (next < seeds.length && !isOver) {
      const index = next++;
      const seed = seeds[index];
      const job = { module, seed, input };
      const result = results[index] = await executor.play(job).catch((cause) => {
        throw new Error(`Cannot play seed ${show(seed)}: ${messageOf(cause)}`, { cause });
      }) as Result;
      if (!isOver) onProgress?.({ done: ++done, total: seeds.length, seed, result });
    }
  }

  const executors = workers === 0
    ? [THIS_THREAD]
    : Array.from({ length: Math.min(workers, seeds.length) }, startWorker);
  signal?.addEventListener("abort", abort);
  try {
    await Promise.race([stopped.promise, Promise.all(executors.map(drain))]);
    return results;
  } finally {
    isOver = true;
    signal?.removeEventListener("abort", abort);
    for (const executor of executors) executor.stop();
  }
}

interface Executor {
  play(job: Job): Promise<unknown>;
  stop(): void;
}

/** Copies data as a worker would, and yields between seeds so that an abort can be handled. */
const THIS_THREAD: Executor = {
  async play(job) {
    const result = structuredClone(await playSeed(structuredClone(job)));
    await new Promise((resolve) => setTimeout(resolve));
    return result;
  },
  stop() {},
};

function startWorker(): Executor {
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
