/**
 * Meshing one chunk may need 25 chunk columns to be generated and 9 to be lit, which is too much for
 * one frame. So that work is done first, a column at a time.
 *
 * @module
 */
import { ColumnCache } from "../chunk/column_cache.ts";
import type { Grid } from "../chunk/grid.ts";
import { lightOf } from "../light/world_light.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { COSTS } from "./costs.ts";
import type { ViewColumn, ViewColumns } from "./view_columns.ts";

/** How many columns to each side of a chunk are read to mesh it. Light needs its own neighbours. */
export function reachOf(withLight: boolean | undefined): number {
  return withLight ? 2 : 1;
}

export function columnCacheOf({ storage }: Grid): ColumnCache | undefined {
  return storage.base instanceof ColumnCache ? storage.base : undefined;
}

/**
 * Goes on with a column's preparation until it has spent `budget`, and gives what it spent. If that
 * is less than `budget`, the column is ready. Each step is taken once, even if a small cache has
 * dropped its result since, so it always comes to an end.
 */
export function prepareColumn(
  blocks: VoxelWorld,
  view: ViewColumns,
  column: ViewColumn,
  withLight: boolean | undefined,
  budget: number,
): number {
  const { grid } = internalsOf("stream chunks", blocks);
  const cache = columnCacheOf(grid);
  const reach = reachOf(withLight);
  const across = 2 * reach + 1;
  const generateSteps = cache && cache.capacity >= across * across ? across * across : 0;
  const steps = generateSteps + (withLight ? 9 : 0);
  let spent = 0;
  while (column.preparedSteps < steps && spent < budget) {
    const step = column.preparedSteps++;
    if (step < generateSteps) {
      const x = column.x + step % across - reach;
      const z = column.z + (step / across | 0) - reach;
      if (!grid.layout.hasChunk(x, 0, z)) continue;
      if (!cache!.has(x, z)) spent += COSTS.generateColumn;
      cache!.get(x, z);
    } else {
      const x = column.x + (step - generateSteps) % 3 - 1;
      const z = column.z + ((step - generateSteps) / 3 | 0) - 1;
      const near = view.at(x, z);
      if (near?.isLit || !grid.layout.hasChunk(x, 0, z)) continue;
      lightOf(blocks).chunkLight(x, 0, z);
      if (near) near.isLit = true;
      spent += COSTS.lightColumn;
    }
  }
  return spent;
}
