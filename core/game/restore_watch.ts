/**
 * The timeline restores a game more often than the game moves. These let presentation ignore the
 * restores that nobody sees.
 *
 * @module
 */
import { historyOf, loopOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * Why an `onRestore` hook is running.
 *
 * - `"jump"`: the game is now at another moment, as after a load, a rewind or a seek.
 * - `"rerun"`: the timeline is visiting the past. A jump or a return follows before any frame.
 * - `"return"`: a query such as `lastChange` has put the present back. Class components and
 *   resources are new objects, and entities that were missing in the past have lost their
 *   transient components and children.
 *
 * @internal
 */
export type RestoreKind = "jump" | "rerun" | "return";

/**
 * Makes a function for one `onRestore` hook to call each time that it runs.
 *
 * ```ts
 * import { Game, type GameBuilder } from "@basalt/core";
 * import { watchRestores } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * let jumps = 0;
 * function countJumps(game: GameBuilder): void {
 *   const kindOfRestore = watchRestores(game.world);
 *   game.onRestore(() => kindOfRestore() === "jump" && jumps++);
 * }
 * using game = Game.boot({ features: [countJumps] });
 * const timeline = game.keepHistory();
 * game.step(10);
 * timeline.sample((world) => world.tick);
 * timeline.seek(5);
 * assertEquals(jumps, 1);
 * ```
 *
 * @internal
 */
export function watchRestores(world: World): () => RestoreKind {
  let seenJumps = historyOf(world).jumps;
  return () => {
    if (loopOf(world).isRerunning) return "rerun";
    const { jumps } = historyOf(world);
    const hasJumped = jumps !== seenJumps;
    seenJumps = jumps;
    return hasJumped ? "jump" : "return";
  };
}

/**
 * Runs a job between frames with `isRerunning` true, so that it plays no sound and starts no burst.
 * Use it to rebuild presentation that was shown once already.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { isRerunning, runAsRerun } from "@basalt/core/support";
 * import { assert } from "@std/assert";
 *
 * using game = Game.boot();
 * runAsRerun(game.world, () => assert(isRerunning(game.world)));
 * ```
 *
 * @internal
 */
export function runAsRerun(world: World, job: () => void): void {
  const loop = loopOf(world);
  if (loop.isRerunning) job();
  else loop.rerunFrames(false, job);
}
