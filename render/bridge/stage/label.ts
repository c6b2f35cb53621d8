import type { Entity, World } from "@basalt/core";

/** An entity as errors name it. */
export function labelOf(world: World, entity: Entity): string {
  return world.describe(entity).split("\n", 1)[0];
}
