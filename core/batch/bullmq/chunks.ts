/** Divides a batch's seeds into jobs that are long enough to hide the cost of the queue. */
import type { JobReply } from "./messages.ts";

const TARGET_MILLISECONDS = 200;
const TARGET_BYTES = 1_000_000;
const MAX_SEEDS = 1000;

/** Consecutive seeds of a batch, by index. */
export interface Chunk {
  readonly start: number;
  readonly count: number;
  /** How many workers have died with these seeds. */
  readonly crashes: number;
}

/** The seeds that are in no job yet. */
export class Chunks {
  /** The last is sent first. */
  readonly #unsent: Chunk[];
  #unsentSeeds: number;
  #size = 1;

  constructor(total: number) {
    this.#unsent = [{ start: 0, count: total, crashes: 0 }];
    this.#unsentSeeds = total;
  }

  /** The seeds for the next job. Jobs shrink towards the end, so that all threads finish together. */
  take(threads: number): Chunk | undefined {
    const range = this.#unsent.pop();
    if (!range) return undefined;
    const share = Math.ceil(this.#unsentSeeds / (4 * Math.max(threads, 1)));
    // After a crash each seed is sent alone, to find the one that caused it.
    const count = range.crashes > 0 ? 1 : Math.min(range.count, this.#size, share);
    this.#keepRest(range, count);
    this.#unsentSeeds -= count;
    return { ...range, count };
  }

  /** Takes back the seeds that a job did not play, and learns the cost of a seed from the others. */
  settle(chunk: Chunk, { results, milliseconds, crashes }: JobReply, bytes: number): void {
    const played = results.length;
    this.#keepRest({ ...chunk, crashes }, played);
    this.#unsentSeeds += chunk.count - played;
    if (played === 0) return;
    const scale = Math.min(TARGET_MILLISECONDS / milliseconds, TARGET_BYTES / bytes, 4);
    this.#size = Math.min(Math.max(Math.floor(played * scale), 1), MAX_SEEDS);
  }

  #keepRest({ start, count, crashes }: Chunk, used: number): void {
    if (used < count) this.#unsent.push({ start: start + used, count: count - used, crashes });
  }
}
