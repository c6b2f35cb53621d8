/**
 * The loops that turn a pool's columns into instance matrices and colours. They leave out each matrix's
 * last row, which never changes.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import { writeLinear } from "../../color/linear.ts";
import { CURVE_STEPS } from "./curves.ts";
import type { Pool } from "./pool.ts";

/** What a pool is written to. */
export interface InstanceArrays {
  readonly matrices: Float32Array;
  /** Linear red, green, blue and opacity. */
  readonly colors: Float32Array;
  /** The instance of each particle. */
  readonly slots: Int32Array;
}

const ANGLE_STEPS = 4096;
const QUARTER_TURN = ANGLE_STEPS / 4;
/** It goes on for a quarter turn more, so that it also gives cosines. */
const SINES = Float32Array.from(
  { length: ANGLE_STEPS + QUARTER_TURN },
  (_, step) => Math.sin(2 * Math.PI * step / ANGLE_STEPS),
);

// Scratch space, which holds nothing from one call to the next.
const tintColor = new Float32Array(3);
let currentSizes = new Float32Array(0);

/** Writes every instance. Positions are measured from `origin`. */
export function fillInstances(
  pool: Pool,
  out: InstanceArrays,
  viewMatrix: Float64Array,
  origin: Readonly<Vec3>,
): void {
  if (currentSizes.length < pool.count) currentSizes = new Float32Array(pool.capacity);
  const { mesh, stretch, follow } = pool.effect;
  writeColorsAndSizes(pool, out, currentSizes);
  if (mesh) writeMeshes(pool, out, currentSizes, origin);
  else writeBillboards(pool, out, currentSizes, viewMatrix, origin);
  if (stretch > 0) stretchBillboards(pool, out, currentSizes, viewMatrix);
  if (follow) applyAnchors(pool, out, origin);
}

function writeColorsAndSizes(pool: Pool, out: InstanceArrays, sizes: Float32Array): void {
  const { count, progress, size, tint, effect: { colors: colorCurve, sizes: sizeCurve } } = pool;
  const { colors, slots } = out;
  let lastTint = -1;
  for (let index = 0; index < count; index++) {
    const place = progress[index] * CURVE_STEPS;
    const step = place | 0;
    const before = sizeCurve[step];
    sizes[index] = size[index] * (before + (sizeCurve[step + 1] - before) * (place - step));
    if (tint[index] !== lastTint) writeLinear(lastTint = tint[index], tintColor, 0);
    const from = 4 * step;
    const to = 4 * slots[index];
    colors[to] = colorCurve[from] * tintColor[0];
    colors[to + 1] = colorCurve[from + 1] * tintColor[1];
    colors[to + 2] = colorCurve[from + 2] * tintColor[2];
    colors[to + 3] = colorCurve[from + 3];
  }
}

function writeBillboards(
  { count, x, y, z, progress, angle, angleChange }: Pool,
  { matrices, slots }: InstanceArrays,
  sizes: Float32Array,
  view: Float64Array,
  [originX, originY, originZ]: Readonly<Vec3>,
): void {
  const rightX = view[0], rightY = view[4], rightZ = view[8];
  const upX = view[1], upY = view[5], upZ = view[9];
  const backX = view[2], backY = view[6], backZ = view[10];
  for (let index = 0; index < count; index++) {
    const turns = angle[index] + angleChange[index] * progress[index];
    const step = turns * ANGLE_STEPS & ANGLE_STEPS - 1;
    const sine = sizes[index] * SINES[step];
    const cosine = sizes[index] * SINES[step + QUARTER_TURN];
    const at = 16 * slots[index];
    matrices[at] = cosine * rightX + sine * upX;
    matrices[at + 1] = cosine * rightY + sine * upY;
    matrices[at + 2] = cosine * rightZ + sine * upZ;
    matrices[at + 4] = cosine * upX - sine * rightX;
    matrices[at + 5] = cosine * upY - sine * rightY;
    matrices[at + 6] = cosine * upZ - sine * rightZ;
    matrices[at + 8] = backX;
    matrices[at + 9] = backY;
    matrices[at + 10] = backZ;
    matrices[at + 12] = x[index] - originX;
    matrices[at + 13] = y[index] - originY;
    matrices[at + 14] = z[index] - originZ;
  }
}

/** Points the top of each billboard along its motion across the screen, and lengthens it. */
function stretchBillboards(
  { count, velocityX, velocityY, velocityZ, effect: { stretch } }: Pool,
  { matrices, slots }: InstanceArrays,
  sizes: Float32Array,
  view: Float64Array,
): void {
  const rightX = view[0], rightY = view[4], rightZ = view[8];
  const upX = view[1], upY = view[5], upZ = view[9];
  for (let index = 0; index < count; index++) {
    const x = velocityX[index], y = velocityY[index], z = velocityZ[index];
    const rightward = x * rightX + y * rightY + z * rightZ;
    const upward = x * upX + y * upY + z * upZ;
    const speed = Math.sqrt(rightward * rightward + upward * upward);
    if (speed === 0) continue;
    const width = sizes[index] / speed;
    const length = width + stretch;
    const at = 16 * slots[index];
    matrices[at] = width * (upward * rightX - rightward * upX);
    matrices[at + 1] = width * (upward * rightY - rightward * upY);
    matrices[at + 2] = width * (upward * rightZ - rightward * upZ);
    matrices[at + 4] = length * (rightward * rightX + upward * upX);
    matrices[at + 5] = length * (rightward * rightY + upward * upY);
    matrices[at + 6] = length * (rightward * rightZ + upward * upZ);
  }
}

/** Rodrigues' formula for a rotation around an axis, times the size. */
function writeMeshes(
  { count, x, y, z, progress, angle, angleChange, axis }: Pool,
  { matrices, slots }: InstanceArrays,
  sizes: Float32Array,
  [originX, originY, originZ]: Readonly<Vec3>,
): void {
  for (let index = 0; index < count; index++) {
    const turns = angle[index] + angleChange[index] * progress[index];
    const step = turns * ANGLE_STEPS + 0.5 & ANGLE_STEPS - 1;
    const sine = sizes[index] * SINES[step];
    const cosine = sizes[index] * SINES[step + QUARTER_TURN];
    const rest = sizes[index] - cosine;
    const axisX = axis[3 * index], axisY = axis[3 * index + 1], axisZ = axis[3 * index + 2];
    const at = 16 * slots[index];
    matrices[at] = rest * axisX * axisX + cosine;
    matrices[at + 1] = rest * axisX * axisY + sine * axisZ;
    matrices[at + 2] = rest * axisX * axisZ - sine * axisY;
    matrices[at + 4] = rest * axisX * axisY - sine * axisZ;
    matrices[at + 5] = rest * axisY * axisY + cosine;
    matrices[at + 6] = rest * axisY * axisZ + sine * axisX;
    matrices[at + 8] = rest * axisX * axisZ + sine * axisY;
    matrices[at + 9] = rest * axisY * axisZ - sine * axisX;
    matrices[at + 10] = rest * axisZ * axisZ + cosine;
    matrices[at + 12] = x[index] - originX;
    matrices[at + 13] = y[index] - originY;
    matrices[at + 14] = z[index] - originZ;
  }
}

/** Places each instance again, measured from the entity that it follows. */
function applyAnchors(
  { count, x, y, z, anchors }: Pool,
  { matrices, slots }: InstanceArrays,
  [originX, originY, originZ]: Readonly<Vec3>,
): void {
  for (let index = 0; index < count; index++) {
    const anchor = anchors[index];
    const at = 16 * slots[index];
    matrices[at + 12] = anchor.x - originX + x[index];
    matrices[at + 13] = anchor.y - originY + y[index];
    matrices[at + 14] = anchor.z - originZ + z[index];
  }
}
