import type { Grid } from "../chunk/grid.ts";
import type { VoxelMaterial } from "../material/material.ts";

/** The fluid at a point. */
export interface FluidSample {
  /** Which fluid it is. */
  readonly material: VoxelMaterial;
  /** The height at which that fluid ends, straight above the point. */
  readonly surface: number;
}

/** Whether a point is below the top of its voxel's fluid. Fluid with more of itself above fills its voxel. */
export function isInFluid(grid: Grid, x: number, y: number, z: number): boolean {
  const { byCode } = grid.blocks;
  const voxelX = Math.floor(x), voxelY = Math.floor(y), voxelZ = Math.floor(z);
  const { material, level, boxes } = byCode[grid.codeAt(voxelX, voxelY, voxelZ)];
  if (level === undefined) return false;
  return y - voxelY < boxes[0].max[1] ||
    byCode[grid.codeAt(voxelX, voxelY + 1, voxelZ)].material === material;
}

export function sampleFluid(grid: Grid, x: number, y: number, z: number): FluidSample | undefined {
  if (!isInFluid(grid, x, y, z)) return undefined;
  const { byCode } = grid.blocks;
  const voxelX = Math.floor(x), voxelZ = Math.floor(z);
  let top = Math.floor(y);
  const { material } = byCode[grid.codeAt(voxelX, top, voxelZ)];
  while (byCode[grid.codeAt(voxelX, top + 1, voxelZ)].material === material) top++;
  return { material, surface: top + byCode[grid.codeAt(voxelX, top, voxelZ)].boxes[0].max[1] };
}
