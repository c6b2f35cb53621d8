import { ChangeLog, type VoxelChanges, WHOLE_CHUNK } from "../chunk/change_log.ts";
import type { Chunk } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { partsOf, type VoxelWorld } from "./voxel_world.ts";

/**
 * Tells one reader what changed in a world, however long ago it last asked and whoever drains the world.
 * It follows a game's blocks across a restore.
 *
 * ```ts
 * import { VoxelWatcher, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1 }), watcher = new VoxelWatcher();
 * assertEquals(watcher.changesIn(blocks).chunks.length, 2);
 * blocks.edit(20, 5, 5, "stone");
 * assertEquals(watcher.changesIn(blocks).surfaces, [{ x: 1, y: 0, z: 0 }]);
 * ```
 */
export class VoxelWatcher {
  #watched: { readonly grid: Grid; readonly log: ChangeLog } | undefined;

  /** What differs from the world of the last call, as it was then. At first, or at another size, that is every chunk. */
  changesIn(blocks: VoxelWorld): VoxelChanges {
    const { grid } = partsOf("watch a world", blocks);
    const last = this.#watched;
    if (last?.grid === grid) return last.log.drain();
    this.dispose();
    const isAlike = last?.grid.layout.equals(grid.layout) && last.grid.materials === grid.materials;
    const log = isAlike ? last!.log : new ChangeLog(grid.layout);
    grid.chunks.forEach((chunk, index) => {
      if (!isAlike || !holdTheSame(chunk, last!.grid.chunks[index])) log.note(index, WHOLE_CHUNK);
    });
    grid.logs.push(log);
    this.#watched = { grid, log };
    return log.drain();
  }

  /** Lets go of the world. */
  dispose(): void {
    const { grid, log } = this.#watched ?? {};
    grid?.logs.splice(grid.logs.indexOf(log!), 1);
    this.#watched = undefined;
  }
}

function holdTheSame(one: Chunk, other: Chunk): boolean {
  return one === other || one.pairs.every((pair, index) => pair === other.pairs[index]);
}
