/**
 * Decides which grids are worth building over one copy of the positions. It affects only speed: a
 * query gives the same answer from any grid, and from none.
 *
 * @module
 */
import { HashGrid } from "./hash_grid.ts";
import type { Positions } from "./positions.ts";
import { estimateSpacing } from "./spacing.ts";

const MAX_GRIDS = 4;

/** A query with this few rows to test never uses a grid. */
const MAX_ROWS_ALWAYS_SCANNED = 48;

/** Building a grid takes about as long as testing each row this many times. */
const BUILD_COST = 4;

/** A grid serves queries whose reach is within this factor of its cell size. */
const SIZE_TOLERANCE = 2.5;

const MIN_CELL_SIZE = 1 / 1024;
const MAX_CELL_SIZE = 1e30;

export class GridCache {
  readonly #positions: Positions;
  /** The first `#builtCount` are up to date. The others are kept for their memory. */
  readonly #grids: HashGrid[] = [];
  #builtCount = 0;
  /** The rows that queries have scanned for want of a grid, less the cost of the builds. */
  #scanned = 0;
  /** The rows that all queries would have scanned if there were no grids. */
  #demand = 0;
  #spacing: number | undefined;

  constructor(positions: Positions) {
    this.#positions = positions;
  }

  /** Call it when the positions are replaced. */
  clear(): void {
    const buildCost = BUILD_COST * this.#positions.count;
    // If a grid paid off last time it probably will again, so the first is built without delay.
    this.#scanned = this.#demand > buildCost ? buildCost : 0;
    this.#builtCount = this.#demand = 0;
    this.#spacing = undefined;
  }

  /**
   * A grid for queries that reach about `reach` from their centre, or `undefined` if the caller should
   * scan its `matchCount` rows. A grid is built once such scans have cost as much as building it.
   */
  gridFor(reach: number, matchCount: number): HashGrid | undefined {
    if (matchCount <= MAX_ROWS_ALWAYS_SCANNED || !(reach <= MAX_CELL_SIZE)) return undefined;
    this.#demand += matchCount;
    const size = Math.max(reach, MIN_CELL_SIZE);
    for (let index = 0; index < this.#builtCount; index++) {
      const { cellSize } = this.#grids[index];
      if (cellSize <= size * SIZE_TOLERANCE && size <= cellSize * SIZE_TOLERANCE) {
        return this.#grids[index];
      }
    }
    this.#scanned += matchCount;
    if (this.#scanned <= BUILD_COST * this.#positions.count) return undefined;
    this.#scanned = 0;
    return this.#build(size);
  }

  /** A grid for finding the nearest row, with a few rows in each cell. */
  gridForNearest(radius: number, matchCount: number): HashGrid | undefined {
    if (matchCount <= MAX_ROWS_ALWAYS_SCANNED) return undefined;
    this.#spacing ??= estimateSpacing(this.#positions);
    return this.gridFor(Math.min(radius, 2 * this.#spacing), matchCount);
  }

  #build(size: number): HashGrid {
    const grids = this.#grids;
    // When all are in use, the oldest is replaced.
    if (this.#builtCount === MAX_GRIDS) grids.push(grids.shift()!);
    else this.#builtCount++;
    const grid = grids[this.#builtCount - 1] ??= new HashGrid();
    let cellSize = MIN_CELL_SIZE;
    while (cellSize * Math.SQRT2 < size) cellSize *= 2;
    grid.build(this.#positions, cellSize);
    return grid;
  }
}
