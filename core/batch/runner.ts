import type { Task } from "./play_seed.ts";

/** A list of seeds to play, as a {@linkcode Runner} receives it. */
export interface Batch {
  /** The full URL of the module. */
  readonly module: string;
  /** What to do with the module for each seed. */
  readonly task: Task;
  /** The seeds. There is at least one. */
  readonly seeds: readonly (number | string)[];
  /** Data that each run receives a copy of. */
  readonly input: unknown;
  /** Aborted when the batch is cancelled or has failed. The runner then cleans up and returns. */
  readonly signal: AbortSignal;
  /** Reports the result of the seed at `index`. A second report for one index is ignored. */
  finish(index: number, result: unknown): void;
  /** Reports that the seed at `index` threw, which stops the batch. */
  fail(index: number, cause: unknown): void;
}

/**
 * Where the seeds of a batch run. `bullmq()` from `@basalt/core/batch/bullmq` makes one that spreads
 * them over many machines. A runner can be used for any number of batches, also at once.
 */
export interface Runner {
  /**
   * Plays a batch, and resolves once it has cleaned up. Only Basalt calls this.
   *
   * @internal
   */
  run(batch: Batch): Promise<void>;
}
