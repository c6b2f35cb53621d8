import type { Class, ComponentType } from "../ecs/component/component.ts";
import { ecsOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * The types of the world's components or resources that are not transient, by the names that
 * `inspect` gives them. A tool keeps the name, because a restart or a code edit may replace the type.
 *
 * ```ts
 * import { Game, Name } from "@basalt/core";
 * import { stateTypesOf } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * assertEquals(stateTypesOf(game.world, "components").get("Name"), Name);
 * ```
 *
 * @internal
 */
export function stateTypesOf(
  world: World,
  kind: "components" | "resources",
): Map<string, ComponentType> {
  const { stores, registry, resources } = ecsOf(world);
  if (kind === "resources") {
    const types = [...resources.byType.keys()].filter((type) => !registry.isTransient(type));
    return new Map(types.map((type) => [registry.nameOf(type as Class), type as Class]));
  }
  // Using the type of a store that a restore guessed would hide that store from the game's own type.
  const used = stores.all.filter((store) => !store.transient && stores.isConfirmed(store));
  return new Map(used.map((store) => [stores.nameOf(store), store.type]));
}
