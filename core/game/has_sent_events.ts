import { ecsOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * Whether the host has sent an event that no step has delivered yet.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { hasSentEvents } from "@basalt/core/support";
 * import { assert } from "@std/assert";
 *
 * class Buy {}
 * using game = Game.boot();
 * game.send(new Buy());
 * assert(hasSentEvents(game.world));
 * ```
 *
 * @internal
 */
export function hasSentEvents(world: World): boolean {
  return ecsOf(world).events.inbox.length > 0;
}
