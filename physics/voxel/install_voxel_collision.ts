import { type Feature, Phases, Schedules, type Tag, tag, type World } from "@basalt/core";
import { oncePerGame } from "@basalt/core/support";
import { claimInFluid, type VoxelMaterials, VoxelsChanged, VoxelWorld } from "@basalt/voxel";
import { RigidBody } from "../body/rigid_body.ts";
import { Character } from "../character/character.ts";
import { PhysicsStep } from "../install_physics.ts";
import { Physics, spaceOf } from "../physics.ts";
import { Ground } from "../space/ground.ts";
import { SolidBlocks } from "./solid_blocks.ts";
import { checkCollisionOptions, type VoxelCollisionOptions } from "./ground_builder.ts";
import { VoxelFluids } from "./voxel_fluids.ts";

/** Marks the entity that hits and events name for any block of the game's voxel world. */
export const VoxelGround: Tag = tag("physics.VoxelGround");

/** The game's ground. A restore replaces it, along with the space. */
class CurrentGround {
  static readonly transient = true;
  ground: SolidBlocks | undefined;
  fluids: VoxelFluids | undefined;
  /** The table that `fluids` is for. A later world's generator may add a fluid. */
  materials: VoxelMaterials | undefined;
}

/**
 * Makes the feature that has the blocks of `installVoxels` be solid, in the world of `installPhysics`.
 * Queries see an edit at once, and bodies in the next physics step. If the materials have a fluid,
 * characters swim in it, dynamic bodies float, and both have `InFluid` while any part of them is in it.
 */
export function installVoxelCollision(options: VoxelCollisionOptions = {}): Feature {
  const action = "install voxel collision";
  const checked = checkCollisionOptions(action, options);

  function connectGround(world: World): SolidBlocks {
    const entity = world.query(VoxelGround).first() ?? world.spawn([VoxelGround, Ground]);
    const space = spaceOf(action, world.resource(Physics));
    const ground = new SolidBlocks(space, entity, checked, () => world.resource(VoxelWorld));
    claimInFluid(world, [RigidBody, Character]);
    connectFluids(world, ground);
    return space.blockGround = world.resource(CurrentGround).ground = ground;
  }

  function connectFluids(world: World, ground: SolidBlocks): void {
    const space = spaceOf(action, world.resource(Physics));
    const current = world.resource(CurrentGround);
    current.materials = world.tryResource(VoxelWorld)?.materials;
    const hasFluid = current.materials?.all.some(({ fluid }) => fluid);
    space.fluids = current.fluids = hasFluid ? new VoxelFluids(space, ground) : undefined;
  }

  function followVoxels(world: World): void {
    const current = world.resource(CurrentGround);
    const known = current.ground;
    const ground = known && world.isAlive(known.record.entity) ? known : connectGround(world);
    ground.followEdits(world.events(VoxelsChanged).flatMap(({ chunks }) => chunks));
    if (world.tryResource(VoxelWorld)?.materials !== current.materials) {
      connectFluids(world, ground);
    }
    current.fluids?.followEdits(world.events(VoxelsChanged).flatMap(({ edits }) => edits));
  }

  function addGround(world: World): void {
    if (!world.hasResource(Physics) || !world.hasResource(VoxelWorld)) {
      throw new Error(
        `Cannot ${action}: it needs installVoxels and installPhysics among the features`,
      );
    }
    connectGround(world);
  }

  const install: Feature = (game) => {
    game.world.insert(new CurrentGround());
    game.addSystem(Schedules.startup, addGround, { name: "addVoxelGround" })
      .addSystem(Phases.physics, followVoxels, { name: "followVoxels", before: PhysicsStep })
      .onRestore((world) => {
        world.resource(CurrentGround).ground = undefined;
        if (world.query(VoxelGround).count() > 0) connectGround(world);
      });
  };
  return oncePerGame(install, { name: "voxel collision", options: checked });
}
