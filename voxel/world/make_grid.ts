import { refuse } from "@basalt/core/support";
import { type Chunk, uniformChunk } from "../chunk/chunk.ts";
import { ColumnCache } from "../chunk/column_cache.ts";
import { Grid } from "../chunk/grid.ts";
import type { Layout } from "../chunk/layout.ts";
import { BoundedStorage, EndlessStorage } from "../chunk/storage.ts";
import { blockTableOf, type VoxelMaterials } from "../material/materials.ts";
import { generateColumn } from "../terrain/column_generator.ts";
import { columnRecipeOf, type Terrain } from "../terrain/generator.ts";

/** About 30 MB of the built-in terrain at 8 chunks high. */
export const DEFAULT_CACHED_COLUMNS = 768;

/** A grid with no edits. It has the terrain of a column generator, and is otherwise empty. */
export function makeGrid(
  action: string,
  layout: Layout,
  materials: VoxelMaterials,
  terrain: Terrain | undefined,
  cachedColumns: number,
): Grid {
  const recipe = columnRecipeOf(terrain);
  const air = uniformChunk(blockTableOf(materials).byCode[0]);
  const emptyColumn = new Array<Chunk>(layout.chunksY).fill(air);
  const columnAt = (x: number, z: number): readonly Chunk[] =>
    recipe ? generateColumn(recipe, materials, layout.chunksY, x, z) : emptyColumn;

  if (layout.isEndless) {
    if (terrain && !recipe) {
      const rule = "a ColumnGenerator, with generateColumn, for an endless world";
      refuse(action, "the generator", rule, terrain.generator.name);
    }
    const cache = new ColumnCache(layout, columnAt, cachedColumns);
    // Options that the generator refuses must fail now, and not in the middle of a game.
    cache.get(0, 0);
    return new Grid(layout, materials, new EndlessStorage(layout, cache));
  }

  const base = new Array<Chunk>(layout.count).fill(air);
  for (let z = 0; recipe && z < layout.chunksZ; z++) {
    for (let x = 0; x < layout.chunksX; x++) {
      columnAt(x, z).forEach((chunk, y) => base[layout.indexOf(x, y, z)] = chunk);
    }
  }
  return new Grid(layout, materials, new BoundedStorage(layout, base));
}
