import { ColumnCache } from "../chunk/column_cache.ts";
import type { Grid } from "../chunk/grid.ts";
import type { WorldLight } from "../light/world_light.ts";

/** What each kind of work takes of a frame's budget, in which meshing a chunk with faces takes 1. */
export const COSTS = {
  mesh: 1,
  /** Finding that a chunk has no faces. */
  skip: 1 / 32,
  /** Handing over a worker's meshes, which the renderer then has to upload. */
  deliver: 1 / 4,
  generateColumn: 4,
  lightColumn: 2,
} as const;

export function columnCacheOf({ storage }: Grid): ColumnCache | undefined {
  return storage.base instanceof ColumnCache ? storage.base : undefined;
}

/** The cost of all that a world has generated and lit so far. Read it before and after some work. */
export function columnCostSoFar(grid: Grid, light: WorldLight | undefined): number {
  return (columnCacheOf(grid)?.generatedCount ?? 0) * COSTS.generateColumn +
    (light?.cache.litCount ?? 0) * COSTS.lightColumn;
}
