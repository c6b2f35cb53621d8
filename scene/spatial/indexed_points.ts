import { HashGrid } from "./hash_grid.ts";
import { PointList } from "./point_list.ts";
import { estimateSpacing } from "./spacing.ts";

const MAX_GRIDS = 4;

/** A list this short never gets a grid. */
const MAX_POINTS_ALWAYS_SCANNED = 48;

/** Building a grid takes about as long as this many scans. */
const SCANS_PER_BUILD = 4;

/** A grid serves queries whose reach is within this factor of its cell size. */
const SIZE_TOLERANCE = 2.5;

const MIN_CELL_SIZE = 1 / 1024;
const MAX_CELL_SIZE = 1e30;

/**
 * A list of points, and the grids over it that have proved worth building. Their cell sizes follow the
 * queries, so a game never chooses one. A query gives the same answer from any grid, and from none.
 */
export class IndexedPoints {
  readonly points: PointList = new PointList();
  /** The first `#builtCount` are up to date. The others are kept for their memory. */
  readonly #grids: HashGrid[] = [];
  #builtCount = 0;
  /** The queries that have had no grid since the last build, and all those since the points changed. */
  #scanCount = 0;
  #queryCount = 0;
  #spacing: number | undefined;

  /** Call it when the points are replaced. */
  dropGrids(): void {
    // If a grid paid off last time it probably will again, so the first is built without delay.
    this.#scanCount = this.#queryCount > SCANS_PER_BUILD ? SCANS_PER_BUILD : 0;
    this.#builtCount = this.#queryCount = 0;
    this.#spacing = undefined;
  }

  /**
   * A grid for queries that reach about `reach` from their centre, or `undefined` if the caller should
   * scan the points. A grid is built once such scans have cost as much as building it.
   */
  gridFor(reach: number): HashGrid | undefined {
    if (this.points.count <= MAX_POINTS_ALWAYS_SCANNED || !(reach <= MAX_CELL_SIZE)) {
      return undefined;
    }
    this.#queryCount++;
    const size = Math.max(reach, MIN_CELL_SIZE);
    for (let index = 0; index < this.#builtCount; index++) {
      const { cellSize } = this.#grids[index];
      if (cellSize <= size * SIZE_TOLERANCE && size <= cellSize * SIZE_TOLERANCE) {
        return this.#grids[index];
      }
    }
    if (++this.#scanCount <= SCANS_PER_BUILD) return undefined;
    this.#scanCount = 0;
    return this.#build(size);
  }

  /** A grid for finding the nearest point, with a few points in each cell. */
  gridForNearest(radius: number): HashGrid | undefined {
    if (this.points.count <= MAX_POINTS_ALWAYS_SCANNED) return undefined;
    this.#spacing ??= estimateSpacing(this.points);
    return this.gridFor(Math.min(radius, 2 * this.#spacing));
  }

  #build(size: number): HashGrid {
    const grids = this.#grids;
    // When all are in use, the oldest is replaced.
    if (this.#builtCount === MAX_GRIDS) grids.push(grids.shift()!);
    else this.#builtCount++;
    const grid = grids[this.#builtCount - 1] ??= new HashGrid();
    let cellSize = MIN_CELL_SIZE;
    while (cellSize * Math.SQRT2 < size) cellSize *= 2;
    grid.build(this.points, cellSize);
    return grid;
  }
}
