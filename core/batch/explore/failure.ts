import type { RunSize } from "./explore_seed.ts";
import type { FailureKind } from "./finding.ts";

/** A bug that `explore` found. */
export interface ExploreFailure {
  /** Which check found it. */
  readonly kind: FailureKind;
  /** The message of the error that a replay of `recording` throws. */
  readonly message: string;
  /** The stack frames of the game's code that threw, or "" if none did. */
  readonly stack: string;
  /** Every seed that met it, in the order given. */
  readonly seeds: readonly (number | string)[];
  /** The seed that met it soonest, which is the one that was shrunk. */
  readonly seed: number | string;
  /** For a desync, the tick at which to save and load. */
  readonly saveAt: number | undefined;
  /** The shrunk run, for the `replay` of a game from `bootWithChecks`. */
  readonly recording: Uint8Array;
  /** The size of that seed's run, up to the failure. */
  readonly original: RunSize;
  /** The size of `recording`. */
  readonly shrunk: RunSize;
  /** Whether a replay of `recording` did fail in this way. If not, the game is not deterministic. */
  readonly isRepeatable: boolean;
  /** The source of a `Deno.test` that fails until the bug is fixed, for a file beside the module. */
  readonly test: string;
  /** The message, the stack, the seeds, the failing tick, the inputs and the test, for printing. */
  readonly report: string;
  /** The other distinct failures. Only the first failure has any. */
  readonly others: readonly ExploreFailure[];
}
