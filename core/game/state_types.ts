import type { Class, ComponentType } from "../ecs/component/component.ts";
import { type Entity, isTransient, rowOf } from "../ecs/entity/entity.ts";
import { ecsOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * The types that are part of the simulation's state, by the names that `inspect` gives them: those
 * of an entity's components, or without an entity those of the resources. Transient ones are left
 * out. A tool passes them to a timeline.
 *
 * ```ts
 * import { Game, Name } from "@basalt/core";
 * import { stateTypesOf } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot();
 * const ada = game.world.spawn([new Name("Ada")]);
 * assertEquals(stateTypesOf(game.world, ada).get("Name"), Name);
 * ```
 */
export function stateTypesOf(world: World, entity?: Entity): Map<string, ComponentType> {
  const { stores, labels, registry, resources } = ecsOf(world);
  if (entity === undefined) {
    const types = [...resources.byType.keys()].filter((type) => !registry.isTransient(type));
    return new Map(types.map((type) => [registry.nameOf(type as Class), type as Class]));
  }
  if (labels.whyAbsent(entity) || isTransient(entity)) return new Map();
  const held = stores.all.filter((store) => !store.transient && store.members.has(rowOf(entity)));
  return new Map(held.map((store) => [stores.nameOf(store), store.type]));
}
