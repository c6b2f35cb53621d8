import type { Feature } from "@basalt/core";
import { installVoxels, type VoxelSave, VoxelWorld } from "@basalt/voxel";
import { WORLD_SIZE } from "./data/config.ts";
import { MATERIALS } from "./data/materials.ts";
import { wilds, type WildsOptions } from "./wilds.ts";

export function newBlocks(seed: number, options: Partial<WildsOptions> = {}): VoxelWorld {
  const terrain = { ...options, generator: wilds, seed };
  return new VoxelWorld({ ...WORLD_SIZE, materials: MATERIALS, terrain });
}

export function openBlocks(save: unknown): VoxelWorld {
  return VoxelWorld.fromJson(save, { materials: MATERIALS, generators: [wilds] });
}

/** The blocks. Without a save their seed is drawn from the game's, so that one number decides everything. */
export function installTerrain(options?: Partial<WildsOptions>, save?: VoxelSave): Feature {
  return installVoxels(({ random }) =>
    save ? openBlocks(save) : newBlocks(random.nextU32(), options)
  );
}
