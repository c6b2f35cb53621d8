/**
 * A **key** names the patch of one chunk. Saves hold keys, and patches are built in their order, so they
 * can never change. A chunk that a bounded world can have has a key of 22 bits. Any other has a wide key,
 * which is greater.
 *
 * @module
 */
import { CHUNK_SIZE, type ChunkCoord, WORLD_LIMIT } from "@basalt/voxel";

const LAYERS = 64;
const FIRST_WIDE_KEY = 0x40_0000;
/** How many chunks an endless world has on each side of the origin. */
const REACH = WORLD_LIMIT / CHUNK_SIZE;

/** Whether any world can have a chunk. */
export function hasKey({ x, y, z }: ChunkCoord): boolean {
  return y >= 0 && y < LAYERS && Math.min(x, z) >= -REACH && Math.max(x, z) < REACH;
}

export function keyOf(x: number, y: number, z: number): number {
  if ((x | z) >>> 8 === 0) return z << 14 | x << 6 | y;
  return FIRST_WIDE_KEY + ((z + REACH) * 2 * REACH + x + REACH) * LAYERS + y;
}

export function chunkOf(key: number): ChunkCoord {
  if (key < FIRST_WIDE_KEY) return { x: key >> 6 & 255, y: key & 63, z: key >> 14 };
  const column = Math.floor((key - FIRST_WIDE_KEY) / LAYERS);
  return {
    x: column % (2 * REACH) - REACH | 0,
    y: key % LAYERS | 0,
    z: Math.floor(column / (2 * REACH)) - REACH | 0,
  };
}
