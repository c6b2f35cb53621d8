/**
 * A **patch** says what some boxes of a world hold, as their differences from the generated terrain.
 * It does not depend on what the boxes held before, so applying one again does no harm.
 *
 * @module
 */
import { type Extent, growExtent, type VoxelChanges } from "../chunk/change_log.ts";
import { CHUNK_SIZE, voxelOf } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { CodedBlock } from "../material/blocks.ts";
import { extractPalette, findBlock, findRuns } from "./edit_runs.ts";

export interface VoxelPatch {
  readonly materials: readonly string[];
  readonly variants: readonly string[];
  /** For each box: its chunk's x, y and z, its extent within that, and then its runs. */
  readonly boxes: readonly (readonly number[])[];
}

const EXTENT_AT = 3;
const RUNS_AT = 9;

export function writePatch(grid: Grid, { chunks, edits }: VoxelChanges): VoxelPatch {
  const { layout, storage } = grid;
  const boxes = chunks.map(({ x, y, z }, at) => {
    const index = layout.indexOf(x, y, z);
    const origin = [x, y, z];
    const extent = [...edits[at].min, ...edits[at].max]
      .map((value, axis) => value - origin[axis % 3] * CHUNK_SIZE) as Extent;
    return origin.concat(extent, findRuns(storage.chunkOf(index), storage.baseOf(index), extent));
  });
  return { ...extractPalette(boxes, RUNS_AT, grid.blocks), boxes };
}

/** The grid must have the size and the terrain of the one that the patch was made of. */
export function applyPatch(grid: Grid, { materials, variants, boxes }: VoxelPatch): void {
  const palette = materials.map((name, at) => findBlock(grid.materials, name, variants[at]));
  for (const box of boxes) applyBox(grid, box, palette);
}

function applyBox(grid: Grid, box: readonly number[], palette: readonly CodedBlock[]): void {
  const index = grid.layout.indexOf(box[0], box[1], box[2]);
  const [minX, minY, minZ, maxX, maxY, maxZ] = box.slice(EXTENT_AT, RUNS_AT);
  const base = grid.storage.baseOf(index).data;
  const edited: Extent = [CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE, 0, 0, 0];
  let run = RUNS_AT;
  for (let z = minZ; z < maxZ; z++) {
    for (let x = minX; x < maxX; x++) {
      for (let y = minY; y < maxY; y++) {
        const voxel = voxelOf(x, y, z);
        if (run < box.length && voxel >= box[run] + box[run + 1]) run += 3;
        const isInRun = run < box.length && voxel >= box[run];
        const block = isInRun ? palette[box[run + 2]] : grid.blocks.byCode[base[voxel]];
        if (grid.write(index, voxel >> 4, y, y + 1, block) === 0) continue;
        growExtent(edited, 0, x, x + 1);
        growExtent(edited, 1, y, y + 1);
        growExtent(edited, 2, z, z + 1);
      }
    }
  }
  if (edited[3] === 0) return;
  grid.compact(index);
  for (const log of grid.logs) log.add(index, edited);
}
