/**
 * Finds the faces that show of a chunk's whole cubes. They come as 16 **planes** for each direction, of 16 **rows** of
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
  SHAPED,
  voxelOf,
} from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";

/** The directions, in the order that meshes list them. */
export const TOP = 0;
export const EAST = 1;
export const WEST = 2;
export const SOUTH = 3;
export const NORTH = 4;
export const BOTTOM = 5;
export const DIRECTIONS = 6;

/** How many planes all the directions have. */
export const PLANES = 16 * DIRECTIONS;

/** For each direction: the axis of its normal, the normal's sign, and the axes of its rows and bits. */
export const AXIS = [1, 0, 0, 2, 2, 1];
export const SIGN = [1, 1, -1, 1, -1, -1];
export const ROW_AXIS = [2, 2, 2, 0, 0, 2];
export const BIT_AXIS = [0, 1, 1, 1, 1, 0];

export const OPPOSITE = [BOTTOM, WEST, EAST, NORTH, SOUTH, TOP];

/** The groups of faces that can each have their own texture, in the order that meshes list them. */
export const TOP_GROUP = 0;
export const SIDE_GROUP = 1;
export const BOTTOM_GROUP = 2;

export function groupOf(direction: number): number {
  return direction + 3 >> 2;
}

/** Whether a face is anticlockwise from outside, if it goes along its bits and then along its rows. */
export function isAnticlockwise(direction: number): boolean {
  return direction === EAST || direction === NORTH || direction === BOTTOM;
}

/** How far a voxel's index moves along each axis. */
export const STRIDE = [16, 1, 256];

/** Each direction's first plane. Being private, they fold into the loops, as exported constants do not. */
const TOP_PLANES = TOP << 4;
const BOTTOM_PLANES = BOTTOM << 4;
const EAST_PLANES = EAST << 4;
const WEST_PLANES = WEST << 4;
const SOUTH_PLANES = SOUTH << 4;
const NORTH_PLANES = NORTH << 4;
/** Likewise, how far a pair's other masks are from its opaque ones. */
const TO_FILLED = FILLED - OPAQUE >> 1;
const TO_SHAPED = SHAPED - OPAQUE >> 1;

/** The lowest and the highest voxel of both columns in a word. */
const BOTTOMS = 0x0001_0001;
const TOPS = BOTTOMS << 15;

/** The faces that look up and down in the columns of one z, two columns to a word. */
const ups = new Int32Array(8);
const downs = new Int32Array(8);

export class Faces {
  /** By direction, plane and row. Whoever reads it and `usedRows` must leave them all 0. */
  readonly rows: Uint16Array = new Uint16Array(DIRECTIONS * COLUMNS);
  /** By direction and plane, a bit for each row that has a face. */
  readonly usedRows: Uint16Array = new Uint16Array(PLANES);

  /** The same two, a pair at a time. */
  readonly #rowPairs = new Int32Array(this.rows.buffer);
  readonly #usedPairs = new Int32Array(this.usedRows.buffer);
  /** The chunk's neighbours, by direction. */
  readonly #around: Chunk[] = [];
  #materialIds: Uint16Array = new Uint16Array(0);

  get isEmpty(): boolean {
    const pairs = this.#usedPairs;
    for (let at = 0; at < pairs.length; at++) if (pairs[at] !== 0) return false;
    return true;
  }

  /** Drops faces that will not be read. */
  clear(): void {
    this.rows.fill(0);
    this.usedRows.fill(0);
  }

  /** Works on two columns at a time, one in each half of a word. */
  find(grid: Grid, { x: chunkX, y: chunkY, z: chunkZ }: ChunkCoord): void {
    const chunk = grid.chunkAt(chunkX, chunkY, chunkZ);
    const own = chunk.pairs;
    const around = this.#around;
    const above = (around[TOP] = grid.chunkAt(chunkX, chunkY + 1, chunkZ)).pairs;
    const below = (around[BOTTOM] = grid.chunkAt(chunkX, chunkY - 1, chunkZ)).pairs;
    const east = (around[EAST] = grid.chunkAt(chunkX + 1, chunkY, chunkZ)).pairs;
    const west = (around[WEST] = grid.chunkAt(chunkX - 1, chunkY, chunkZ)).pairs;
    const south = (around[SOUTH] = grid.chunkAt(chunkX, chunkY, chunkZ + 1)).pairs;
    const north = (around[NORTH] = grid.chunkAt(chunkX, chunkY, chunkZ - 1)).pairs;
    this.#materialIds = grid.blocks.materialIds;
    for (let z = 0; z < 16; z++) {
      const row = OPAQUE / 2 + 8 * z;
      let previous = west[row + 7];
      let opaque = own[row];
      let upPlanes = 0;
      let downPlanes = 0;
      let southRows = 0;
      let northRows = 0;
      for (let pair = 0; pair < 8; pair++) {
        const at = row + pair;
        const x = 2 * pair;
        const next = pair < 7 ? own[at + 1] : east[row];
        const filled = own[at + TO_FILLED] & ~own[at + TO_SHAPED];
        const clear = filled & ~opaque;
        let up = filled & ~(opaque >>> 1 & ~TOPS | (above[at] & BOTTOMS) << 15);
        let down = filled & ~(opaque << 1 & ~BOTTOMS | below[at] >>> 15 & BOTTOMS);
        let eastward = filled & ~(opaque >>> 16 | next << 16);
        let westward = filled & ~(opaque << 16 | previous >>> 16);
        let southward = filled & ~(z < 15 ? own[at + 8] : south[at - 120]);
        let northward = filled & ~(z > 0 ? own[at - 8] : north[at + 120]);
        previous = opaque;
        opaque = next;
        if (clear !== 0) {
          up ^= this.#facingSameMaterial(chunk, TOP, x, z, up & clear);
          down ^= this.#facingSameMaterial(chunk, BOTTOM, x, z, down & clear);
          eastward ^= this.#facingSameMaterial(chunk, EAST, x, z, eastward & clear);
          westward ^= this.#facingSameMaterial(chunk, WEST, x, z, westward & clear);
          southward ^= this.#facingSameMaterial(chunk, SOUTH, x, z, southward & clear);
          northward ^= this.#facingSameMaterial(chunk, NORTH, x, z, northward & clear);
        }
        // Empty rows are stored too, which is cheaper than a branch that cannot be predicted.
        upPlanes |= ups[pair] = up;
        downPlanes |= downs[pair] = down;
        this.#addAcrossX(EAST_PLANES | x, z, eastward);
        this.#addAcrossX(WEST_PLANES | x, z, westward);
        this.#rowPairs[(SOUTH_PLANES | z) << 3 | pair] = southward;
        this.#rowPairs[(NORTH_PLANES | z) << 3 | pair] = northward;
        southRows |= anyIn(southward) << x;
        northRows |= anyIn(northward) << x;
      }
      this.usedRows[SOUTH_PLANES | z] = interleave(southRows);
      this.usedRows[NORTH_PLANES | z] = interleave(northRows);
      this.#addLevels(TOP_PLANES, z, ups, upPlanes);
      this.#addLevels(BOTTOM_PLANES, z, downs, downPlanes);
    }
  }

  /** Turns columns into rows, at each height that is set in either half of `planes`. */
  #addLevels(firstPlane: number, z: number, pairs: Int32Array, planes: number): void {
    for (planes = (planes | planes >>> 16) & 0xffff; planes !== 0; planes &= planes - 1) {
      const y = lowestBit(planes);
      let bits = 0;
      for (let pair = 0; pair < 8; pair++) bits |= (pairs[pair] >>> y & BOTTOMS) << 2 * pair;
      this.rows[(firstPlane | y) << 4 | z] = interleave(bits);
      this.usedRows[firstPlane | y] |= 1 << z;
    }
  }

  /** Adds a row to an even plane and to the next. */
  #addAcrossX(plane: number, z: number, bits: number): void {
    this.rows[plane << 4 | z] = bits;
    this.rows[plane + 1 << 4 | z] = bits >>> 16;
    this.#usedPairs[plane >> 1] |= anyIn(bits) << z;
  }

  /** Those of some transparent blocks' faces that meet the same material, and so do not show. */
  #facingSameMaterial(chunk: Chunk, direction: number, x: number, z: number, bits: number): number {
    const stride = STRIDE[AXIS[direction]];
    const step = SIGN[direction] * stride;
    const border = step > 0 ? 15 * stride : 0;
    const materialIds = this.#materialIds;
    let same = 0;
    for (; bits !== 0; bits &= bits - 1) {
      const bit = lowestBit(bits);
      const voxel = voxelOf(x, 0, z) + bit;
      const next = (voxel & 15 * stride) === border
        ? this.#around[direction].data[voxel - 15 * step]
        : chunk.data[voxel + step];
      if (next !== 0 && materialIds[next] === materialIds[chunk.data[voxel]]) same |= 1 << bit;
    }
    return same;
  }
}

/** For each half of a word, its lowest bit if it has any bit set. */
function anyIn(pair: number): number {
  return ((pair & ~TOPS) + ~TOPS | pair) >>> 15 & BOTTOMS;
}

/** One row from a word that has the even places in its low half and the odd ones in its high half. */
function interleave(halves: number): number {
  return (halves | halves >>> 15) & 0xffff;
}
