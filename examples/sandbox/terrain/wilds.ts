import type { GameRandom } from "@basalt/core";
import { hills, type HillsOptions, type VoxelCanvas, type VoxelGenerator } from "@basalt/voxel";
import { carveCaves } from "./caves.ts";
import { plantTrees } from "./trees.ts";

/** Those of `hills`, and how thick the caves and the trees are, from 0 (none) to 1. */
export type WildsOptions = HillsOptions & { readonly caves: number; readonly trees: number };

/**
 * Hills with caves and trees. The world's materials must have `wood` and `leaves`.
 *
 * Saves hold this name and version in place of the blocks, so any change to what it makes, by a
 * constant or by the order of two draws, needs a new version.
 */
export const wilds: VoxelGenerator<WildsOptions> = {
  name: "wilds",
  version: 1,
  defaults: { groundHeight: 20, amplitude: 4, scale: 24, caves: 0.5, trees: 0.3 },
  generate(blocks: VoxelCanvas, random: GameRandom, options: WildsOptions): void {
    const { caves, trees, ...ground } = options;
    for (const [name, value] of Object.entries({ caves, trees })) {
      if (!(value >= 0 && value <= 1)) {
        throw new RangeError(`Cannot generate wilds: ${name} must be from 0 to 1, but is ${value}`);
      }
    }
    hills.generate(blocks, random, ground);
    // A stream each, so that fewer caves do not move the trees.
    const lowestGround = Math.min(blocks.sizeY, ground.groundHeight - ground.amplitude);
    carveCaves(blocks, random.fork("caves"), caves, lowestGround);
    plantTrees(blocks, random.fork("trees"), trees);
  },
};
