/**
 * An edit may change the light in dozens of chunks, but usually changes it in few. So a chunk's meshes
 * are kept with a **light hash**, over all the light that they were made from, and a chunk whose
 * blocks and light hash are the same is not meshed again. Workers and the main thread both use this.
 *
 * @module
 */
import { CHUNK_SIZE, type ChunkCoord, voxelOf } from "../chunk/chunk.ts";
import { lightOf } from "../light/world_light.ts";
import { meshChunk, type MeshOptions } from "../mesh/mesh_chunk.ts";
import type { MeshData } from "../mesh/mesh_data.ts";
import type { VoxelWorld } from "../world/voxel_world.ts";

/** Stands for the light hash of a chunk that must be meshed whatever its light is. */
export const NO_HASH = -1;

export interface Remeshed {
  readonly meshes: MeshData[];
  readonly lightHash: number;
}

/** Meshes a chunk, or gives `undefined` if its light hash is still `knownHash`. */
export function remesh(
  blocks: VoxelWorld,
  chunk: ChunkCoord,
  options: MeshOptions,
  knownHash: number,
): Remeshed | undefined {
  let lightHash = knownHash === NO_HASH ? NO_HASH : hashLight(blocks, chunk);
  if (knownHash !== NO_HASH && lightHash === knownHash) return undefined;
  const meshes = meshChunk(blocks, chunk, options);
  if (options.light && meshes.length > 0 && lightHash === NO_HASH) {
    lightHash = hashLight(blocks, chunk);
  }
  return { meshes, lightHash };
}

/** For the chunk before, the chunk itself and the chunk after: the first and last voxel that count. */
const FIRST = [CHUNK_SIZE - 1, 0, 0];
const LAST = [CHUNK_SIZE - 1, CHUNK_SIZE - 1, 0];

/** 53 bits over the light in a chunk, and in the layer of voxels around it. */
function hashLight(blocks: VoxelWorld, chunk: ChunkCoord): number {
  const light = lightOf(blocks);
  let low = 0x2545f491;
  let high = 0x1b873593;
  for (let near = 0; near < 27; near++) {
    const sideY = near % 3, sideX = (near / 3 | 0) % 3, sideZ = near / 9 | 0;
    const levels = light.chunkLight(chunk.x + sideX - 1, chunk.y + sideY - 1, chunk.z + sideZ - 1);
    for (let z = FIRST[sideZ]; z <= LAST[sideZ]; z++) {
      for (let x = FIRST[sideX]; x <= LAST[sideX]; x++) {
        const end = voxelOf(x, LAST[sideY], z);
        for (let at = voxelOf(x, FIRST[sideY], z); at <= end; at += 4) {
          const word = sideY === 1
            ? levels[at] | levels[at + 1] << 8 | levels[at + 2] << 16 | levels[at + 3] << 24
            : levels[at];
          low = Math.imul(low ^ word, 0x9e3779b1);
          low ^= low >>> 15;
          high = Math.imul(high + word | 0, 0x85ebca6b);
          high ^= high >>> 13;
        }
      }
    }
  }
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}
