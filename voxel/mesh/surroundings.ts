/**
 * What shading needs to know of a chunk and of one voxel all around it, as a **sample** for each voxel.
 * An opaque voxel's is 0. Any other's has three bytes: its block light, its sky light and a 1. So the
 * sum of a few samples holds the total of each light, and how many voxels gave it.
 *
 * @module
 */
import { CHUNK_SIZE, type ChunkCoord, FILLED, lowestBit, OPAQUE, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { WorldLight } from "../light/world_light.ts";

/** Being private, these fold into the loops, as imported constants do not. */
const SIZE = CHUNK_SIZE;
const FILLED_MASKS = FILLED;
const OPAQUE_MASKS = OPAQUE;

const PADDED = SIZE + 2;
const NO_LIGHT: Uint8Array = new Uint8Array(VOLUME);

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
      for (let x = -1; x <= 1; x++) this.#loadPart(grid, chunk, x, z, light);
    }
  }

  #markAround(data: Uint16Array): void {
    const wanted = this.#wanted;
    wanted.fill(0);
    for (let z = 0; z < SIZE; z++) {
      let beforeLast = 0;
      let last = 0;
      for (let x = 0; x < PADDED; x++) {
        const filled = x < SIZE ? data[FILLED_MASKS + (z << 4 | x)] : 0;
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

  /** Loads what lies in one of the nine chunk columns. It asks only for light that it needs. */
  #loadPart(
    grid: Grid,
    chunk: ChunkCoord,
    offsetX: number,
    offsetZ: number,
    light: WorldLight | undefined,
  ): void {
    const { samples } = this;
    const wanted = this.#wanted;
    const chunkX = chunk.x + offsetX;
    const chunkZ = chunk.z + offsetZ;
    const below = grid.chunkAt(chunkX, chunk.y - 1, chunkZ).data;
    const middle = grid.chunkAt(chunkX, chunk.y, chunkZ).data;
    const above = grid.chunkAt(chunkX, chunk.y + 1, chunkZ).data;
    let lightBelow = light ? undefined : NO_LIGHT;
    let lightInMiddle = lightBelow;
    let lightAbove = lightBelow;
    const endX = STARTS[offsetX + 2];
    const endZ = STARTS[offsetZ + 2];
    for (let z = STARTS[offsetZ + 1]; z < endZ; z++) {
      for (let x = STARTS[offsetX + 1]; x < endX; x++) {
        const padded = (z + 1) * PADDED + x + 1 & 0x1ff;
        const column = x & 15 | (z & 15) << 4;
        const at = OPAQUE_MASKS + column;
        const open = wanted[padded] & ~(below[at] >> 15 | middle[at] << 1 | above[at] << 17);
        const first = padded * PADDED;
        if ((open & 1) !== 0) {
          lightBelow ??= light!.chunkLight(chunkX, chunk.y - 1, chunkZ);
          samples[first] = toSample(lightBelow[column << 4 | 15]);
        }
        for (let bits = open >> 1 & 0xffff; bits !== 0; bits &= bits - 1) {
          const y = lowestBit(bits);
          lightInMiddle ??= light!.chunkLight(chunkX, chunk.y, chunkZ);
          samples[first + 1 + y] = toSample(lightInMiddle[column << 4 | y]);
        }
        if (open >> 17 !== 0) {
          lightAbove ??= light!.chunkLight(chunkX, chunk.y + 1, chunkZ);
          samples[first + 17] = toSample(lightAbove[column << 4]);
        }
      }
    }
  }
}

function toSample(light: number): number {
  return 1 << 16 | (light & 0xf0) << 4 | light & 15;
}
