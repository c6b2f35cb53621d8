/**
 * The fast path of a pass. A **plain** row has a `Transform`, and a parent that has been visited.
 *
 * Reading and writing typed arrays is most of the cost, so this is one loop that keeps both poses in
 * variables. That is much faster than going through `compose`, whose arithmetic it must repeat
 * exactly: a row gets the same bits whichever of the two composes it.
 *
 * @module
 */
import { type Hierarchy, NO_ROW, type Row } from "@basalt/core";
import { copyPose, differs, IDENTITY, newPose, POSE_LENGTH } from "./pose.ts";
import { type LocalColumns, readWorld, type WorldColumns } from "./pose_columns.ts";
import {
  MOVED,
  type PassCache,
  REFRESHED,
  SHADOWS_LOCAL,
  SHADOWS_WORLD,
} from "./transform_cache.ts";

// Scratch space, which holds nothing from one call to the next.
const loaded = newPose();

/**
 * Visits adjoining rows that have a `Transform` and room in the cache: dynamic ones, or with
 * `areStatic` static ones whose parent has moved. It stops at, and gives, the first whose parent
 * has not been visited, or else `end`. Rows that move and may have `Static` children go into `moved`,
 * which is left out if nothing is static.
 */
export function visitPlainRows(
  start: Row,
  end: Row,
  areStatic: boolean,
  locals: LocalColumns,
  worlds: WorldColumns,
  hierarchy: Hierarchy,
  cache: PassCache,
  moved: Row[] | undefined,
): Row {
  const { stamps, shadows, lacksStaticChild, now } = cache;
  let visitedParent = NO_ROW, loadedParent = NO_ROW, parentStamp = 0;
  let px = 0, py = 0, pz = 0, ax = 0, ay = 0, az = 0, aw = 1, sx = 1, sy = 1, sz = 1;

  for (let row = start; row < end; row++) {
    if (stamps[row] >= now) continue;
    const parent = hierarchy.parentRow(row);
    if (parent !== visitedParent) {
      if (parent >= stamps.length) return row;
      parentStamp = parent === NO_ROW ? now : stamps[parent];
      if (parentStamp < now) return row;
      visitedParent = parent;
    }

    const lx = locals.x[row], ly = locals.y[row], lz = locals.z[row];
    const qx = locals.qx[row], qy = locals.qy[row], qz = locals.qz[row], bw = locals.qw[row];
    const scaleX = locals.scaleX[row], scaleY = locals.scaleY[row], scaleZ = locals.scaleZ[row];
    const at = row * POSE_LENGTH;
    // NaN equals nothing, which only costs an update.
    if (
      !areStatic && (parentStamp & REFRESHED) === 0 && cache.isShadowed(row, SHADOWS_LOCAL) &&
      shadows[at] === lx && shadows[at + 1] === ly && shadows[at + 2] === lz &&
      shadows[at + 3] === qx && shadows[at + 4] === qy && shadows[at + 5] === qz &&
      shadows[at + 6] === bw &&
      shadows[at + 7] === scaleX && shadows[at + 8] === scaleY && shadows[at + 9] === scaleZ
    ) {
      stamps[row] = now | SHADOWS_LOCAL;
      continue;
    }

    if (areStatic) {
      stamps[row] = now | REFRESHED;
    } else {
      stamps[row] = now | SHADOWS_LOCAL | REFRESHED;
      shadows[at] = lx;
      shadows[at + 1] = ly;
      shadows[at + 2] = lz;
      shadows[at + 3] = qx;
      shadows[at + 4] = qy;
      shadows[at + 5] = qz;
      shadows[at + 6] = bw;
      shadows[at + 7] = scaleX;
      shadows[at + 8] = scaleY;
      shadows[at + 9] = scaleZ;
    }

    if (parent !== loadedParent) {
      loadedParent = parent;
      if (parent === NO_ROW) copyPose(IDENTITY, 0, loaded);
      else if ((parentStamp & SHADOWS_WORLD) === 0) readWorld(worlds, parent, loaded);
      else copyPose(shadows, parent * POSE_LENGTH, loaded);
      px = loaded[0], py = loaded[1], pz = loaded[2];
      ax = loaded[3], ay = loaded[4], az = loaded[5], aw = loaded[6];
      sx = loaded[7], sy = loaded[8], sz = loaded[9];
    }

    const x = lx * sx, y = ly * sy, z = lz * sz;
    const tx = 2 * (ay * z - az * y), ty = 2 * (az * x - ax * z), tz = 2 * (ax * y - ay * x);
    const worldX = px + (x + aw * tx + (ay * tz - az * ty)) + 0;
    const worldY = py + (y + aw * ty + (az * tx - ax * tz)) + 0;
    const worldZ = pz + (z + aw * tz + (ax * ty - ay * tx)) + 0;

    let bx = qx, by = qy, bz = qz;
    if (sx < 0 || sy < 0 || sz < 0) {
      if (sy < 0 !== sz < 0) bx = -bx;
      if (sx < 0 !== sz < 0) by = -by;
      if (sx < 0 !== sy < 0) bz = -bz;
    }
    const worldQx = aw * bx + ax * bw + ay * bz - az * by + 0;
    const worldQy = aw * by + ay * bw + az * bx - ax * bz + 0;
    const worldQz = aw * bz + az * bw + ax * by - ay * bx + 0;
    const worldQw = aw * bw - ax * bx - ay * by - az * bz + 0;

    const worldScaleX = sx * scaleX + 0;
    const worldScaleY = sy * scaleY + 0;
    const worldScaleZ = sz * scaleZ + 0;

    if (
      moved !== undefined && lacksStaticChild[row] === 0 &&
      (differs(worlds.worldX[row], worldX) || differs(worlds.worldY[row], worldY) ||
        differs(worlds.worldZ[row], worldZ) || differs(worlds.worldQx[row], worldQx) ||
        differs(worlds.worldQy[row], worldQy) || differs(worlds.worldQz[row], worldQz) ||
        differs(worlds.worldQw[row], worldQw) || differs(worlds.worldScaleX[row], worldScaleX) ||
        differs(worlds.worldScaleY[row], worldScaleY) ||
        differs(worlds.worldScaleZ[row], worldScaleZ))
    ) {
      stamps[row] |= MOVED;
      moved.push(row);
    }
    worlds.worldX[row] = worldX;
    worlds.worldY[row] = worldY;
    worlds.worldZ[row] = worldZ;
    worlds.worldQx[row] = worldQx;
    worlds.worldQy[row] = worldQy;
    worlds.worldQz[row] = worldQz;
    worlds.worldQw[row] = worldQw;
    worlds.worldScaleX[row] = worldScaleX;
    worlds.worldScaleY[row] = worldScaleY;
    worlds.worldScaleZ[row] = worldScaleZ;
  }
  return end;
}
