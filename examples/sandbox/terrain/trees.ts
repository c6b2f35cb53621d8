import type { GameRandom } from "@basalt/core";
import { type VoxelCanvas, Voxels } from "@basalt/voxel";

/** A square of this side has at most one tree, whose crown stays inside it. */
const PLOT = 8;
const CROWN_RADIUS = 2.4;
const CROWN_REACH = Math.floor(CROWN_RADIUS);
/** A walker passes under the crown of the shortest. */
const MIN_TRUNK = 5;
const MAX_TRUNK = 7;

/** Plants on grass alone, so never in a cave's mouth or on sand. */
export function plantTrees(blocks: VoxelCanvas, random: GameRandom, density: number): void {
  for (let back = 0; back < blocks.sizeZ; back += PLOT) {
    for (let left = 0; left < blocks.sizeX; left += PLOT) {
      const x = left + random.int(CROWN_REACH, PLOT - CROWN_REACH);
      const z = back + random.int(CROWN_REACH, PLOT - CROWN_REACH);
      const ground = blocks.heightAt(x, z);
      const top = ground + random.int(MIN_TRUNK, MAX_TRUNK + 1);
      if (!random.chance(density) || blocks.get(x, ground - 1, z) !== Voxels.grass) continue;
      if (top + CROWN_REACH > blocks.sizeY) continue;
      blocks.fillSphere([x + 0.5, top - 0.5, z + 0.5], CROWN_RADIUS, "leaves");
      blocks.fillBox([x, ground, z], [x + 1, top, z + 1], "wood");
    }
  }
}
