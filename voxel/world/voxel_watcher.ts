import { checkOptions, refuse } from "@basalt/core/support";
import type { VoxelChanges } from "../chunk/change_log.ts";
import { ChangeReader, compareExactly, compareVoxels } from "../chunk/change_reader.ts";
import type { VoxelMaterials } from "../material/materials.ts";
import { internalsOf, type VoxelWorld } from "./voxel_world.ts";

/** Options for {@linkcode VoxelWatcher.changesIn}. */
export interface VoxelWatchOptions {
  /**
   * When the world is a new object, as after a restore, a chunk that differs is normally reported
   * whole, with all its neighbours in `surfaces`. This reports only a box around the differences.
   */
  readonly exact?: boolean;
}

const ACTION = "watch a world";

/**
 * Tells one reader what changed in a world since it last asked, whoever else reads or drains that
 * world. It follows a game's blocks across a restore or a rewind.
 *
 * ```ts
 * import { VoxelWatcher, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1 });
 * const watcher = new VoxelWatcher();
 * assertEquals(watcher.changesIn(blocks).chunks.length, 2);
 * blocks.edit(20, 5, 5, "stone");
 * assertEquals(watcher.changesIn(blocks).surfaces, [{ x: 1, y: 0, z: 0 }]);
 *
 * const copy = VoxelWorld.fromJson(blocks.toJson());
 * copy.edit(20, 5, 5, "sand");
 * assertEquals(watcher.changesIn(copy, { exact: true }).edits, [{ min: [20, 5, 5], max: [21, 6, 6] }]);
 * ```
 */
export class VoxelWatcher {
  #reader: ChangeReader | undefined;
  #materials: VoxelMaterials | undefined;

  /**
   * What differs from the world of the last call, as it was then. That is every chunk in the first
   * call, and for a world of another size or material table. For an endless world, which includes one
   * with other terrain, it is every edited chunk.
   */
  changesIn(blocks: VoxelWorld, options?: VoxelWatchOptions): VoxelChanges {
    const { grid } = internalsOf(ACTION, blocks);
    const compare = options !== undefined && isExact(ACTION, options)
      ? compareExactly
      : compareVoxels;
    if (!this.#reader?.canSwitchTo(grid) || this.#materials !== grid.materials) {
      this.dispose();
      this.#materials = grid.materials;
      this.#reader = new ChangeReader(grid);
      this.#reader.addAllChunks();
    } else if (this.#reader.source !== grid) this.#reader.switchTo(grid, compare);
    return this.#reader.drain();
  }

  /** Stops watching, so that the world no longer records changes for it. */
  dispose(): void {
    this.#reader?.dispose();
    this.#reader = undefined;
  }
}

export function isExact(action: string, options: VoxelWatchOptions): boolean {
  checkOptions(action, options, ["exact"]);
  const { exact = false } = options;
  if (typeof exact !== "boolean") refuse(action, "exact", "true or false", exact);
  return exact;
}
