import { type Entity, type Tag, tag, type World } from "@basalt/core";
import { refuse } from "@basalt/core/support";

/**
 * Promises that an entity's `Transform` stays as it is, so that its `WorldTransform` costs nothing
 * from step to step. It still follows its parent. After changing it, call {@linkcode markMoved}.
 */
export const Static: Tag = /* @__PURE__ */ tag("Static");

/** Has the next pass compose a `Static` entity. A tag, so that snapshots hold it. */
export const Moved: Tag = /* @__PURE__ */ tag("scene.Moved");

/**
 * Says that a `Static` entity's `Transform` was written, added or removed, so that the next pass
 * brings its `WorldTransform` up to date. Other entities need no such call, and take no harm.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installTransforms, markMoved, Static, Transform, WorldTransform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installTransforms()] });
 * const { world } = game, wall = world.spawn([Transform(), WorldTransform, Static]);
 * game.step();
 * world.get(wall, Transform).x = 4;
 * markMoved(world, wall);
 * game.step();
 * assertEquals(world.get(wall, WorldTransform).worldX, 4);
 * ```
 */
export function markMoved(world: World, entity: Entity): void {
  if (!Number.isSafeInteger(entity)) refuse("mark as moved", "entity", "an entity", entity);
  world.add(entity, Moved);
}
