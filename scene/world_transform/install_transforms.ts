import { type Entity, type Feature, NO_ROW, Phases, rowOf, type World } from "@basalt/core";
import { oncePerGame, useKernels } from "@basalt/core/support";
import { addTransientSystem, ComposeTransients } from "../support/frame_order.ts";
import { Transform } from "../transform/transform.ts";
import { StaticAnchors, TransientAnchors } from "./anchors.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";
import { newPose } from "./pose.ts";
import { writeWorld } from "./pose_columns.ts";
import { currentPose } from "./current_pose.ts";
import { Moved, Static } from "./static.ts";
import { TransformCache } from "./transform_cache.ts";
import { TransformPass } from "./transform_pass.ts";
import { WorldTransform } from "./world_transform.ts";

/**
 * Makes the feature that keeps `WorldTransform` up to date: when it is added, at the end of each
 * fixed step, and for transient entities after `update` in each frame. Listing it twice is harmless.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installTransforms, Transform, WorldTransform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installTransforms()] });
 * const { world } = game, train = world.spawn([Transform()]);
 * const rider = world.spawn([Transform({ x: 1 }), WorldTransform], { parent: train });
 * world.get(train, Transform).x = 20;
 * game.step();
 * assertEquals(world.get(rider, WorldTransform).worldX, 21);
 * ```
 */
export function installTransforms(): Feature {
  return transforms;
}

const transforms: Feature = /* @__PURE__ */ oncePerGame((game) => {
  useKernels(game.world, KERNEL_WASM, [Transform, WorldTransform]);
  game.world.insert(new TransformCache(game.world));
  game.world.insert(new StaticAnchors());
  game.world.insert(new TransientAnchors());
  // Transform itself has no observer, since that would slow nearly every spawn.
  game.register({ "scene.StaticAnchors": StaticAnchors })
    .onRestore((world) => world.resource(TransformCache).invalidate())
    .observe(WorldTransform, { onAdd: placeAtOnce, onRemove: markStaticChildren })
    .observe(Static, { onAdd: markIfStatic })
    .onReparent(composeInNextPass)
    .addSystem(Phases.transforms, composeTransforms);
  addTransientSystem(game, ComposeTransients, composeTransientTransforms);
});

function composeTransforms(world: World): void {
  const cache = world.resource(TransformCache).ofSimulation;
  new TransformPass(world, false, cache, world.resource(StaticAnchors).poses).run();
}

function composeTransientTransforms(world: World): void {
  const cache = world.resource(TransformCache).ofTransients;
  new TransformPass(world, true, cache, world.resource(TransientAnchors).poses).run();
}

const spawnPose = /* @__PURE__ */ newPose();

function placeAtOnce(world: World, entity: Entity): void {
  currentPose(world, entity, spawnPose);
  writeWorld(world.columns(WorldTransform), rowOf(entity), spawnPose);
  // An ancestor may yet move back to where the last pass saw it, and the next would see no change.
  composeInNextPass(world, entity);
  markStaticChildren(world, entity);
}

function composeInNextPass(world: World, entity: Entity): void {
  world.resource(TransformCache).forget(rowOf(entity));
  markIfStatic(world, entity);
}

function markIfStatic(world: World, entity: Entity): void {
  if (world.has(entity, Static) && world.has(entity, WorldTransform)) world.add(entity, Moved);
}

/** A parent that gains or loses its `WorldTransform` loses the record of where it last was. */
function markStaticChildren(world: World, parent: Entity): void {
  const { hierarchy } = world;
  let child = hierarchy.firstChildRow(rowOf(parent));
  for (; child !== NO_ROW; child = hierarchy.nextSiblingRow(child)) {
    markIfStatic(world, world.entityAt(child));
  }
}
