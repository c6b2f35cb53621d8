/**
 * Instance matrices and debug lines are 32-bit floats, which are 6 cm apart at 1,000 km. So they are
 * measured from the **draw origin**, a point near the camera, and their objects stand at that point.
 *
 * @module
 */
import type { Vec3, World } from "@basalt/core";
import { drawnPoseOf, Transform, viewCamera } from "@basalt/scene";

/** Up to here a coordinate is precise enough as it is. No bounded voxel world is larger. */
const PRECISE_RANGE = 4096;
/** The origin moves in steps, so that what stands still keeps its numbers from frame to frame. */
const STEP = 256;

/** Where the view's camera is drawn, or the world's origin if there is no camera. */
export function eyeOf(world: World): Readonly<Vec3> {
  let placed = viewCamera(world);
  while (placed !== undefined && !world.has(placed, Transform)) placed = world.parentOf(placed);
  if (placed === undefined) return [0, 0, 0];
  const { x, y, z } = drawnPoseOf(world, placed);
  return Number.isFinite(x + y + z) ? [x, y, z] : [0, 0, 0];
}

export function drawOriginOf(world: World): Readonly<Vec3> {
  const [x, y, z] = eyeOf(world);
  return [snap(x), snap(y), snap(z)];
}

function snap(coordinate: number): number {
  return Math.abs(coordinate) > PRECISE_RANGE ? Math.round(coordinate / STEP) * STEP : 0;
}
