import { checkWhole, messageOf, show } from "../errors/checks.ts";
import { localRunner } from "./local_runner.ts";
import type { Task } from "./play_seed.ts";
import type { Runner } from "./runner.ts";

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
  /** Where the seeds run, such as `bullmq({ url })`. With one, `workers` is not used. */
  readonly runner?: Runner;
  /** Runs as each seed finishes. */
  readonly onProgress?: (progress: BatchProgress<Result>) => void;
  /** Stops the batch, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Runs a task for each seed, and returns the results in the order of the seeds. */
export async function runJobs<Result = unknown>(
  options: BatchOptions<Result> & { readonly task: Task },
): Promise<Result[]> {
  const { task, seeds, input, onProgress, signal } = options;
  const module = String(options.module);
  const action = task === "play" ? "run seeds" : "explore";
  const runner = chooseRunner(action, options);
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
  if (seeds.length === 0) return [];

  const results = new Array<Result>(seeds.length);
  const isDone = new Uint8Array(seeds.length);
  const stop = new AbortController();
  let failure: { readonly reason: unknown } | undefined;
  let done = 0;
  function stopWith(reason: unknown): void {
    failure ??= { reason };
    stop.abort();
  }
  function finish(index: number, value: unknown): void {
    if (failure || isDone[index]) return;
    isDone[index] = 1;
    done++;
    const result = results[index] = value as Result;
    try {
      onProgress?.({ done, total: seeds.length, seed: seeds[index], result });
    } catch (error) {
      stopWith(error);
    }
  }
  function fail(index: number, cause: unknown): void {
    stopWith(new Error(`Cannot play seed ${show(seeds[index])}: ${messageOf(cause)}`, { cause }));
  }

  const abort = (): void => stopWith(signal!.reason);
  signal?.addEventListener("abort", abort);
  try {
    await runner.run({ module, task, seeds, input, signal: stop.signal, finish, fail });
  } catch (error) {
    stopWith(error);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
  if (failure) throw failure.reason;
  return results;
}

function chooseRunner(
  action: string,
  { runner, workers = navigator.hardwareConcurrency }: { runner?: Runner; workers?: number },
): Runner {
  checkWhole(action, "workers", workers);
  if (runner === undefined) return localRunner(workers);
  if (typeof runner?.run === "function") return runner;
  // A string here is probably a server's URL, which may hold a password.
  const found = typeof runner === "string" ? "a string" : show(runner);
  throw new TypeError(`Cannot ${action}: runner must be made by bullmq({ url }), but is ${found}`);
}
