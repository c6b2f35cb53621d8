import type { ComponentType } from "../ecs/component/component.ts";
import { refuse } from "../errors/checks.ts";
import { addEditHook, type EditHook } from "../history/timeline/edit_hooks.ts";
import { ecsOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * Lets a feature follow or refuse the timeline's edits of a component. A feature needs it if it copies
 * the component into other state, as physics does. Call it while the feature is installed.
 *
 * ```ts
 * import { columns, Game, type GameBuilder } from "@basalt/core";
 * import { onEdit } from "@basalt/core/support";
 * import { assertThrows } from "@std/assert";
 *
 * const Maze = columns("Maze", { size: "u8" });
 *
 * function installMazes({ world }: GameBuilder): void {
 *   onEdit(world, Maze, () => {
 *     throw new Error("a maze is built only once");
 *   });
 * }
 *
 * using game = Game.boot({ features: [installMazes] });
 * const maze = game.world.spawn([Maze]);
 * assertThrows(() => game.keepHistory().edit(maze, Maze, "size", 9), Error, "built only once");
 * ```
 */
export function onEdit(world: World, type: ComponentType, hook: EditHook): void {
  if (typeof hook !== "function") refuse("add an onEdit hook", "the hook", "a function", hook);
  addEditHook(ecsOf(world), type, hook);
}
