import type { Divergence } from "../replay/replay.ts";

/**
 * What `game.openTimeline` throws for a recording that diverges.
 *
 * ```ts
 * import { DivergenceError, type Game, type Timeline } from "@basalt/core";
 *
 * function openAnyway(game: Game, bytes: Uint8Array): Timeline {
 *   try {
 *     return game.openTimeline(bytes);
 *   } catch (error) {
 *     if (!(error instanceof DivergenceError)) throw error;
 *     console.warn(`The rules differ by tick ${error.divergence.tick}`);
 *     return game.openTimeline(bytes, { check: false });
 *   }
 * }
 * ```
 */
export class DivergenceError extends Error {
  /** Where the replay first differed from the recording. */
  readonly divergence: Divergence;

  /** Makes the error for a divergence. */
  constructor(divergence: Divergence) {
    super(`Cannot open the timeline: ${divergence.message}`);
    this.divergence = divergence;
  }
}
