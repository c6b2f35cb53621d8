/**
 * The **lattice** has a cell for each place where an agent's footprint can lie, named by its least x and
 * z. A **floor** is a height in a cell at which the footprint has a block under it and room above. A
 * **tile** is 8 x 8 cells, whose floors are merged into level rectangles, the **polygons**. A **link**
 * is a span of a polygon's edge over which the agent can pass to another.
 *
 * @module
 */
export const TILE_SHIFT = 3;
export const TILE_SIZE = 1 << TILE_SHIFT;
export const TILE_CELLS = TILE_SIZE * TILE_SIZE;

export function cellOf(x: number, z: number): number {
  return (x & TILE_SIZE - 1) | (z & TILE_SIZE - 1) << TILE_SHIFT;
}

/** One rise of a shaped block. */
export interface Step {
  /** How far into the block it starts, from the side that the agent goes up. */
  readonly depth: number;
  /** The height of its top. */
  readonly y: number;
}

/**
 * A class, since after a whole bake V8 takes whatever one literal makes to be long-lived, and the garbage
 * of an edit then costs as much as the edit. A polygon's list comes from `slice` for the same reason.
 */
export class Link {
  constructor(
    readonly from: Polygon,
    readonly to: Polygon,
    /** Whether the agent crosses it along x, and not along z. */
    readonly isAlongX: boolean,
    /** Which way it crosses: 1 or -1. */
    readonly sign: number,
    /** Where the edge lies on that axis. */
    readonly at: number,
    /** Where the span starts and ends on the other axis. */
    readonly start: number,
    public end: number,
    /** The way up from the lower polygon, if that takes more than one step, as on stairs. */
    readonly steps: readonly Step[] | undefined,
  ) {}
}

export const NO_LINKS: readonly Link[] = [];

export class Polygon {
  links: readonly Link[] = NO_LINKS;

  // What a search knows of it. The numbers start as fractions so that writing one allocates nothing.
  /** The search that last reached it, and whether that has gone on from it. */
  search = 0;
  isClosed = false;
  via: Link | undefined = undefined;
  /** Where it is entered, the cost of getting there, and that with the least that can remain. */
  entryX = 0.5;
  entryZ = 0.5;
  cost = 0.5;
  estimate = 0.5;
  /** The reverse search that last reached it. */
  flood = 0;
  /** Which of its mesh's rates it has. */
  rateIndex = 0;

  constructor(
    readonly minX: number,
    readonly minZ: number,
    readonly maxX: number,
    readonly maxZ: number,
    readonly y: number,
  ) {}
}

export interface Tile {
  /** Where each cell's floors start in the lists below, lowest first, and then where the last one's end. */
  readonly starts: readonly number[];
  /** The height of the first block above each floor. */
  readonly ceilings: readonly number[];
  /** The polygon that each floor is part of. */
  readonly floors: readonly Polygon[];
  readonly polygons: readonly Polygon[];
  /**
   * The height of the lowest step of the block under each floor, such as the lower half of stairs.
   * Only a tile with solid shapes has this list.
   */
  readonly treads: readonly number[] | undefined;
}

/** A tile's floors, before they are merged into polygons. */
export interface FloorList extends Pick<Tile, "starts" | "ceilings" | "treads"> {
  /** It may be longer than `ceilings`, and lasts only until the next tile is scanned. */
  readonly heights: readonly number[];
}

/** The place in a tile's lists of a cell's floor at `y`, or -1. */
export function floorAt({ starts, floors }: Tile, cell: number, y: number): number {
  for (let floor = starts[cell]; floor < starts[cell + 1]; floor++) {
    if (floors[floor].y === y) return floor;
  }
  return -1;
}

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A point on a polygon. */
export interface MeshPoint extends Point {
  readonly polygon: Polygon;
}

export function clamp(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value;
}
