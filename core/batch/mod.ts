/**
 * Plays many seeds of a game on Deno workers, for balancing and for finding rare bugs.
 *
 * ```ts
 * import { runSeeds } from "@basalt/core/batch";
 * import { assertEquals } from "@std/assert";
 *
 * // Usually a file: new URL("./play_seed.ts", import.meta.url).
 * const module = "data:text/javascript,export default (seed) => seed * seed";
 * assertEquals(await runSeeds({ module, seeds: [1, 2, 3] }), [1, 4, 9]);
 * ```
 *
 * @module
 */
export { runSeeds } from "./run_seeds.ts";
export type { BatchOptions, BatchProgress } from "./run_jobs.ts";
export type { Runner } from "./runner.ts";
export type { PlaySeed } from "./play_seed.ts";
