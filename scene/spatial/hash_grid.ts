/**
 * A **hash grid** divides space into cubic **cells**, and files each point in the **bucket** that its
 * cell hashes to. So its size follows the number of points, and not how far apart they are. Several
 * cells may share a bucket, so it gives **candidates**, which the caller must test.
 *
 * @module
 */
import { X, Y, Z } from "../world_transform/pose.ts";
import { type Box, POINT_LENGTH, type PointList, withSlack } from "./point_list.ts";

/** Indexes of points, as ranges of the array `order`. */
export class Candidates {
  order: Int32Array = new Int32Array(0);
  /** Pairs of a start and an end. Only the first `rangesLength` numbers are in use. */
  ranges: Int32Array = new Int32Array(64);
  rangesLength = 0;
  /** The total length of the ranges, plus 1 for each range that was added, even an empty one. */
  cost = 0;

  reset(order: Int32Array): void {
    this.order = order;
    this.rangesLength = this.cost = 0;
  }

  addRange(start: number, end: number): void {
    this.cost += end - start + 1;
    if (start === end) return;
    if (this.rangesLength === this.ranges.length) {
      const larger = new Int32Array(2 * this.rangesLength);
      larger.set(this.ranges);
      this.ranges = larger;
    }
    this.ranges[this.rangesLength++] = start;
    this.ranges[this.rangesLength++] = end;
  }
}

/**
 * The number of a cell along one axis. Cells are centred on multiples of their size, so that two points
 * whose squared distance rounds to 0 are always in the same one.
 */
function cellOf(coordinate: number, scale: number): number {
  return Math.floor(coordinate * scale + 0.5);
}

/**
 * The bucket of the cell at x = 0 in a line of cells. The others follow it, so that a query reads them
 * as one range. The factors are irrational fractions of 2^32, which space neighbouring lines evenly.
 */
function bucketOfLine(cellY: number, cellZ: number, shift: number): number {
  return Math.imul(cellY, 0x6a09e667) + Math.imul(cellZ, 0x9e3779b9) >>> shift | 0;
}

export class HashGrid {
  /** A power of two, so that dividing by it is exact. */
  cellSize = 1;
  /** The box around all the points. */
  readonly bounds: Box = new Float64Array(6);
  /** The points' indexes, by bucket and then ascending, and where each bucket starts among them. */
  #order = new Int32Array(0);
  #starts = new Int32Array(0);
  /** The bucket of each point, during a build. */
  #buckets = new Int32Array(0);
  /** A power of two. */
  #bucketCount = 0;

  /** Files the points, with a counting sort. */
  build(points: PointList, cellSize: number): void {
    const { count } = points;
    const bucketCount = 1 << (31 - Math.clz32(Math.max(count, 16)));
    if (count > this.#order.length) {
      this.#order = new Int32Array(withSlack(count));
      this.#buckets = new Int32Array(withSlack(count));
    }
    if (bucketCount >= this.#starts.length) this.#starts = new Int32Array(bucketCount + 1);
    else this.#starts.fill(0, 0, bucketCount + 1);
    this.cellSize = cellSize;
    this.#bucketCount = bucketCount;
    this.#countPoints(points);
    this.#sortPoints(count);
  }

  /**
   * Lists whole buckets that include every point in `box`, some possibly twice. It gives up and returns
   * false if that would cost more than `budget`.
   */
  collect(box: Box, budget: number, out: Candidates): boolean {
    out.reset(this.#order);
    const { bounds } = this;
    const scale = 1 / this.cellSize;
    const firstX = cellOf(Math.max(box[0], bounds[0]), scale);
    const firstY = cellOf(Math.max(box[1], bounds[1]), scale);
    const firstZ = cellOf(Math.max(box[2], bounds[2]), scale);
    const cellsX = cellOf(Math.min(box[3], bounds[3]), scale) - firstX + 1;
    const cellsY = cellOf(Math.min(box[4], bounds[4]), scale) - firstY + 1;
    const cellsZ = cellOf(Math.min(box[5], bounds[5]), scale) - firstZ + 1;
    if (cellsX <= 0 || cellsY <= 0 || cellsZ <= 0) return true;
    const bucketCount = this.#bucketCount;
    // A count is NaN if a coordinate overflowed.
    if (!(cellsY * cellsZ <= budget && cellsX <= bucketCount)) return false;

    const starts = this.#starts;
    const shift = Math.clz32(bucketCount - 1);
    // Cell numbers wrap to 32 bits, here and in the build, so they work at any distance.
    const cellX = firstX | 0, cellY = firstY | 0, cellZ = firstZ | 0;
    for (let offsetZ = 0; offsetZ < cellsZ; offsetZ++) {
      for (let offsetY = 0; offsetY < cellsY; offsetY++) {
        const line = bucketOfLine(cellY + offsetY | 0, cellZ + offsetZ | 0, shift);
        const first = line + cellX & bucketCount - 1;
        const end = first + (cellsX | 0);
        out.addRange(starts[first], starts[Math.min(end, bucketCount)]);
        if (end > bucketCount) out.addRange(0, starts[end - bucketCount]);
        if (out.cost > budget) return false;
      }
    }
    return true;
  }

  /** Finds each point's bucket and the bounds, and counts the points of each bucket in `#starts`. */
  #countPoints({ values, count }: PointList): void {
    const starts = this.#starts;
    const buckets = this.#buckets;
    const mask = this.#bucketCount - 1;
    const shift = Math.clz32(mask);
    const scale = 1 / this.cellSize;
    let minX = Infinity, minY = Infinity, minZ = Infinity;
    let maxX = -Infinity, maxY = -Infinity, maxZ = -Infinity;
    for (let index = 0, at = 0; index < count; index++, at += POINT_LENGTH) {
      const x = values[at + X], y = values[at + Y], z = values[at + Z];
      if (x < minX) minX = x;
      if (y < minY) minY = y;
      if (z < minZ) minZ = z;
      if (x > maxX) maxX = x;
      if (y > maxY) maxY = y;
      if (z > maxZ) maxZ = z;
      const line = bucketOfLine(cellOf(y, scale) | 0, cellOf(z, scale) | 0, shift);
      const bucket = line + (cellOf(x, scale) | 0) & mask;
      buckets[index] = bucket;
      starts[bucket]++;
    }
    this.bounds.set([minX, minY, minZ, maxX, maxY, maxZ]);
  }

  #sortPoints(count: number): void {
    const starts = this.#starts;
    const buckets = this.#buckets;
    const order = this.#order;
    const bucketCount = this.#bucketCount;
    let total = 0;
    for (let bucket = 0; bucket <= bucketCount; bucket++) starts[bucket] = total += starts[bucket];
    // Each entry is now the end of its bucket. Filling backwards moves it to the start.
    for (let index = count - 1; index >= 0; index--) order[--starts[buckets[index]]] = index;
  }
}
