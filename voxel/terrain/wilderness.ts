import type { ColumnCanvas, ColumnGenerator } from "./column_generator.ts";
import { carveCaves } from "./wilderness/caves.ts";
import { fillGround } from "./wilderness/ground.ts";
import { Landscape } from "./wilderness/landscape.ts";
import { WILDERNESS_MATERIALS } from "./wilderness/materials.ts";
import { placeOre } from "./wilderness/ore.ts";
import { plantGrass, plantTrees } from "./wilderness/plants.ts";

/** Kept only to save seeding its noises again for each column. */
let landscape: Landscape | undefined;

/**
 * The built-in generator of endless worlds: seas, rivers, biomes, mountains, caves, ore and trees. It
 * fits itself to the world's height, and the origin is always dry, open ground.
 *
 * ```ts
 * import { VoxelWorld, wilderness } from "@basalt/voxel";
 * import { assert } from "@std/assert";
 *
 * const blocks = VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7, generator: wilderness } });
 * assert(blocks.heightAt(0, 0) > 48);
 * assert(blocks.materials.has("iron_ore"));
 * ```
 */
export const wilderness: ColumnGenerator = Object.freeze({
  name: "wilderness",
  version: 1,
  materials: WILDERNESS_MATERIALS,
  generateColumn(column: ColumnCanvas, seed: number | string): void {
    if (landscape?.seed !== seed || landscape.sizeY !== column.sizeY) {
      landscape = new Landscape(seed, column.sizeY);
    }
    const ground = fillGround(column, landscape);
    placeOre(column, landscape, ground);
    carveCaves(column, landscape, ground);
    plantTrees(column, landscape);
    plantGrass(column, landscape, ground);
  },
});
