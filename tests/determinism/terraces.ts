import type { GameRandom } from "@basalt/core";
import { type VoxelGenerator, VoxelWorld } from "@basalt/voxel";
import { YARD } from "./choices.ts";

/**
 * Level ground with steps, and a pit in the yard, where bodies pile up. Every load generates it again,
 * and it costs a fraction of what `hills` does.
 */
const terraces: VoxelGenerator<Record<string, never>> = {
  name: "terraces",
  version: 1,
  defaults: {},
  generate(blocks, random) {
    const { x, y, z } = YARD;
    blocks.fillBox([0, 0, 0], [blocks.sizeX, y, blocks.sizeZ], "stone");
    for (let step = 0; step < 8; step++) {
      const [left, back] = [x + random.int(-7, 5), z + random.int(-7, 5)];
      blocks.fillBox([left, y, back], [left + 3, y + 1, back + 3], "grass");
    }
    blocks.fillBox([x - 2, y - 1, z - 2], [x + 2, y + 1, z + 2], "empty");
  },
};

/** It is long, so that the chunks at its far end usually have no body near them. */
export function makeBlocks(random: GameRandom): VoxelWorld {
  const terrain = { seed: random.int(0, 1e9), generator: terraces };
  return new VoxelWorld({ chunksX: 5, chunksY: 2, chunksZ: 2, terrain });
}
