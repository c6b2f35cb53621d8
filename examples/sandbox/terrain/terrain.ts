import type { Feature } from "@basalt/core";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { WORLD_SIZE } from "./data/config.ts";
import { MATERIALS } from "./data/materials.ts";
import { wilds, type WildsOptions } from "./wilds.ts";

/** The blocks. Their seed is drawn from the game's, so that one number decides everything. */
export function installTerrain(options: Partial<WildsOptions> = {}): Feature {
  return installVoxels(({ random }) =>
    new VoxelWorld({
      ...WORLD_SIZE,
      materials: MATERIALS,
      terrain: { ...options, generator: wilds, seed: random.nextU32() },
    })
  );
}
