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

/**
 * A voxel world's solid blocks as fixed colliders, which the caller keeps up to date. It belongs to one `Physics`,
 * so a game that restores should use `installVoxelCollision` instead.
 */
export class VoxelCollision {
  /** The entity that hits and events name for any block. Despawning it removes the colliders. */
  readonly entity: Entity;
  readonly #physics: Physics;
  readonly #blocks: VoxelWorld;
  readonly #builder: GroundBuilder;

  /** Adds the colliders of every chunk. */
  constructor(blocks: VoxelWorld, physics: Physics, options: VoxelCollisionOptions = {}) {
    const action = "add voxel collision";
    const space = spaceOf(action, physics);
    const checked = checkCollisionOptions(action, options);
    if (!(blocks instanceof VoxelWorld)) refuse(action, "the blocks", "a VoxelWorld", blocks);
    this.entity = space.world.spawn([Ground]);
    this.#physics = physics;
    this.#builder = new GroundBuilder(space, this.entity, checked);
    this.#blocks = blocks;
    space.manualGrounds.set(this.entity, { record: this.#builder.record, blocks });
    this.#build(blocks.chunks());
  }

  /** Replaces the colliders of those chunks whose solid blocks changed, and gives how many that was. */
  refresh(chunks: readonly ChunkCoord[]): number {
    const action = "refresh voxel collision";
    const { world } = spaceOf(action, this.#physics);
    const isList = Array.isArray(chunks) &&
      chunks.every((chunk) => [chunk?.x, chunk?.y, chunk?.z].every(Number.isInteger));
    if (!isList) refuse(action, "the chunks", "a list such as changes.chunks", chunks);
    if (!world.isAlive(this.entity)) throw new Error(`Cannot ${action}: its entity was despawned`);
    return this.#build(chunks);
  }

  #build(chunks: readonly ChunkCoord[]): number {
    return this.#builder.build(this.#blocks, this.#builder.keysAffectedBy(chunks), false);
  }
}
