import { CHUNK_SIZE, COLUMNS } from "../../chunk/chunk.ts";
import { Voxels } from "../../material/materials.ts";
import type { ColumnCanvas } from "../column_generator.ts";
import type { Biome, Landscape } from "./landscape.ts";

/** What later passes need of each x and z of a chunk column, in `columnOf` order. */
export interface Ground {
  readonly heights: Int16Array;
  readonly biomes: readonly Biome[];
  /** Caves stay below this. */
  readonly caveLimits: Int16Array;
}

const SOIL_DEPTH = 3;
/** Ground with a neighbour this much lower is bare rock. */
const CLIFF_HEIGHT = 3;
/** Sea floor deeper than this is gravel. */
const SAND_DEPTH = 7;
/** How much ground lies between a cave and any water. */
const SEA_WALL = 3;
const PADDED = CHUNK_SIZE + 2;

/** Fills a column with stone, soil and sea. */
export function fillGround(column: ColumnCanvas, landscape: Landscape): Ground {
  const { minX, minZ, materials } = column;
  const { seaLevel } = landscape;
  const water = materials.idOf("water");
  const snow = materials.idOf("snow");
  const gravel = materials.idOf("gravel");
  const padded = paddedHeights(column, landscape);
  const heights = new Int16Array(COLUMNS);
  const caveLimits = new Int16Array(COLUMNS);
  const biomes: Biome[] = [];

  for (let index = 0; index < COLUMNS; index++) {
    const x = minX + (index & 15);
    const z = minZ + (index >> 4);
    const at = ((index >> 4) + 1) * PADDED + (index & 15) + 1;
    const height = padded[at];
    const lowest = Math.min(
      height,
      padded[at - 1],
      padded[at + 1],
      padded[at - PADDED],
      padded[at + PADDED],
    );
    const biome = landscape.biomeAt(x, z, height);
    heights[index] = height;
    biomes.push(biome);
    caveLimits[index] = lowest < seaLevel ? lowest - SEA_WALL : height - landscape.caveRoofAt(x, z);

    const isBare = biome === "mountain" || (biome !== "shore" && height - lowest >= CLIFF_HEIGHT);
    const soilLevel = isBare ? height : Math.max(1, height - SOIL_DEPTH);
    column.fill(x, z, 0, soilLevel, Voxels.stone);
    if (isBare) continue;
    if (biome === "shore" || biome === "desert") {
      column.fill(x, z, soilLevel, height, height < seaLevel - SAND_DEPTH ? gravel : Voxels.sand);
      if (height < seaLevel) column.fill(x, z, height, seaLevel, water);
    } else {
      column.fill(x, z, soilLevel, height - 1, Voxels.dirt);
      column.fill(x, z, height - 1, height, biome === "tundra" ? snow : Voxels.grass);
    }
  }
  return { heights, biomes, caveLimits };
}

/** The heights of a column and of one voxel around it, by z and then x. */
function paddedHeights({ minX, minZ }: ColumnCanvas, landscape: Landscape): Int16Array {
  const heights = new Int16Array(PADDED * PADDED);
  for (let z = 0; z < PADDED; z++) {
    for (let x = 0; x < PADDED; x++) {
      heights[z * PADDED + x] = landscape.heightAt(minX + x - 1, minZ + z - 1);
    }
  }
  return heights;
}
