/**
 * Meshing one chunk may need 25 chunk columns to be generated and 9 to be lit, which is too much for
 * one frame. So that work is done first, a column at a time.
 *
 * @module
 */
import type { Grid } from "../chunk/grid.ts";
import type { WorldLight } from "../light/world_light.ts";
import { columnCacheOf, columnCostSoFar } from "./costs.ts";
import type { ViewColumn } from "./view_columns.ts";

/** How many columns to each side of a chunk are read to mesh it. Light needs its own neighbours. */
export function reachOf(withLight: boolean): number {
  return withLight ? 2 : 1;
}

/**
 * Goes on with a column's preparation until it has spent `budget`, and gives what it spent. If that
 * is less than `budget`, the column is ready. Each step is taken once, even if a small cache has
 * dropped its result since, so it always comes to an end.
 */
export function prepareColumn(
  grid: Grid,
  light: WorldLight | undefined,
  column: ViewColumn,
  budget: number,
): number {
  const cache = columnCacheOf(grid);
  const reach = reachOf(light !== undefined);
  const across = 2 * reach + 1;
  const generateSteps = cache && cache.capacity >= across * across ? across * across : 0;
  const steps = generateSteps + (light ? 9 : 0);
  const costBefore = columnCostSoFar(grid, light);
  let spent = 0;
  while (column.preparedSteps < steps && spent < budget) {
    const step = column.preparedSteps++;
    if (step < generateSteps) {
      grid.chunkAt(column.x + step % across - reach, 0, column.z + (step / across | 0) - reach);
    } else {
      const near = step - generateSteps;
      light!.chunkLight(column.x + near % 3 - 1, 0, column.z + (near / 3 | 0) - 1);
    }
    spent = columnCostSoFar(grid, light) - costBefore;
  }
  return spent;
}
