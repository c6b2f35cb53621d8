import { NO_ROW, type Row, type Vec3, type World } from "@basalt/core";
import { checkVector, refuse } from "@basalt/core/support";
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
import { subtreeOf } from "./correction_offset.ts";
import { DrawnPoses } from "./drawn_poses.ts";
import { MatrixKernel } from "./matrix_kernel.ts";

const WORLD_ORIGIN: Readonly<Vec3> = [0, 0, 0];

// Scratch space, which holds nothing from one call to the next.
const pose = newPose();

/**
 * Writes a column-major 4x4 matrix of the drawn pose for each row, all of which must have a `Transform`.
 * Gives how many of them mirror. It is for a renderer's hot loop.
 *
 * Positions are measured from `origin`. Far from the world's origin, pass a point near the camera, so
 * that 32-bit floats keep their precision.
 */
export function writeDrawnMatrices(
  world: World,
  rows: ArrayLike<Row>,
  out: Float32Array | Float64Array,
  origin: Readonly<Vec3> = WORLD_ORIGIN,
): number {
  checkVector("write drawn matrices", "origin", origin);
  if (out.length < 16 * rows.length) {
    refuse(
      "write drawn matrices",
      "the array's length",
      `at least ${16 * rows.length}`,
      out.length,
    );
  }
  const poses = new DrawnPoses(world);
  checkRows(rows, poses.now.x.length);
  const kernel = world.tryResource(MatrixKernel);
  const mirrored = out instanceof Float32Array
    ? kernel?.write(poses, rows, out, origin)
    : undefined;
  if (mirrored === undefined) return writeInPlainCode(poses, rows, out, origin);
  if (poses.offsetRow !== NO_ROW) rewriteOffsetRows(poses, rows, out, origin);
  return mirrored;
}

/** Writes the matrices of a client's character and its descendants again, with their offset. */
function rewriteOffsetRows(
  poses: DrawnPoses,
  rows: ArrayLike<Row>,
  out: Float32Array | Float64Array,
  origin: Readonly<Vec3>,
): void {
  const subtree = subtreeOf(poses.world, poses.offsetRow);
  // One bit for each row modulo 32 rules out most rows without a lookup.
  let filter = 0;
  for (const row of subtree) filter |= 1 << row;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!(filter & 1 << row) || !subtree.has(row)) continue;
    writeInPlainCode(poses, [row], out.subarray(16 * index), origin);
  }
}

/** The kernel would read another column, and follow whatever it found there. */
function checkRows(rows: ArrayLike<Row>, capacity: number): void {
  for (let index = 0; index < rows.length; index++) {
    if (rows[index] >= 0 && rows[index] < capacity) continue;
    refuse("write drawn matrices", `rows[${index}]`, "a row that has a Transform", rows[index]);
  }
}

function writeInPlainCode(
  poses: DrawnPoses,
  rows: ArrayLike<Row>,
  out: Float32Array | Float64Array,
  origin: Readonly<Vec3>,
): number {
  const [originX, originY, originZ] = origin;
  const { hierarchy } = poses.world;
  let mirrored = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (hierarchy.parentRow(row) === NO_ROW) poses.blend(row, pose);
    else poses.read(row, pose);
    pose[X] -= originX;
    pose[Y] -= originY;
    pose[Z] -= originZ;
    writeMatrix(pose, out, 16 * index);
    if (pose[SCALE_X] * pose[SCALE_Y] * pose[SCALE_Z] < 0) mirrored++;
  }
  return mirrored;
}

/** `kernel.as.ts` repeats this arithmetic, so change the two together. */
function writeMatrix(pose: Float64Array, out: Float32Array | Float64Array, at: number): void {
  const x = pose[QX], y = pose[QY], z = pose[QZ], w = pose[QW];
  const scaleX = pose[SCALE_X], scaleY = pose[SCALE_Y], scaleZ = pose[SCALE_Z];
  // Dividing by the squared length normalises a blend without a root.
  const two = 2 / (x * x + y * y + z * z + w * w);
  const x2 = x * two;
  const y2 = y * two;
  const z2 = z * two;
  out[at] = (1 - y * y2 - z * z2) * scaleX;
  out[at + 1] = (x * y2 + w * z2) * scaleX;
  out[at + 2] = (x * z2 - w * y2) * scaleX;
  out[at + 3] = 0;
  out[at + 4] = (x * y2 - w * z2) * scaleY;
  out[at + 5] = (1 - x * x2 - z * z2) * scaleY;
  out[at + 6] = (y * z2 + w * x2) * scaleY;
  out[at + 7] = 0;
  out[at + 8] = (x * z2 + w * y2) * scaleZ;
  out[at + 9] = (y * z2 - w * x2) * scaleZ;
  out[at + 10] = (1 - x * x2 - y * y2) * scaleZ;
  out[at + 11] = 0;
  out[at + 12] = pose[X];
  out[at + 13] = pose[Y];
  out[at + 14] = pose[Z];
  out[at + 15] = 1;
}
