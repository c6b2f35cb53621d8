import type { VoxelWorld } from "@basalt/voxel";
import type { Place } from "../../shared/figure.ts";

/** The height of the floor under the middle of a figure's feet, which is where navigation puts it. */
export function floorUnder(blocks: VoxelWorld, { x, y, z }: Place): number {
  let floor = Math.floor(y);
  while (floor > 0 && !blocks.isSolid(Math.floor(x), floor - 1, Math.floor(z))) floor--;
  return floor;
}
