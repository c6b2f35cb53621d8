import type { Entity } from "@basalt/core";
import { boxesOf, type ChunkCoord, raycast, VoxelWorld } from "@basalt/voxel";
import { type Bounds, intersects } from "../math/bounds.ts";
import { type Vector, vectorOf } from "../math/isometry.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import type { BodyRecord, Space, SteppedGround } from "../space/space.ts";
import { GroundBuilder, type VoxelCollisionOptions } from "./ground_builder.ts";
import { chunkRangeOf, updateChunksNearBodies } from "./near_chunks.ts";

/** A game's voxel world as a ground. It holds nothing that a snapshot would need. */
export class SolidBlocks implements SteppedGround {
  readonly record: ColliderInfo;
  readonly #builder: GroundBuilder;
  /** The blocks that the patches were last checked against. */
  #checked: VoxelWorld | undefined;

  constructor(readonly space: Space, entity: Entity, options: VoxelCollisionOptions) {
    this.#builder = new GroundBuilder(space, entity, options);
    this.record = this.#builder.record;
  }

  get blocks(): VoxelWorld {
    return this.space.world.resource(VoxelWorld);
  }

  castRay(
    origin: Vector,
    direction: Vector,
    range: number,
  ): { distance: number; normal: Vector } | undefined {
    const hit = raycast(
      this.blocks,
      [origin.x, origin.y, origin.z],
      [direction.x, direction.y, direction.z],
      range,
    );
    return hit && { distance: hit.distance, normal: vectorOf(hit.normal) };
  }

  *boxesIn(bounds: Bounds): Generator<Bounds> {
    const { blocks } = this;
    const range = chunkRangeOf(blocks, bounds);
    for (let z = range.minZ; z <= range.maxZ; z++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        for (let y = range.minY; y <= range.maxY; y++) {
          for (const { min, max } of boxesOf(blocks, { x, y, z })) {
            const box = {
              minX: min[0],
              minY: min[1],
              minZ: min[2],
              maxX: max[0],
              maxY: max[1],
              maxZ: max[2],
            };
            if (intersects(box, bounds)) yield box;
          }
        }
      }
    }
  }

  /** After a restore or with a new level it checks every patch, which changes only those that an edit would. */
  followEdits(edited: readonly ChunkCoord[]): void {
    const { blocks } = this;
    const builder = this.#builder;
    const keys = blocks === this.#checked
      ? builder.keysAffectedBy([...edited, ...blocks.changedChunks()]).filter((key) =>
        builder.has(key)
      )
      : builder.keys();
    builder.build(blocks, keys, true);
    this.#checked = blocks;
  }

  prepareStep(awake: readonly BodyRecord[]): void {
    updateChunksNearBodies(this.#builder, this.blocks, awake);
  }
}
