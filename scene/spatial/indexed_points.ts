import { type Candidates, HashGrid } from "./hash_grid.ts";
import { type Box, PointList } from "./point_list.ts";
import { estimateSpacing } from "./spacing.ts";

const MAX_GRIDS = 6;

/** A list this short never gets a grid. */
const MAX_POINTS_ALWAYS_SCANNED = 48;

/** Building a grid takes about as long as this many scans. */
const SCANS_PER_BUILD = 4;

/** A grid's candidate costs about this many scanned points, because candidates are out of order. */
export const CANDIDATE_COST = 2;

/** A grid suits queries whose reach is within this factor of its cell size. */
const SIZE_TOLERANCE = 2.5;

const MIN_CELL_SIZE = 1 / 1024;
const MAX_CELL_SIZE = 1e30;

/**
 * A list of points, and the grids over it that have proved worth building. Their cell sizes follow the
 * queries, so a game never chooses one. A query gives the same answer from any grid, and from none.
 */
export class IndexedPoints {
  readonly points: PointList = new PointList();
  /** Whether all the points pass the filter of the query that they were chosen for. */
  isFiltered = false;
  /** The first `#builtCount` are up to date. The others are kept for their memory. */
  readonly #grids: HashGrid[] = [];
  #builtCount = 0;
  /** The work done since the last build by queries that no grid suited, counted in scanned points. */
  #unsuitedWork = 0;
  #queryCount = 0;
  #spacing: number | undefined;

  /** Call it when the points are replaced, and say whether the same queries are likely to follow. */
  dropGrids(expectsSameQueries: boolean): void {
    // If a grid paid off last time it probably will again, so the first is built without delay.
    this.#unsuitedWork = expectsSameQueries && this.#queryCount > SCANS_PER_BUILD ? Infinity : 0;
    this.#builtCount = this.#queryCount = 0;
    this.#spacing = undefined;
  }

  /** The box around all the points, which is known once there is a grid. */
  get bounds(): Box | undefined {
    return this.#builtCount > 0 ? this.#grids[0].bounds : undefined;
  }

  /** A rough distance between neighbours. It is not estimated while the next query must be a scan. */
  get spacing(): number {
    const { count } = this.points;
    const isGridDue = this.#builtCount > 0 || this.#unsuitedWork + count > SCANS_PER_BUILD * count;
    if (count <= MAX_POINTS_ALWAYS_SCANNED || !isGridDue) return MAX_CELL_SIZE;
    return this.#spacing ??= estimateSpacing(this.points);
  }

  /**
   * Lists candidates that include every point in `box`, for which cells of about `reach` are best. It
   * returns false if the caller should scan all the points instead. A grid is built once the queries
   * that lacked one have cost as much as building it.
   */
  collect(box: Box, reach: number, out: Candidates): boolean {
    const { count } = this.points;
    if (count <= MAX_POINTS_ALWAYS_SCANNED || !(reach <= MAX_CELL_SIZE)) return false;
    this.#queryCount++;
    const size = Math.max(reach, MIN_CELL_SIZE);
    const budget = count / CANDIDATE_COST;
    const grid = this.#closestGrid(size);
    const isListed = grid?.collect(box, budget, out) ?? false;
    if (grid && mismatch(grid, size) <= SIZE_TOLERANCE) return isListed;
    this.#unsuitedWork += isListed ? CANDIDATE_COST * out.cost : count;
    if (this.#unsuitedWork <= SCANS_PER_BUILD * count) return isListed;
    this.#unsuitedWork = 0;
    return this.#build(size).collect(box, budget, out);
  }

  #closestGrid(size: number): HashGrid | undefined {
    let closest: HashGrid | undefined;
    for (let index = 0; index < this.#builtCount; index++) {
      const grid = this.#grids[index];
      if (!closest || mismatch(grid, size) < mismatch(closest, size)) closest = grid;
    }
    return closest;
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

function mismatch({ cellSize }: HashGrid, size: number): number {
  return Math.max(cellSize / size, size / cellSize);
}
