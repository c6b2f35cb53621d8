import {
  bitRange,
  CHUNK_SIZE,
  type ChunkCoord,
  COLUMNS,
  lowestBit,
  SHAPED,
  SOLID,
} from "../chunk/chunk.ts";
import { checkChunk, type VoxelBox } from "../chunk/layout.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { shapedBoxesOf } from "./shaped_boxes.ts";

/** The solid cubes that no box covers yet, by column. */
const left = new Uint16Array(COLUMNS);

/**
 * A few boxes, in world space, that cover a chunk's solid blocks exactly once. Those of whole cubes come
 * first, and then those of shaped blocks, whose corners are sixteenths.
 *
 * ```ts
 * import { boxesOf, Voxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
 * blocks.fillBox([2, 0, 2], [6, 3, 9], Voxels.stone);
 * assertEquals(boxesOf(blocks, { x: 0, y: 0, z: 0 }), [{ min: [2, 0, 2], max: [6, 3, 9] }]);
 * ```
 */
export function boxesOf(blocks: VoxelWorld, chunk: ChunkCoord): VoxelBox[] {
  const action = "find a chunk's boxes";
  const { grid } = internalsOf(action, blocks);
  const boxes: VoxelBox[] = [];
  checkChunk(action, chunk);
  const voxels = grid.chunkAt(chunk.x, chunk.y, chunk.z);
  const { data, solidCount, shapedCount } = voxels;
  if (solidCount === 0) return boxes;
  const originX = chunk.x * CHUNK_SIZE;
  const originY = chunk.y * CHUNK_SIZE;
  const originZ = chunk.z * CHUNK_SIZE;
  for (let column = 0; column < COLUMNS; column++) {
    left[column] = data[SOLID + column] & ~data[SHAPED + column];
  }

  for (let column = 0; column < COLUMNS; column++) {
    while (left[column] !== 0) {
      // A layer grows sideways before it grows up, so that level ground is one box with no seam in it.
      const x = column & 15;
      const z = column >> 4;
      const bottom = lowestBit(left[column]);
      const layer = 1 << bottom;
      let endX = x + 1;
      let endZ = z + 1;
      let shared = left[column];
      for (; endX < CHUNK_SIZE && (left[z << 4 | endX] & layer) !== 0; endX++) {
        shared &= left[z << 4 | endX];
      }
      for (; endZ < CHUNK_SIZE; endZ++) {
        const next = sharedBits(endZ, x, endX);
        if ((next & layer) === 0) break;
        shared &= next;
      }
      const top = bottom + lowestBit(~(shared >> bottom));
      const taken = bitRange(bottom, top);
      for (let row = z; row < endZ; row++) {
        for (let at = x; at < endX; at++) left[row << 4 | at] ^= taken;
      }
      boxes.push({
        min: [originX + x, originY + bottom, originZ + z],
        max: [originX + endX, originY + top, originZ + endZ],
      });
    }
  }
  if (shapedCount === 0) return boxes;
  return boxes.concat(shapedBoxesOf(voxels, grid.blocks, [originX, originY, originZ]));
}

function sharedBits(z: number, startX: number, endX: number): number {
  let shared = 0xffff;
  for (let x = startX; x < endX; x++) shared &= left[z << 4 | x];
  return shared;
}
