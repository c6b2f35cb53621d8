import { type GameBuilder, Schedules, type World } from "@basalt/core";
import { SceneSync } from "@basalt/render";

/**
 * Adds systems that pose what is drawn from the state and the window alone. They run just before the
 * scene is filled, so that `game.present()` runs them too: after a load, say, or for a screenshot.
 */
export function addPoses(game: GameBuilder, ...systems: ((world: World) => void)[]): void {
  for (const system of systems) game.addSystem(Schedules.renderSync, system, { before: SceneSync });
}
