import type { Entity } from "@basalt/core";
import { checkOptions } from "@basalt/core/support";
import type { ChunkCoord } from "@basalt/voxel";
import { Collider } from "../collider/collider.ts";
import { ALL_LAYERS, checkFlag } from "../math/checks.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import { removePatch, setPatch } from "../space/ground.ts";
import type { Space } from "../space/space.ts";
import { type ChunkPlan, planBoxes, planSurface } from "./chunk_colliders.ts";
import { chunkOf, hasKey, keyOf } from "./patch_keys.ts";
import type { VoxelBlocks } from "./voxel_blocks.ts";

/** How blocks collide. */
export interface VoxelCollisionOptions {
  /**
   * Uses each chunk's surface in place of its boxes, so that what rolls does not hop at the seams. It costs
   * about ten times as much to replace.
   */
  readonly smooth?: boolean;
  /** By default 0.5. */
  readonly friction?: number;
  /** By default 0. */
  readonly restitution?: number;
  /** A mask of the layers that blocks are on. By default the first. */
  readonly layers?: number;
  /** A mask of the layers that they meet. By default all. */
  readonly collidesWith?: number;
}

export function checkCollisionOptions(
  action: string,
  options: VoxelCollisionOptions,
): VoxelCollisionOptions {
  checkOptions(action, options, ["smooth", "friction", "restitution", "layers", "collidesWith"]);
  const { smooth = false, ...surface } = options;
  Collider.box(1, 1, 1, surface);
  return { ...surface, smooth: checkFlag(action, "smooth", smooth) };
}

const NEIGHBOURS = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/** Makes one ground's patches from a world's chunks. What it has made is all in the space. */
export class GroundBuilder {
  /** Stands for every block, in filters and hits. */
  readonly record: ColliderInfo;

  constructor(
    readonly space: Space,
    readonly ground: Entity,
    readonly options: VoxelCollisionOptions,
  ) {
    const { layers = 1, collidesWith = ALL_LAYERS } = options;
    this.record = { entity: ground, owner: ground, isSensor: false, layers, collidesWith };
  }

  has(key: number): boolean {
    return this.space.patches.get(this.ground)?.has(key) ?? false;
  }

  keys(): number[] {
    return [...this.space.patches.get(this.ground)?.keys() ?? []];
  }

  /**
   * Makes the patches of some chunks match their blocks, in one order however they are listed, and gives how
   * many it replaced. With `keepsEmpty`, a chunk with no colliders has a patch too.
   */
  build(blocks: VoxelBlocks, keys: Iterable<number>, keepsEmpty: boolean): number {
    const { space, ground } = this;
    let count = 0;
    for (const key of [...new Set(keys)].sort((a, b) => a - b)) {
      const { signature, make } = this.#plan(blocks, chunkOf(key));
      const hasChanged = signature === 0 && !keepsEmpty
        ? removePatch(space, ground, key)
        : setPatch(space, ground, key, signature, make);
      if (hasChanged) count++;
    }
    return count;
  }

  /** The patches that an edit of some chunks may change. A chunk's surface depends on its neighbours too. */
  keysAffectedBy(chunks: readonly ChunkCoord[]): number[] {
    const around = this.options.smooth
      ? chunks.flatMap(({ x, y, z }) =>
        NEIGHBOURS.map(([dx, dy, dz]) => ({ x: x + dx, y: y + dy, z: z + dz }))
      )
      : [];
    return [...chunks, ...around]
      .filter(hasKey)
      .map(({ x, y, z }) => keyOf(x, y, z));
  }

  #plan(blocks: VoxelBlocks, chunk: ChunkCoord): ChunkPlan {
    const { smooth, ...surface } = this.options;
    return (smooth ? planSurface : planBoxes)(blocks, chunk, surface);
  }
}
