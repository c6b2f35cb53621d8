/**
 * What shading needs to know of a chunk and of one voxel all around it, as a **sample** for each voxel.
 * An opaque voxel's is 0. Any other's has three bytes: its block light, its sky light and a 1. So the
 * sum of a few samples holds the total of each light, and how many voxels gave it.
 *
 * @module
 */
import {
  CHUNK_SIZE,
  type ChunkCoord,
  columnOf,
  FILLED,
  lowestBit,
  OPAQUE,
} from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { WorldLight } from "../light/world_light.ts";

const PADDED = CHUNK_SIZE + 2;
const UNLIT = 1 << 16;

/** How far a sample's index moves along each axis. */
export const SAMPLE_STRIDE = [PADDED, 1, PADDED * PADDED];

/** Along one axis: the first voxel that is sampled in the chunk before, this one and the next, and the end. */
const STARTS = [-1, 0, CHUNK_SIZE, CHUNK_SIZE + 1];

/** The index of a voxel's sample. Each coordinate is within the chunk, or one outside it. */
export function sampleOf(x: number, y: number, z: number): number {
  return ((z + 1) * PADDED + x + 1) * PADDED + y + 1;
}

export class Surroundings {
  /** Only those of voxels that touch one of the chunk's blocks are loaded. */
  readonly samples: Int32Array = new Int32Array(PADDED * PADDED * PADDED);
  /** For each padded column, a bit for each voxel to load, with the one below the chunk in bit 0. */
  readonly #wanted = new Int32Array(PADDED * (PADDED + 2));

  load(grid: Grid, chunk: ChunkCoord, light: WorldLight | undefined): void {
    this.samples.fill(0);
    this.#markAround(grid.chunkAt(chunk.x, chunk.y, chunk.z).data);
    for (let z = -1; z <= 1; z++) {
      for (let x = -1; x <= 1; x++) {
        for (let y = -1; y <= 1; y++) this.#loadPart(grid, chunk, x, y, z, light);
      }
    }
  }

  #markAround(data: Uint16Array): void {
    const wanted = this.#wanted;
    wanted.fill(0);
    for (let z = 0; z < CHUNK_SIZE; z++) {
      let beforeLast = 0;
      let last = 0;
      for (let x = 0; x < PADDED; x++) {
        const filled = x < CHUNK_SIZE ? data[FILLED + (z << 4 | x)] : 0;
        const across = beforeLast | last | filled;
        const around = across | across << 1 | across << 2;
        const column = z * PADDED + x;
        wanted[column] |= around;
        wanted[column + PADDED] |= around;
        wanted[column + 2 * PADDED] = around;
        beforeLast = last;
        last = filled;
      }
    }
  }

  /** Loads what lies in one of the 27 chunks, and asks for its light only if some of that is needed. */
  #loadPart(
    grid: Grid,
    chunk: ChunkCoord,
    offsetX: number,
    offsetY: number,
    offsetZ: number,
    light: WorldLight | undefined,
  ): void {
    const { samples } = this;
    const wanted = this.#wanted;
    const chunkX = chunk.x + offsetX;
    const chunkY = chunk.y + offsetY;
    const chunkZ = chunk.z + offsetZ;
    const { data } = grid.chunkAt(chunkX, chunkY, chunkZ);
    // These shifts move a padded column's bits to their places in that chunk's column.
    const up = offsetY < 0 ? 15 : 0;
    const down = offsetY < 0 ? 0 : 1 + CHUNK_SIZE * offsetY;
    const startX = STARTS[offsetX + 1];
    const endX = STARTS[offsetX + 2];
    const endZ = STARTS[offsetZ + 2];
    let levels: Uint8Array | undefined;
    for (let z = STARTS[offsetZ + 1]; z < endZ; z++) {
      for (let x = startX; x < endX; x++) {
        const padded = (z + 1) * PADDED + x + 1;
        const column = columnOf(x, z);
        let bits = wanted[padded] << up >> down & ~data[OPAQUE + column] & 0xffff;
        if (bits === 0) continue;
        levels ??= light?.chunkLight(chunkX, chunkY, chunkZ);
        const first = padded * PADDED + down - up;
        for (; bits !== 0; bits &= bits - 1) {
          const y = lowestBit(bits);
          const level = levels === undefined ? 0 : levels[column << 4 | y];
          samples[first + y] = UNLIT | (level & 0xf0) << 4 | level & 15;
        }
      }
    }
  }
}
