import { type Feature, Phases, Schedules, type Tag, tag, type World } from "@basalt/core";
import { VoxelsChanged, VoxelWorld } from "@basalt/voxel";
import { PhysicsStep } from "../install_physics.ts";
import { Physics, spaceOf } from "../physics.ts";
import { type LooseSet, pendingGround } from "../query/loose.ts";
import { Ground } from "../space/ground.ts";
import { liftBuried } from "./lift_buried.ts";
import {
  checkCollisionOptions,
  GroundBuilder,
  type VoxelCollisionOptions,
} from "./ground_builder.ts";

/** Marks the entity that hits and events name for any block of the game's voxel world. */
export const VoxelGround: Tag = tag("physics.VoxelGround");

/** Which blocks and which space the colliders were last checked against. */
class Followed {
  static readonly transient = true;
  builder: GroundBuilder | undefined;
}

/**
 * Makes the feature that keeps colliders for the blocks of `installVoxels`, in the world of `installPhysics`.
 * Queries see an edit at once, and bodies in the next physics step.
 */
export function installVoxelCollision(options: VoxelCollisionOptions = {}): Feature {
  const action = "install voxel collision", checked = checkCollisionOptions(action, options);

  /** Also has queries allow for the edits that no event has told of yet. */
  function builderIn(world: World): GroundBuilder {
    const ground = world.query(VoxelGround).first() ?? world.spawn([VoxelGround, Ground]),
      space = spaceOf(action, world.resource(Physics));
    const builder = new GroundBuilder(space, ground, world.resource(VoxelWorld), checked);
    const pending = pendingGround.get(space) ?? new Map();
    pendingGround.set(
      space,
      pending.set(
        ground,
        (into: LooseSet) => builder.standIn(builder.blocks.changedChunks(), into),
      ),
    );
    return builder;
  }

  function followVoxels(world: World): void {
    const followed = world.resource(Followed),
      { builder } = followed,
      changes = world.events(VoxelsChanged);
    if (builder?.blocks === world.resource(VoxelWorld) && world.isAlive(builder.ground)) {
      for (const { chunks } of changes) builder.refresh(chunks);
    } else (followed.builder = builderIn(world)).refreshAll();
    if (changes.length > 0) liftBuried(world, checked.layers ?? 1);
  }

  function addGround(world: World): void {
    if (!world.hasResource(Physics) || !world.hasResource(VoxelWorld)) {
      throw new Error(
        `Cannot ${action}: it needs installVoxels and installPhysics among the features`,
      );
    }
    (world.resource(Followed).builder = builderIn(world)).refreshAll();
  }

  return (game) => {
    if (game.world.hasResource(Followed)) throw new Error(`Cannot ${action} twice`);
    game.world.insert(new Followed());
    game.addSystem(Schedules.startup, addGround, { name: "addVoxelGround" })
      .addSystem(Phases.physics, followVoxels, { name: "followVoxels", before: PhysicsStep })
      .onRestore((world) => {
        // The next step checks every chunk, which changes only those that its event would have.
        world.resource(Followed).builder = undefined;
        if (world.query(VoxelGround).count() > 0) builderIn(world);
      });
  };
}
