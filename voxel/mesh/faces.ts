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
import { type ChunkCoord, COLUMNS, FILLED, lowestBit, OPAQUE } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";

/** The directions, in the order that meshes list them. */
export const TOP = 0, EAST = 1, WEST = 2, SOUTH = 3, NORTH = 4, BOTTOM = 5, DIRECTIONS = 6;

/** For each direction: the axis of its normal, the normal's sign, and the axes of its rows and bits. */
export const AXIS = [1, 0, 0, 2, 2, 1], SIGN = [1, 1, -1, 1, -1, -1];
export const ROW_AXIS = [2, 2, 2, 0, 0, 2], BIT_AXIS = [0, 1, 1, 1, 1, 0];

/** How far a voxel's index moves along each axis. */
export const STRIDE = [16, 1, 256];

export class Faces {
  /** By direction, plane and row. Whoever reads it must leave it all 0. */
  readonly rows: Uint16Array = new Uint16Array(DIRECTIONS * COLUMNS);
  /** For each direction, a bit for each plane that has a face. */
  readonly planes: Int32Array = new Int32Array(DIRECTIONS);

  find(grid: Grid, { x: chunkX, y: chunkY, z: chunkZ }: ChunkCoord): void {
    const { rows, planes } = this, own = grid.chunkAt(chunkX, chunkY, chunkZ).data;
    const above = grid.chunkAt(chunkX, chunkY + 1, chunkZ).data,
      below = grid.chunkAt(chunkX, chunkY - 1, chunkZ).data;
    const east = grid.chunkAt(chunkX + 1, chunkY, chunkZ).data,
      west = grid.chunkAt(chunkX - 1, chunkY, chunkZ).data;
    const south = grid.chunkAt(chunkX, chunkY, chunkZ + 1).data,
      north = grid.chunkAt(chunkX, chunkY, chunkZ - 1).data;
    planes.fill(0);
    for (let column = 0; column < COLUMNS; column++) {
      const filled = own[FILLED + column];
      if (filled === 0) continue;
      const x = column & 15,
        z = column >> 4,
        opaque = own[OPAQUE + column],
        clear = filled & ~opaque;
      let up = filled & ~(opaque >> 1 | above[OPAQUE + column] << 15);
      let down = filled & ~(opaque << 1 | below[OPAQUE + column] >> 15);
      if (clear !== 0) {
        up &= ~sameAsNext(own, above, column, up & clear, 1);
        down &= ~sameAsNext(own, below, column, down & clear, -1);
      }
      planes[TOP] |= up;
      planes[BOTTOM] |= down;
      for (; up !== 0; up &= up - 1) rows[TOP << 8 | lowestBit(up) << 4 | z] |= 1 << x;
      for (; down !== 0; down &= down - 1) rows[BOTTOM << 8 | lowestBit(down) << 4 | z] |= 1 << x;

      const eastward = sideFaces(
        own,
        column,
        filled,
        clear,
        x < 15 ? own : east,
        x < 15 ? column + 1 : column - 15,
      );
      const westward = sideFaces(
        own,
        column,
        filled,
        clear,
        x > 0 ? own : west,
        x > 0 ? column - 1 : column + 15,
      );
      const southward = sideFaces(
        own,
        column,
        filled,
        clear,
        z < 15 ? own : south,
        (column + 16) & 255,
      );
      const northward = sideFaces(
        own,
        column,
        filled,
        clear,
        z > 0 ? own : north,
        (column - 16) & 255,
      );
      if ((eastward | westward | southward | northward) === 0) continue;
      this.#setRow(EAST, x, z, eastward);
      this.#setRow(WEST, x, z, westward);
      this.#setRow(SOUTH, z, x, southward);
      this.#setRow(NORTH, z, x, northward);
    }
  }

  #setRow(direction: number, plane: number, row: number, bits: number): void {
    if (bits === 0) return;
    this.rows[direction << 8 | plane << 4 | row] = bits;
    this.planes[direction] |= 1 << plane;
  }
}

/** `clear` are the column's transparent blocks, which show no face to their own kind. */
function sideFaces(
  own: Uint16Array,
  column: number,
  filled: number,
  clear: number,
  other: Uint16Array,
  otherColumn: number,
): number {
  let faces = filled & ~other[OPAQUE + otherColumn];
  for (let bits = faces & clear; bits !== 0; bits &= bits - 1) {
    const y = lowestBit(bits);
    if (own[column << 4 | y] === other[otherColumn << 4 | y]) faces ^= 1 << y;
  }
  return faces;
}

/** Those of `bits` whose material goes on above, or with a `step` of -1 below, into `next` if need be. */
function sameAsNext(
  own: Uint16Array,
  next: Uint16Array,
  column: number,
  bits: number,
  step: number,
): number {
  let same = 0;
  for (; bits !== 0; bits &= bits - 1) {
    const y = lowestBit(bits), nextY = y + step;
    if (own[column << 4 | y] === (nextY >> 4 === 0 ? own : next)[column << 4 | nextY & 15]) {
      same |= 1 << y;
    }
  }
  return same;
}
