import { loopOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * Whether past steps are being run again, by a client that corrects its prediction or by the
 * timeline. A function that rules call to show something should then do nothing, because it was shown the first time. Rules must
 * not depend on it.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { isRerunning } from "@basalt/core/support";
 * import { assertFalse } from "@std/assert";
 *
 * using game = Game.boot();
 * assertFalse(isRerunning(game.world));
 * ```
 */
export function isRerunning(world: World): boolean {
  return loopOf(world).isRerunning;
}
