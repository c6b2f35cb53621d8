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
export { bootWithChecks, type CheckedGameOptions } from "./explore/boot_with_checks.ts";
export { type Checks, installChecks, type Invariant } from "./explore/checks.ts";
export { explore, type ExploreOptions, type ExploreProgress } from "./explore/explore.ts";
export type { EventMaker, ExploreModule, PlayerControls } from "./explore/explore_module.ts";
export {
  type ReplayedFailure,
  replayFailure,
  type ReplayFailureOptions,
} from "./explore/replay_failure.ts";
export type { RunSize } from "./explore/explore_seed.ts";
export type { ExploreFailure } from "./explore/failure.ts";
export type { FailureKind } from "./explore/finding.ts";
