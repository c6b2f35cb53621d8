import { type Hierarchy, isTransient, NO_ROW, type Row, type World } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { axisComponent } from "../transform/rotation.ts";
import {
  newPose,
  QW,
  QX,
  QY,
  QZ,
  SCALE_X,
  SCALE_Y,
  SCALE_Z,
  X,
  Y,
  Z,
} from "../world_transform/pose.ts";
import { blendScale, DrawnPoses } from "./drawn_poses.ts";
import type { PoseArrays } from "./pose_history.ts";

const RUN_LENGTH = 256;

type Matrices = Float32Array | Float64Array;

// Scratch space, which holds nothing from one call to the next.
const pose = newPose();

/**
 * Writes a column-major 4x4 matrix of the drawn pose for each row, all of which must have a `Transform`.
 * Gives how many of them mirror. It is for a renderer's hot loop.
 */
export function writeDrawnMatrices(
  world: World,
  rows: ArrayLike<Row>,
  out: Float32Array | Float64Array,
): number {
  if (out.length < 16 * rows.length) {
    refuse(
      "write drawn matrices",
      "the array's length",
      `at least ${16 * rows.length}`,
      out.length,
    );
  }
  const poses = new DrawnPoses(world), { now, past } = poses, { hierarchy } = world;
  let mirrored = 0;
  for (let start = 0; start < rows.length;) {
    const end = endOfRun(hierarchy, rows, start);
    if (end === start) {
      poses.read(rows[start], pose);
      writePose(out, 16 * start++);
      if (pose[SCALE_X] * pose[SCALE_Y] * pose[SCALE_Z] < 0) mirrored++;
      continue;
    }
    // What does not lag is its own past, which no leftover NaN can spoil.
    const lag = isTransient(rows[start]) ? 0 : poses.lag, before = lag === 0 ? now : past;
    writeRotations(now, before, lag, rows, start, end, out);
    writePositions(now, before, lag, rows, start, end, out);
    mirrored += applyScales(now, before, lag, rows, start, end, out);
    start = end;
  }
  return mirrored;
}

/** A **run** is rows with no parent, all simulated or all transient. Its matrices fit the nearest cache. */
function endOfRun(hierarchy: Hierarchy, rows: ArrayLike<Row>, start: number): number {
  const limit = Math.min(rows.length, start + RUN_LENGTH), first = rows[start];
  const isFlat = hierarchy.size === 0, kind = isTransient(first);
  for (let index = start; index < limit; index++) {
    const row = rows[index];
    if (isTransient(row) !== kind || !isFlat && hierarchy.parentRow(row) !== NO_ROW) return index;
  }
  return limit;
}

// Three loops, since one over all twenty columns runs out of registers, and is twice as slow.

function writeRotations(
  now: PoseArrays,
  past: PoseArrays,
  lag: number,
  rows: ArrayLike<Row>,
  start: number,
  end: number,
  out: Matrices,
): void {
  const { qx, qy, qz, qw } = now,
    { qx: pastX, qy: pastY, qz: pastZ, qw: pastW } = past,
    kept = 1 - lag;
  for (let index = start; index < end; index++) {
    const row = rows[index], at = index << 4;
    const newX = qx[row], newY = qy[row], newZ = qz[row], newW = qw[row];
    const oldX = pastX[row], oldY = pastY[row], oldZ = pastZ[row], oldW = pastW[row];
    const old = newX * oldX + newY * oldY + newZ * oldZ + newW * oldW < 0 ? -lag : lag;
    const x = kept * newX + old * oldX, y = kept * newY + old * oldY;
    const z = kept * newZ + old * oldZ, w = kept * newW + old * oldW;
    // Dividing by the squared length normalises the blend without a root.
    const two = 2 / (x * x + y * y + z * z + w * w), x2 = x * two, y2 = y * two, z2 = z * two;
    out[at] = 1 - y * y2 - z * z2;
    out[at + 1] = x * y2 + w * z2;
    out[at + 2] = x * z2 - w * y2;
    out[at + 3] = 0;
    out[at + 4] = x * y2 - w * z2;
    out[at + 5] = 1 - x * x2 - z * z2;
    out[at + 6] = y * z2 + w * x2;
    out[at + 7] = 0;
    out[at + 8] = x * z2 + w * y2;
    out[at + 9] = y * z2 - w * x2;
    out[at + 10] = 1 - x * x2 - y * y2;
    out[at + 11] = 0;
  }
}

function writePositions(
  { x, y, z }: PoseArrays,
  motion: PoseArrays,
  lag: number,
  rows: ArrayLike<Row>,
  start: number,
  end: number,
  out: Matrices,
): void {
  const { x: movedX, y: movedY, z: movedZ } = motion;
  for (let index = start; index < end; index++) {
    const row = rows[index], at = index << 4;
    out[at + 12] = x[row] - lag * movedX[row];
    out[at + 13] = y[row] - lag * movedY[row];
    out[at + 14] = z[row] - lag * movedZ[row];
    out[at + 15] = 1;
  }
}

/** Gives how many mirror. */
function applyScales(
  { scaleX, scaleY, scaleZ }: PoseArrays,
  past: PoseArrays,
  lag: number,
  rows: ArrayLike<Row>,
  start: number,
  end: number,
  out: Matrices,
): number {
  const { scaleX: pastX, scaleY: pastY, scaleZ: pastZ } = past;
  let mirrored = 0;
  for (let index = start; index < end; index++) {
    const row = rows[index], at = index << 4;
    const newX = scaleX[row], newY = scaleY[row], newZ = scaleZ[row];
    const oldX = pastX[row], oldY = pastY[row], oldZ = pastZ[row];
    if (newX === 1 && newY === 1 && newZ === 1 && oldX === 1 && oldY === 1 && oldZ === 1) continue;
    const x = blendScale(newX, oldX, lag),
      y = blendScale(newY, oldY, lag),
      z = blendScale(newZ, oldZ, lag);
    for (let part = at; part < at + 3; part++) {
      out[part] *= x;
      out[part + 4] *= y;
      out[part + 8] *= z;
    }
    if (x * y * z < 0) mirrored++;
  }
  return mirrored;
}

function writePose(out: Matrices, at: number): void {
  const qx = pose[QX], qy = pose[QY], qz = pose[QZ], qw = pose[QW];
  for (let axis = 0; axis < 3; axis++) {
    for (let part = 0; part < 3; part++) {
      out[at + 4 * axis + part] = pose[SCALE_X + axis] * axisComponent(axis, part, qx, qy, qz, qw);
    }
    out[at + 4 * axis + 3] = 0;
  }
  out[at + 12] = pose[X];
  out[at + 13] = pose[Y];
  out[at + 14] = pose[Z];
  out[at + 15] = 1;
}
