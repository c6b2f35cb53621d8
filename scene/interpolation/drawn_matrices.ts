import { isTransient, NO_ROW, type Row, type World } from "@basalt/core";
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
  const poses = new DrawnPoses(world), { hierarchy } = world;
  if (hierarchy.size === 0) return writeRoots(poses, rows, 0, rows.length, out);
  let mirrored = 0;
  for (let index = 0; index < rows.length; index++) {
    const start = index;
    while (index < rows.length && hierarchy.parentRow(rows[index]) === NO_ROW) index++;
    if (index > start) mirrored += writeRoots(poses, rows, start, index, out);
    if (index === rows.length) break;
    poses.read(rows[index], pose);
    writePose(out, 16 * index);
    if (pose[SCALE_X] * pose[SCALE_Y] * pose[SCALE_Z] < 0) mirrored++;
  }
  return mirrored;
}

/** Straight from the columns, which is several times faster than through a pose. */
function writeRoots(
  { now, past, lag: simulatedLag }: DrawnPoses,
  rows: ArrayLike<Row>,
  start: number,
  end: number,
  out: Matrices,
): number {
  const { x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ } = now;
  const { x: movedX, y: movedY, z: movedZ, qx: pastQx, qy: pastQy, qz: pastQz, qw: pastQw } = past;
  const { scaleX: pastScaleX, scaleY: pastScaleY, scaleZ: pastScaleZ } = past;
  let mirrored = 0;
  for (let index = start; index < end; index++) {
    const row = rows[index], at = 16 * index, lag = isTransient(row) ? 0 : simulatedLag;
    let i = qx[row], j = qy[row], k = qz[row], w = qw[row];
    let width = scaleX[row], height = scaleY[row], depth = scaleZ[row];
    let atX = x[row], atY = y[row], atZ = z[row];
    if (lag > 0) {
      const oldI = pastQx[row], oldJ = pastQy[row], oldK = pastQz[row], oldW = pastQw[row];
      const old = i * oldI + j * oldJ + k * oldK + w * oldW < 0 ? -lag : lag, kept = 1 - lag;
      i = kept * i + old * oldI;
      j = kept * j + old * oldJ;
      k = kept * k + old * oldK;
      w = kept * w + old * oldW;
      width = blendScale(width, pastScaleX[row], lag);
      height = blendScale(height, pastScaleY[row], lag);
      depth = blendScale(depth, pastScaleZ[row], lag);
      atX -= lag * movedX[row];
      atY -= lag * movedY[row];
      atZ -= lag * movedZ[row];
    }
    // Dividing by the squared length normalises the blend without a root.
    const two = 2 / (i * i + j * j + k * k + w * w), i2 = i * two, j2 = j * two, k2 = k * two;
    out[at] = (1 - j * j2 - k * k2) * width;
    out[at + 1] = (i * j2 + w * k2) * width;
    out[at + 2] = (i * k2 - w * j2) * width;
    out[at + 3] = 0;
    out[at + 4] = (i * j2 - w * k2) * height;
    out[at + 5] = (1 - i * i2 - k * k2) * height;
    out[at + 6] = (j * k2 + w * i2) * height;
    out[at + 7] = 0;
    out[at + 8] = (i * k2 + w * j2) * depth;
    out[at + 9] = (j * k2 - w * i2) * depth;
    out[at + 10] = (1 - i * i2 - j * j2) * depth;
    out[at + 11] = 0;
    out[at + 12] = atX;
    out[at + 13] = atY;
    out[at + 14] = atZ;
    out[at + 15] = 1;
    if (width * height * depth < 0) mirrored++;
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
