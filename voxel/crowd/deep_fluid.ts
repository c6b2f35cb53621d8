import type { Grid } from "../chunk/grid.ts";

export function hasFluidAt(grid: Grid, x: number, y: number, z: number): boolean {
  return grid.blocks.byCode[grid.codeAt(x, y, z)].level !== undefined;
}

/**
 * Whether a voxel is still fluid with more fluid above it. An agent floats on top of such a voxel, so
 * it is never more than one block deep. Falling fluid carries nothing.
 */
export function isDeepFluid(grid: Grid, x: number, y: number, z: number): boolean {
  return grid.blocks.byCode[grid.codeAt(x, y, z)].level === "source" &&
    hasFluidAt(grid, x, y + 1, z);
}
