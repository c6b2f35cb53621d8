/**
 * A **hash grid** divides space into cubic **cells**, and files each row in the **bucket** that its
 * cell hashes to. So its size follows the number of rows, and not how far apart they are. Several
 * cells may share a bucket, so it gives **candidates**, which the caller must test.
 *
 * @module
 */
import type { Row } from "@basalt/core";
import type { Positions } from "./positions.ts";

/** A box as its least x, y and z, followed by its greatest. */
export type Box = Float64Array;

/** A reusable list of rows. Only the first `count` are in use. */
export class RowList {
  readonly rows: Row[] = [];
  count = 0;
}

/** Cells that adjoin along x get adjoining buckets, so that a query reads them together. */
function hashOfLine(cellY: number, cellZ: number): number {
  const mixed = Math.imul(cellY, 0x85ebca6b) + Math.imul(cellZ, 0x9e3779b1) | 0;
  return mixed ^ mixed >>> 15;
}

/** Marks a row whose position is not finite. */
const NO_BUCKET = -1;

export class HashGrid {
  /** A power of two, so that dividing by it is exact. */
  cellSize = 1;
  /** The box around all the filed positions. */
  readonly #bounds: Box = new Float64Array(6);
  /** The rows in the order of their buckets, and where each bucket starts among them. */
  #rows = new Int32Array(0);
  #starts = new Int32Array(0);
  /** The bucket of each of the positions' rows, during a build. */
  #buckets = new Int32Array(0);
  #bucketMask = 0;

  /** Files every row that has a finite position, with a counting sort. */
  build(positions: Positions, cellSize: number): void {
    const { count } = positions;
    const bucketCount = 1 << (31 - Math.clz32(Math.max(count, 16)));
    if (count > this.#rows.length) {
      this.#rows = new Int32Array(positions.rows.length);
      this.#buckets = new Int32Array(positions.rows.length);
    }
    if (bucketCount >= this.#starts.length) this.#starts = new Int32Array(bucketCount + 1);
    else this.#starts.fill(0, 0, bucketCount + 1);
    this.cellSize = cellSize;
    this.#bucketMask = bucketCount - 1;
    this.#countRows(positions);
    this.#sortRows(positions);
  }

  /**
   * Lists every row that may be in `box`, in no useful order and possibly more than once. It gives up
   * and returns false if that would take more than `budget` cells and rows.
   */
  collect(box: Box, budget: number, out: RowList): boolean {
    out.count = 0;
    const bounds = this.#bounds;
    const scale = 1 / this.cellSize;
    const firstX = Math.floor(Math.max(box[0], bounds[0]) * scale);
    const firstY = Math.floor(Math.max(box[1], bounds[1]) * scale);
    const firstZ = Math.floor(Math.max(box[2], bounds[2]) * scale);
    const cellsX = Math.floor(Math.min(box[3], bounds[3]) * scale) - firstX + 1;
    const cellsY = Math.floor(Math.min(box[4], bounds[4]) * scale) - firstY + 1;
    const cellsZ = Math.floor(Math.min(box[5], bounds[5]) * scale) - firstZ + 1;
    if (cellsX <= 0 || cellsY <= 0 || cellsZ <= 0) return true;
    // This is NaN if a coordinate overflowed.
    const rowBudget = budget - cellsX * cellsY * cellsZ;
    if (!(rowBudget >= 0)) return false;

    const starts = this.#starts;
    const filed = this.#rows;
    const mask = this.#bucketMask;
    const { rows } = out;
    let count = 0;
    // Cell numbers wrap to 32 bits, here and in the build, so they work at any distance.
    const cellX = firstX | 0, cellY = firstY | 0, cellZ = firstZ | 0;
    for (let offsetZ = 0; offsetZ < cellsZ; offsetZ++) {
      for (let offsetY = 0; offsetY < cellsY; offsetY++) {
        const line = hashOfLine(cellY + offsetY | 0, cellZ + offsetZ | 0) + cellX | 0;
        for (let offsetX = 0; offsetX < cellsX; offsetX++) {
          const bucket = line + offsetX & mask;
          const start = starts[bucket];
          const end = starts[bucket + 1];
          if (count + end - start > rowBudget) return false;
          for (let index = start; index < end; index++) rows[count++] = filed[index] as Row;
        }
      }
    }
    out.count = count;
    return true;
  }

  /** Whether every filed position is in `box`. */
  isInside(box: Box): boolean {
    const bounds = this.#bounds;
    for (let axis = 0; axis < 3; axis++) {
      if (box[axis] > bounds[axis] || box[axis + 3] < bounds[axis + 3]) return false;
    }
    return true;
  }

  /** Finds each row's bucket and the bounds, and counts the rows of each bucket in `#starts`. */
  #countRows({ x, y, z, rows, count }: Positions): void {
    const starts = this.#starts;
    const buckets = this.#buckets;
    const mask = this.#bucketMask;
    const scale = 1 / this.cellSize;
    let minX = Infinity, minY = Infinity, minZ = Infinity;
    let maxX = -Infinity, maxY = -Infinity, maxZ = -Infinity;
    for (let index = 0; index < count; index++) {
      const row = rows[index];
      const atX = x[row], atY = y[row], atZ = z[row];
      if (!areFinite(atX, atY, atZ)) {
        buckets[index] = NO_BUCKET;
        continue;
      }
      if (atX < minX) minX = atX;
      if (atY < minY) minY = atY;
      if (atZ < minZ) minZ = atZ;
      if (atX > maxX) maxX = atX;
      if (atY > maxY) maxY = atY;
      if (atZ > maxZ) maxZ = atZ;
      const line = hashOfLine(Math.floor(atY * scale) | 0, Math.floor(atZ * scale) | 0);
      const bucket = line + (Math.floor(atX * scale) | 0) & mask;
      buckets[index] = bucket;
      starts[bucket]++;
    }
    this.#bounds.set([minX, minY, minZ, maxX, maxY, maxZ]);
  }

  #sortRows({ rows, count }: Positions): void {
    const starts = this.#starts;
    const buckets = this.#buckets;
    const filed = this.#rows;
    const bucketCount = this.#bucketMask + 1;
    let total = 0;
    for (let bucket = 0; bucket <= bucketCount; bucket++) starts[bucket] = total += starts[bucket];
    // Each entry is now the end of its bucket. Filling backwards moves it to the start.
    for (let index = count - 1; index >= 0; index--) {
      const bucket = buckets[index];
      if (bucket !== NO_BUCKET) filed[--starts[bucket]] = rows[index];
    }
  }
}

export function areFinite(x: number, y: number, z: number): boolean {
  // Zero times an infinity or a NaN is NaN.
  return 0 * x + 0 * y + 0 * z === 0;
}
