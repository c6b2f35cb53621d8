import { loopOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * The runs of the schedules after `update`: one in each frame, and one in each `game.present()`.
 *
 * @internal
 */
export interface PresentationRuns {
  /** How many have begun. */
  readonly count: number;
  /** Whether one is under way. */
  readonly isRunning: boolean;
}

/**
 * For a feature that collects something to draw, and must drop what an earlier run added.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { presentationOf } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * game.step();
 * game.present();
 * assertEquals(presentationOf(game.world).count, 2);
 * ```
 *
 * @internal
 */
export function presentationOf(world: World): PresentationRuns {
  return loopOf(world).presentation;
}
