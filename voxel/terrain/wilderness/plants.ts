/**
 * Trees are placed from the landscape alone, so a column can draw its part of a tree that stands in the
 * next one. Every column draws them in the same order, so overlapping trees agree too.
 *
 * @module
 */
import { CHUNK_SIZE, COLUMNS } from "../../chunk/chunk.ts";
import { Voxels } from "../../material/materials.ts";
import type { ColumnCanvas } from "../column_generator.ts";
import type { Ground } from "./ground.ts";
import type { Biome, Landscape } from "./landscape.ts";

interface Species {
  readonly trunk: string;
  /** The least height of the trunk. It may be up to two more. */
  readonly trunkHeight: number;
  readonly foliage?: string;
  /** The squared radius of each layer of foliage, from just above the trunk downwards. */
  readonly layers: readonly number[];
}

const OAK: Species = { trunk: "log", trunkHeight: 4, foliage: "leaves", layers: [1, 5, 5] };
const PINE: Species = { trunk: "log", trunkHeight: 6, foliage: "needles", layers: [0, 1, 2, 1, 5] };
const CACTUS: Species = { trunk: "cactus", trunkHeight: 2, layers: [] };

/** What grows in each biome, and the chance that a cell has one. */
const TREES: Partial<Record<Biome, { readonly species: Species; readonly chance: number }>> = {
  plains: { species: OAK, chance: 0.025 },
  forest: { species: OAK, chance: 0.6 },
  taiga: { species: PINE, chance: 0.5 },
  tundra: { species: PINE, chance: 0.04 },
  desert: { species: CACTUS, chance: 0.06 },
};
const MAX_CHANCE = 0.6;

/** Each square of this size holds at most one tree. */
const CELL = 6;
const CROWN_RADIUS = 2;

export function plantTrees(column: ColumnCanvas, landscape: Landscape): void {
  const noise = landscape.noise("trees");
  const firstCell = (min: number) => Math.floor((min - CROWN_RADIUS) / CELL) * CELL;
  const reach = CHUNK_SIZE + CROWN_RADIUS;
  for (let back = firstCell(column.minZ); back < column.minZ + reach; back += CELL) {
    for (let left = firstCell(column.minX); left < column.minX + reach; left += CELL) {
      const roll = noise.hash(left, 0, back);
      if (roll >= MAX_CHANCE) continue;
      // Leaving the cell's edge free keeps trunks out of each other's foliage.
      const x = left + Math.floor(noise.hash(left, 1, back) * (CELL - CROWN_RADIUS));
      const z = back + Math.floor(noise.hash(left, 2, back) * (CELL - CROWN_RADIUS));
      const bottom = landscape.heightAt(x, z);
      const tree = TREES[landscape.biomeAt(x, z, bottom)];
      if (!tree || roll >= tree.chance) continue;
      if (landscape.isClearing(x, z) || landscape.caveRoofAt(x, z) === 0) continue;
      const top = bottom + tree.species.trunkHeight + Math.floor(noise.hash(left, 3, back) * 3);
      if (top < column.sizeY) drawTree(column, tree.species, x, z, bottom, top);
    }
  }
}

function drawTree(
  column: ColumnCanvas,
  { trunk, foliage, layers }: Species,
  x: number,
  z: number,
  bottom: number,
  top: number,
): void {
  for (let layer = 0; layer < layers.length; layer++) {
    for (let offsetZ = -CROWN_RADIUS; offsetZ <= CROWN_RADIUS; offsetZ++) {
      for (let offsetX = -CROWN_RADIUS; offsetX <= CROWN_RADIUS; offsetX++) {
        if (offsetX * offsetX + offsetZ * offsetZ > layers[layer]) continue;
        if (column.get(x + offsetX, top - layer, z + offsetZ) !== Voxels.empty) continue;
        column.set(x + offsetX, top - layer, z + offsetZ, foliage!);
      }
    }
  }
  column.fill(x, z, bottom, top, trunk);
}

/** Scatters tall grass and flowers on what grass is left. */
export function plantGrass(column: ColumnCanvas, landscape: Landscape, ground: Ground): void {
  const noise = landscape.noise("grass");
  for (let index = 0; index < COLUMNS; index++) {
    const x = column.minX + (index & 15);
    const y = ground.heights[index];
    const z = column.minZ + (index >> 4);
    const chance = ground.biomes[index] === "plains" ? 0.06 : 0.02;
    const roll = noise.hash(x, 0, z);
    if (roll >= chance || column.get(x, y - 1, z) !== Voxels.grass) continue;
    if (column.get(x, y, z) !== Voxels.empty) continue;
    column.set(x, y, z, roll < chance / 6 ? "flower" : "tall_grass");
  }
}
