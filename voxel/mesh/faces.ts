/**
 * Finds the faces of a chunk that show. They come as 16 **planes** for each direction, of 16 **rows** of
 * 16 bits:
 *
 * | Faces | Plane | Row | Bit |
 * | ----- | ----- | --- | --- |
 * | ±X    | x     | z   | y   |
 * | ±Y    | y     | z   | x   |
 * | ±Z    | z     | x   | y   |
 *
 * @module
 */
import {
  type Chunk,
  type ChunkCoord,
  COLUMNS,
  FILLED,
  lowestBit,
  OPAQUE,
  voxelOf,
} from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";

/** The directions, in the order that meshes list them. */
export const TOP = 0, EAST = 1, WEST = 2, SOUTH = 3, NORTH = 4, BOTTOM = 5, DIRECTIONS = 6;

/** For each direction: the axis of its normal, the normal's sign, and the axes of its rows and bits. */
export const AXIS = [1, 0, 0, 2, 2, 1], SIGN = [1, 1, -1, 1, -1, -1];
export const ROW_AXIS = [2, 2, 2, 0, 0, 2], BIT_AXIS = [0, 1, 1, 1, 1, 0];

/** How far a voxel's index moves along each axis. */
export const STRIDE = [16, 1, 256];

/** The lowest and the highest voxel of both columns in a word. */
const BOTTOMS = 0x0001_0001, TOPS = BOTTOMS << 15;

export class Faces {
  /** By direction, plane and row. Whoever reads it must leave it all 0. */
  readonly rows: Uint16Array = new Uint16Array(DIRECTIONS * COLUMNS);
  /** For each direction, a bit for each plane that has a face. */
  readonly planes: Int32Array = new Int32Array(DIRECTIONS);

  /** The chunk's neighbours, by direction. */
  readonly #around: Chunk[] = [];

  /** Works on two columns at a time, one in each half of a word. */
  find(grid: Grid, { x: chunkX, y: chunkY, z: chunkZ }: ChunkCoord): void {
    const chunk = grid.chunkAt(chunkX, chunkY, chunkZ), own = chunk.pairs, around = this.#around;
    const above = (around[TOP] = grid.chunkAt(chunkX, chunkY + 1, chunkZ)).pairs;
    const below = (around[BOTTOM] = grid.chunkAt(chunkX, chunkY - 1, chunkZ)).pairs;
    const east = (around[EAST] = grid.chunkAt(chunkX + 1, chunkY, chunkZ)).pairs;
    const west = (around[WEST] = grid.chunkAt(chunkX - 1, chunkY, chunkZ)).pairs;
    const south = (around[SOUTH] = grid.chunkAt(chunkX, chunkY, chunkZ + 1)).pairs;
    const north = (around[NORTH] = grid.chunkAt(chunkX, chunkY, chunkZ - 1)).pairs;
    this.planes.fill(0);
    for (let z = 0; z < 16; z++) {
      const row = OPAQUE / 2 + 8 * z;
      let previous = west[row + 7], opaque = own[row];
      for (let pair = 0; pair < 8; pair++) {
        const at = row + pair, x = 2 * pair, next = pair < 7 ? own[at + 1] : east[row];
        const filled = own[at + (FILLED - OPAQUE) / 2], clear = filled & ~opaque;
        let up = filled & ~(opaque >>> 1 & ~TOPS | (above[at] & BOTTOMS) << 15);
        let down = filled & ~(opaque << 1 & ~BOTTOMS | below[at] >>> 15 & BOTTOMS);
        let eastward = filled & ~(opaque >>> 16 | next << 16),
          westward = filled & ~(opaque << 16 | previous >>> 16);
        let southward = filled & ~(z < 15 ? own[at + 8] : south[at - 120]);
        let northward = filled & ~(z > 0 ? own[at - 8] : north[at + 120]);
        previous = opaque;
        opaque = next;
        if (clear !== 0) {
          up ^= this.#facingOwnKind(chunk, TOP, x, z, up & clear);
          down ^= this.#facingOwnKind(chunk, BOTTOM, x, z, down & clear);
          eastward ^= this.#facingOwnKind(chunk, EAST, x, z, eastward & clear);
          westward ^= this.#facingOwnKind(chunk, WEST, x, z, westward & clear);
          southward ^= this.#facingOwnKind(chunk, SOUTH, x, z, southward & clear);
          northward ^= this.#facingOwnKind(chunk, NORTH, x, z, northward & clear);
        }
        if (up !== 0) this.#addLevel(TOP, x, z, up);
        if (down !== 0) this.#addLevel(BOTTOM, x, z, down);
        if (eastward !== 0) this.#addAcrossX(EAST, x, z, eastward);
        if (westward !== 0) this.#addAcrossX(WEST, x, z, westward);
        if (southward !== 0) this.#addAcrossZ(SOUTH, x, z, southward);
        if (northward !== 0) this.#addAcrossZ(NORTH, x, z, northward);
      }
    }
  }

  #addLevel(direction: number, x: number, z: number, bits: number): void {
    this.planes[direction] |= (bits | bits >>> 16) & 0xffff;
    for (; bits !== 0; bits &= bits - 1) {
      const bit = lowestBit(bits);
      this.rows[direction << 8 | (bit & 15) << 4 | z] |= 1 << x + (bit >> 4);
    }
  }

  #addAcrossX(direction: number, x: number, z: number, bits: number): void {
    this.rows[direction << 8 | x << 4 | z] = bits;
    this.rows[direction << 8 | x + 1 << 4 | z] = bits >>> 16;
    this.planes[direction] |= ((bits & 0xffff) !== 0 ? 1 << x : 0) |
      (bits >>> 16 !== 0 ? 2 << x : 0);
  }

  #addAcrossZ(direction: number, x: number, z: number, bits: number): void {
    this.rows[direction << 8 | z << 4 | x] = bits;
    this.rows[direction << 8 | z << 4 | x + 1] = bits >>> 16;
    this.planes[direction] |= 1 << z;
  }

  /** Those of some transparent blocks' faces that meet the same material, and so do not show. */
  #facingOwnKind(chunk: Chunk, direction: number, x: number, z: number, bits: number): number {
    const stride = STRIDE[AXIS[direction]],
      step = SIGN[direction] * stride,
      border = step > 0 ? 15 * stride : 0;
    let same = 0;
    for (; bits !== 0; bits &= bits - 1) {
      const bit = lowestBit(bits), voxel = voxelOf(x, 0, z) + bit;
      const next = (voxel & 15 * stride) === border
        ? this.#around[direction].data[voxel - 15 * step]
        : chunk.data[voxel + step];
      if (next === chunk.data[voxel]) same |= 1 << bit;
    }
    return same;
  }
}
