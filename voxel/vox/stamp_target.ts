/**
 * A **target** is what a stamp writes to: a bounded world, an endless one, or the canvas of a column
 * generator.
 *
 * @module
 */
import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import { MAX_EDITED_CHUNKS } from "../chunk/grid.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { ColumnCanvas } from "../terrain/column_generator.ts";
import type { VoxelCanvas } from "../terrain/generator.ts";
import { internalsOf, VoxelWorld } from "../world/voxel_world.ts";

export const ACTION = "stamp the .vox file";

export interface StampTarget {
  /** Voxels outside this are not written. */
  readonly bounds: VoxelBox;
  /** Refuses a voxel outside the bounds, unless such voxels are simply dropped. */
  checkOutside?(x: number, z: number): void;
  /** Refuses a stamp that has no room for its edits. */
  checkRoom?(chunks: readonly ChunkCoord[]): void;
  /** Sets the voxels of one x and z, and gives how many changed. */
  fill(x: number, z: number, bottom: number, top: number, id: number): number;
}

export function targetOf(blocks: VoxelCanvas | ColumnCanvas): StampTarget {
  if (!("fillBox" in blocks)) return columnTarget(blocks);
  const fill: StampTarget["fill"] = (x, z, bottom, top, id) =>
    blocks.fillBox([x, bottom, z], [x + 1, top, z + 1], id);
  if (!(blocks instanceof VoxelWorld && blocks.isEndless)) {
    return { bounds: { min: [0, 0, 0], max: [blocks.sizeX, blocks.sizeY, blocks.sizeZ] }, fill };
  }
  const { layout, editCounts } = internalsOf(ACTION, blocks).grid;
  return {
    bounds: blocks.bounds,
    fill,
    checkOutside: (x, z) => layout.checkLimit(ACTION, x, z),
    checkRoom(chunks): void {
      const added = chunks.filter(({ x, y, z }) => !editCounts.has(layout.indexOf(x, y, z)));
      if (editCounts.size + added.length <= MAX_EDITED_CHUNKS) return;
      throw new RangeError(
        `Cannot ${ACTION}: the world would have more than ${MAX_EDITED_CHUNKS} edited chunks`,
      );
    },
  };
}

function columnTarget(column: ColumnCanvas): StampTarget {
  const { minX, minZ, sizeY } = column;
  return {
    bounds: { min: [minX, 0, minZ], max: [minX + CHUNK_SIZE, sizeY, minZ + CHUNK_SIZE] },
    fill(x, z, bottom, top, id): number {
      let changed = 0;
      for (let y = bottom; y < top; y++) if (column.get(x, y, z) !== id) changed++;
      column.fill(x, z, bottom, top, id);
      return changed;
    },
  };
}
