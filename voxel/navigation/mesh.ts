import type { Grid } from "../chunk/grid.ts";
import type { AgentShape } from "./agent.ts";
import type { Link, Polygon, Tile } from "./tile.ts";

/** A **rate** is the cost of one metre. Each polygon has one of its mesh's rates. */
export interface Rates {
  /** By a polygon's `rateIndex`. The first is 1, and the others ascend. */
  readonly byIndex: Float64Array;
  /** The least and the greatest rate of the ground that is allowed. */
  readonly least: number;
  readonly greatest: number;
  /** The index of forbidden ground, or -1. Its rate is for an agent that starts there, and leaves. */
  readonly forbidden: number;
}

export const PLAIN_RATES: Rates = {
  byIndex: /* @__PURE__ */ Float64Array.of(1),
  least: 1,
  greatest: 1,
  forbidden: -1,
};

/** What a query reads: the baked `NavMesh`, or a `CostMesh` over it. Places are cells of the lattice. */
export interface Mesh {
  readonly grid: Grid;
  readonly shape: AgentShape;
  readonly rates: Rates;
  tileAt(x: number, z: number): Tile | undefined;
  /** Whether a cell has a floor at `y` that is not forbidden. */
  hasFloor(x: number, z: number, y: number): boolean;
  polygonAt(x: number, z: number, y: number): Polygon;
  linksOf(polygon: Polygon): readonly Link[];
}
