/** What the tests of fluids share. */
import { assert } from "@std/assert";
import {
  type ColumnGenerator,
  type VoxelMaterialOptions,
  VoxelMaterials,
  VoxelWorld,
} from "../mod.ts";

export const MATERIALS: readonly VoxelMaterialOptions[] = [
  { name: "water", fluid: { spread: 3 } },
  { name: "lava", fluid: { spread: 2 } },
  { name: "reed", shape: "cross" },
  { name: "steps", shape: "stairs" },
];
export const materials = new VoxelMaterials(MATERIALS);

/** The height of the ground, so that fluid on it is at the top of a chunk. */
export const GROUND = 15;

/** How many columns `plain` has generated. */
export const generated = { count: 0 };

/** Level ground. With `seaDepth` a sea covers it, and with `hasSprings` each column has a source in mid-air. */
export const plain: ColumnGenerator<{ seaDepth: number; hasSprings: boolean }> = {
  name: "plain",
  version: 1,
  defaults: { seaDepth: 0, hasSprings: false },
  generateColumn(column, _seed, { seaDepth, hasSprings }) {
    generated.count++;
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) {
        column.fill(x, z, 0, GROUND, "stone");
        column.fill(x, z, GROUND, GROUND + seaDepth, "water");
      }
    }
    if (hasSprings) column.set(column.minX + 8, GROUND + 5, column.minZ + 8, "water");
  },
};

export function endlessPlain(
  options: Partial<typeof plain.defaults> = {},
  cachedColumns?: number,
  table = materials,
): VoxelWorld {
  const terrain = { seed: 1, generator: plain, ...options };
  return VoxelWorld.endless({ chunksY: 2, materials: table, terrain, cachedColumns });
}

export function reopen(json: unknown, table = materials): VoxelWorld {
  return VoxelWorld.fromJson(json, { materials: table, generators: [plain] });
}

export function settle(blocks: VoxelWorld, maxChanges?: number): void {
  for (let step = 0; blocks.stepFluids(maxChanges) > 0; step++) {
    assert(step < 2000, "it never rests");
  }
}

/** A row of voxels along x: "." for air, a level, "S" for a source, "F" for falling, or else "#". */
export function rowOf(
  blocks: VoxelWorld,
  minX: number,
  maxX: number,
  y: number,
  z: number,
): string {
  return Array.from({ length: maxX - minX + 1 }, (_, index) => {
    const { level, material } = blocks.blockAt(minX + index, y, z);
    return level === undefined ? material.id === 0 ? "." : "#" : String(level)[0].toUpperCase();
  }).join("");
}
