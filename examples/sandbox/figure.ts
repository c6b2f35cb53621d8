import { tag, type Vec3 } from "@basalt/core";
import type { VoxelBox, VoxelWorld } from "@basalt/voxel";

/** Someone who takes up room: an upright box, whose `Transform` is the middle of its feet. */
export const Figure = tag("Figure");

export const FIGURE_HEIGHT = 1.8;
export const FIGURE_RADIUS = 0.3;
export const EYE_HEIGHT = 1.6;

/** Paths graze walls, so touching within this much is not overlapping. */
const SKIN = 1e-3;

export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export function middleOf([x, y, z]: Readonly<Vec3>): Vec3 {
  return [x + 0.5, y + 0.5, z + 0.5];
}

/** The voxels that a figure reaches into. */
function voxelsAround({ x, y, z }: Position): VoxelBox {
  const reach = FIGURE_RADIUS - SKIN;
  return {
    min: [Math.floor(x - reach), Math.floor(y + SKIN), Math.floor(z - reach)],
    max: [Math.ceil(x + reach), Math.ceil(y + FIGURE_HEIGHT - SKIN), Math.ceil(z + reach)],
  };
}

export function reachesInto(position: Position, voxel: Readonly<Vec3>): boolean {
  const { min, max } = voxelsAround(position);
  return voxel.every((at, axis) => at >= min[axis] && at < max[axis]);
}

/** Whether a figure there would be clear of every solid block. */
export function fitsAt(blocks: VoxelWorld, position: Position): boolean {
  const { min, max } = voxelsAround(position);
  for (let z = min[2]; z < max[2]; z++) {
    for (let x = min[0]; x < max[0]; x++) {
      for (let y = min[1]; y < max[1]; y++) if (blocks.isSolid(x, y, z)) return false;
    }
  }
  return true;
}
