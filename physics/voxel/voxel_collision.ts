import type { Entity } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { type ChunkCoord, VoxelWorld } from "@basalt/voxel";
import { type Physics, spaceOf } from "../physics.ts";
import { Ground } from "../space/ground.ts";
import {
  checkCollisionOptions,
  GroundBuilder,
  type VoxelCollisionOptions,
} from "./ground_builder.ts";
import { SolidBlocks } from "./solid_blocks.ts";
import { VoxelBlocks } from "./voxel_blocks.ts";

/**
 * A voxel world's solid blocks as fixed colliders, which the caller keeps up to date. It belongs to one `Physics`,
 * so a game that restores should use `installVoxelCollision` instead.
 */
export class VoxelCollision {
  /** The entity that hits and events name for any block. Despawning it removes the colliders. */
  readonly entity: Entity;
  readonly #physics: Physics;
  readonly #refresh: (chunks: readonly ChunkCoord[]) => number;

  /** Adds the colliders of every chunk. Of an endless world, each step adds those that are near bodies. */
  constructor(blocks: VoxelWorld, physics: Physics, options: VoxelCollisionOptions = {}) {
    const action = "add voxel collision";
    const space = spaceOf(action, physics);
    const checked = checkCollisionOptions(action, options);
    if (!(blocks instanceof VoxelWorld)) refuse(action, "the blocks", "a VoxelWorld", blocks);
    if (blocks.isEndless && space.blockGround) {
      throw new Error(
        `Cannot ${action}: physics already has an endless world, or that of installVoxelCollision. Despawn its entity first`,
      );
    }
    this.entity = space.world.spawn([Ground]);
    this.#physics = physics;
    if (blocks.isEndless) {
      const ground = space.blockGround = new SolidBlocks(space, this.entity, checked, () => blocks);
      this.#refresh = (chunks) => ground.refresh(chunks);
      return;
    }
    const builder = new GroundBuilder(space, this.entity, checked);
    const solid = new VoxelBlocks(blocks);
    space.manualGrounds.set(this.entity, { record: builder.record, blocks: solid });
    this.#refresh = (chunks) => builder.build(solid, builder.keysAffectedBy(chunks), false);
    this.#refresh(blocks.chunks());
  }

  /** Replaces the colliders of those chunks whose solid blocks changed, and gives how many that was. */
  refresh(chunks: readonly ChunkCoord[]): number {
    const action = "refresh voxel collision";
    const { world } = spaceOf(action, this.#physics);
    const isList = Array.isArray(chunks) &&
      chunks.every((chunk) => [chunk?.x, chunk?.y, chunk?.z].every(Number.isInteger));
    if (!isList) refuse(action, "the chunks", "a list such as changes.chunks", chunks);
    if (!world.isAlive(this.entity)) throw new Error(`Cannot ${action}: its entity was despawned`);
    return this.#refresh(chunks);
  }
}
