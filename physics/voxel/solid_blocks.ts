import type { Entity } from "@basalt/core";
import { boxesOf, type ChunkCoord, raycast, type VoxelWorld } from "@basalt/voxel";
import { type Bounds, intersects } from "../math/bounds.ts";
import { type Vector, vectorOf } from "../math/isometry.ts";
import { isUnlimitedIn } from "../query/block_ground.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import type { BodyRecord, Space, SteppedGround } from "../space/space.ts";
import { GroundBuilder, type VoxelCollisionOptions } from "./ground_builder.ts";
import { chunkRangeOf, updateChunksNearBodies } from "./near_chunks.ts";
import { VoxelBlocks } from "./voxel_blocks.ts";

/** A voxel world as a ground. It holds nothing that a snapshot would need. */
export class SolidBlocks implements SteppedGround {
  readonly record: ColliderInfo;
  readonly #builder: GroundBuilder;
  readonly #currentWorld: () => VoxelWorld;
  #blocks: VoxelBlocks | undefined;
  /** The blocks that the patches were last checked against. */
  #checked: VoxelBlocks | undefined;

  constructor(
    space: Space,
    entity: Entity,
    options: VoxelCollisionOptions,
    currentWorld: () => VoxelWorld,
  ) {
    this.#builder = new GroundBuilder(space, entity, options);
    this.record = this.#builder.record;
    this.#currentWorld = currentWorld;
  }

  get blocks(): VoxelBlocks {
    const voxels = this.#currentWorld();
    return this.#blocks?.voxels === voxels ? this.#blocks : this.#blocks = new VoxelBlocks(voxels);
  }

  castRay(
    origin: Vector,
    direction: Vector,
    range: number,
  ): { distance: number; normal: Vector } | undefined {
    const { blocks } = this;
    const hit = raycast(
      blocks.voxels,
      [origin.x, origin.y, origin.z],
      [direction.x, direction.y, direction.z],
      isUnlimitedIn(blocks, range) ? Infinity : range,
    );
    if (!hit || hit.distance > range) return undefined;
    return { distance: hit.distance, normal: vectorOf(hit.normal) };
  }

  *boxesIn(bounds: Bounds): Generator<Bounds> {
    const { blocks } = this;
    const range = chunkRangeOf(blocks, bounds);
    for (let z = range.minZ; z <= range.maxZ; z++) {
      for (let x = range.minX; x <= range.maxX; x++) {
        for (let y = range.minY; y <= range.maxY; y++) {
          for (const { min, max } of boxesOf(blocks.voxels, { x, y, z })) {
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
    if (blocks === this.#checked) this.refresh([...edited, ...blocks.voxels.changedChunks()]);
    else this.#builder.build(blocks, this.#builder.keys(), true);
    this.#checked = blocks;
  }

  /** Replaces those of Rapier's patches that an edit of some chunks has changed, and gives how many. */
  refresh(edited: readonly ChunkCoord[]): number {
    const builder = this.#builder;
    const keys = builder.keysAffectedBy(edited).filter((key) => builder.has(key));
    return builder.build(this.blocks, keys, true);
  }

  prepareStep(awake: readonly BodyRecord[]): void {
    updateChunksNearBodies(this.#builder, this.blocks, awake);
  }
}
