/**
 * Tests a ray against the boxes of single blocks.
 *
 * @module
 */
import type { Vec3, Vec3Like } from "@basalt/core";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelMaterial } from "../material/material.ts";
import type { BlockBox } from "../material/shapes.ts";

export type Filter = ((material: VoxelMaterial) => boolean) | undefined;

/** The axis of a hit that crossed no face. */
export const NO_AXIS = -1;

/** The cell that a ray is in just after a point. On a boundary, that depends on which way it goes. */
export function firstCell(at: number, heading: number): number {
  return heading < 0 ? Math.ceil(at) - 1 : Math.floor(at);
}

/**
 * Where a ray first meets the boxes of a voxel, and the axis of the face there. `per` is the metres of
 * the ray for each metre along each axis.
 */
export function enterBoxes(
  boxes: readonly BlockBox[],
  voxel: Vec3,
  origin: Vec3Like,
  per: Vec3,
): { distance: number; axis: number } | undefined {
  let nearest = Infinity;
  let nearestAxis = NO_AXIS;
  for (const { min, max } of boxes) {
    let enter = 0;
    let enterAxis = NO_AXIS;
    let leave = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const toMin = voxel[axis] + min[axis] - origin[axis];
      const toMax = voxel[axis] + max[axis] - origin[axis];
      if (!Number.isFinite(per[axis])) {
        if (toMin > 0 || toMax <= 0) leave = 0;
        continue;
      }
      const near = (per[axis] > 0 ? toMin : toMax) * per[axis];
      leave = Math.min(leave, (per[axis] > 0 ? toMax : toMin) * per[axis]);
      if (near <= enter) continue;
      enter = near;
      enterAxis = axis;
    }
    if (leave <= 0 || enter > leave || enter >= nearest) continue;
    nearest = enter;
    nearestAxis = enterAxis;
  }
  return nearest === Infinity ? undefined : { distance: nearest, axis: nearestAxis };
}

/** A ray that starts on a block's exposed face, and goes in, has entered by that face. */
export function startingAxisOf(
  grid: Grid,
  origin: Vec3Like,
  direction: Vec3Like,
  filter: Filter,
): number {
  for (let axis = 0; axis < 3; axis++) {
    // Every face lies on a whole sixteenth.
    if (direction[axis] === 0 || !Number.isInteger(16 * origin[axis])) continue;
    const back: Vec3 = [direction[0], direction[1], direction[2]];
    back[axis] = -back[axis];
    if (!startsInside(grid, origin, back, filter)) return axis;
  }
  return NO_AXIS;
}

function startsInside(grid: Grid, origin: Vec3Like, direction: Vec3, filter: Filter): boolean {
  const voxel = direction.map((heading, axis) => firstCell(origin[axis], heading));
  const { material, boxes } = grid.blocks.byCode[grid.codeAt(voxel[0], voxel[1], voxel[2])];
  if (material.id === 0 || !(filter?.(material) ?? material.solid)) return false;
  return boxes.some(({ min, max }) =>
    direction.every((heading, axis) => {
      const at = origin[axis] - voxel[axis];
      return heading < 0 ? min[axis] < at && at <= max[axis] : min[axis] <= at && at < max[axis];
    })
  );
}
