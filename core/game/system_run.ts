import { loopOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * A number that identifies the current run of a system, or 0 if the caller is the host, an observer
 * or a hook. While it stays the same, no structural change has applied and no other system has run,
 * so a feature can cache what it derives from the world for that long. It changes when the system
 * runs a schedule. It is not state, so only compare it with an earlier one.
 *
 * ```ts
 * import { Game, type GameBuilder, Schedules } from "@basalt/core";
 * import { systemRunOf } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * const runs = new Set<number>();
 * function install(game: GameBuilder): void {
 *   game.addSystem(Schedules.update, (world) => runs.add(systemRunOf(world)));
 * }
 * using game = Game.boot({ features: [install] });
 * game.step(3);
 * assertEquals([runs.size, systemRunOf(game.world)], [3, 0]);
 * ```
 *
 * @internal
 */
export function systemRunOf(world: World): number {
  return loopOf(world).scheduler.runId;
}
