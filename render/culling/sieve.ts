/**
 * The **sieve** is the quick test: a sphere about an entity's origin that holds its box however it
 * is turned. That settles all but the **doubtful** entities, which lie near a face of the area.
 *
 * It works on a **chunk** of adjoining rows, in several small loops: V8 lifts the checks on a column
 * out of a loop only if that is short, makes no calls and is entered often.
 *
 * @module
 */
import type { Column, Columns, Row } from "@basalt/core";
import type { TransformFields } from "@basalt/scene";
import { type Area, NO_REACH } from "./area.ts";
import { type BoundsColumns, UNIT_HALF } from "./oriented_box.ts";

export type PoseColumns = Columns<TransformFields>;

/** The most rows in a chunk. */
export const CHUNK_ROWS = 512;

/** What the sieve makes of an entity. The first two are also what a `bool` column holds. */
export const OUTSIDE = 0, INSIDE = 1, DOUBTFUL = 2;

/** Sums with the far plane's depth lose this share of it at most, which only adds to the doubt. */
const ROUNDING = 8 * Number.EPSILON;

// Scratch space, which holds nothing from one chunk to the next.
const radii = new Float64Array(CHUNK_ROWS);

/** Fills `verdicts`, from index 0, for the rows from `start` up to `end`. */
export function sieve(
  area: Area,
  poses: PoseColumns,
  bounds: BoundsColumns | undefined,
  kept: Column,
  start: Row,
  end: Row,
  verdicts: Uint8Array,
): void {
  if (bounds) measureBounds(poses, bounds, start, end, radii);
  else measureUnitBoxes(poses, start, end, radii);
  testFaces(area, poses, kept, start, end, radii, verdicts);
  if (area.reach !== NO_REACH) testReach(area, poses, start, end, radii, verdicts);
}

/** The distance from each entity's origin to its farthest corner. */
function measureBounds(
  poses: PoseColumns,
  bounds: BoundsColumns,
  start: Row,
  end: Row,
  radii: Float64Array,
): void {
  const { scaleX, scaleY, scaleZ } = poses,
    { centerX, centerY, centerZ, halfX, halfY, halfZ } = bounds;
  for (let row = start; row < end; row++) {
    const farthestX = scaleX[row] * (Math.abs(centerX[row]) + Math.abs(halfX[row]));
    const farthestY = scaleY[row] * (Math.abs(centerY[row]) + Math.abs(halfY[row]));
    const farthestZ = scaleZ[row] * (Math.abs(centerZ[row]) + Math.abs(halfZ[row]));
    radii[row - start] = Math.sqrt(
      farthestX * farthestX + farthestY * farthestY + farthestZ * farthestZ,
    );
  }
}

function measureUnitBoxes(poses: PoseColumns, start: Row, end: Row, radii: Float64Array): void {
  const { scaleX, scaleY, scaleZ } = poses;
  for (let row = start; row < end; row++) {
    const sizeX = scaleX[row], sizeY = scaleY[row], sizeZ = scaleZ[row];
    radii[row - start] = UNIT_HALF * Math.sqrt(sizeX * sizeX + sizeY * sizeY + sizeZ * sizeZ);
  }
}

function testFaces(
  area: Area,
  { x, y, z }: PoseColumns,
  kept: Column,
  start: Row,
  end: Row,
  radii: Float64Array,
  verdicts: Uint8Array,
): void {
  const { viewMatrix: view, near, far, margin } = area;
  const rightX = view[0], rightY = view[4], rightZ = view[8], rightShift = view[12];
  const upX = view[1], upY = view[5], upZ = view[9], upShift = view[13];
  const aheadX = -view[2], aheadY = -view[6], aheadZ = -view[10], aheadShift = -view[14];
  const { cosine: sideCosine, sine: sideSine, half: halfWidth } = area.leftAndRight;
  const { cosine: topCosine, sine: topSine, half: halfHeight } = area.bottomAndTop;
  const middle = (near + far) / 2, halfDepth = (far - near) / 2, rounding = far * ROUNDING;
  for (let row = start; row < end; row++) {
    const atX = x[row], atY = y[row], atZ = z[row], radius = radii[row - start] + rounding;
    const across = rightX * atX + rightY * atY + rightZ * atZ + rightShift;
    const above = upX * atX + upY * atY + upZ * atZ + upShift;
    const depth = aheadX * atX + aheadY * atY + aheadZ * atZ + aheadShift;
    const pastSide = Math.abs(across) * sideCosine - depth * sideSine - halfWidth;
    const pastTop = Math.abs(above) * topCosine - depth * topSine - halfHeight;
    const pastEnd = Math.abs(depth - middle) - halfDepth;
    const past = larger(larger(pastSide, pastTop), pastEnd) - kept[row] * margin;
    verdicts[row - start] = DOUBTFUL - 2 * +(past > radius) - +(past < -radius);
  }
}

/** `Math.max` branches, and in a scattered crowd that could not be predicted. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}

/** Takes back the verdict on what is outside the faces, but may be within reach. */
function testReach(
  { viewMatrix: view, reach }: Area,
  { x, y, z }: PoseColumns,
  start: Row,
  end: Row,
  radii: Float64Array,
  verdicts: Uint8Array,
): void {
  const eyeX = -(view[0] * view[12] + view[1] * view[13] + view[2] * view[14]);
  const eyeY = -(view[4] * view[12] + view[5] * view[13] + view[6] * view[14]);
  const eyeZ = -(view[8] * view[12] + view[9] * view[13] + view[10] * view[14]);
  for (let row = start; row < end; row++) {
    const awayX = x[row] - eyeX, awayY = y[row] - eyeY, awayZ = z[row] - eyeZ, index = row - start;
    const distance = Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ);
    if (distance - radii[index] > reach) continue;
    if (distance + radii[index] < reach) verdicts[index] = INSIDE;
    else if (verdicts[index] === OUTSIDE) verdicts[index] = DOUBTFUL;
  }
}
