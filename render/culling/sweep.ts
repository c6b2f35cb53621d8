/**
 * A **sweep** holds every entity that can be culled against one area. A sphere about the entity's
 * origin settles nearly all of them, and only those near a face need their turned box.
 *
 * @module
 */
import { type Column, type Columns, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import {
  CullState,
  type Pose,
  Renderable,
  Transform,
  type TransformFields,
  worldPoseOf,
  WorldTransform,
} from "@basalt/scene";
import { type Area, NO_REACH } from "./area.ts";
import { type BoundsColumns, OrientedBox, UNIT_HALF } from "./oriented_box.ts";

type PoseColumns = Columns<TransformFields>;

/** Entities whose poses and bounds are found in the same way. */
interface Batch {
  readonly rows: readonly Row[];
  readonly poses: PoseColumns;
  /** Whether `poses` are in the parent's space, and so are of no use for a child. */
  readonly isLocal: boolean;
  /** Absent for entities without a `Renderable`. */
  readonly bounds: BoundsColumns | undefined;
}

// Scratch space, which holds nothing from one entity to the next.
const box = new OrientedBox();

/**
 * Sets `kept` to whether the area keeps each entity, giving its margin to those for which `kept` is
 * already set. An entity with no pose is nowhere that could be culled, so it is always kept.
 */
export function sweep(world: World, area: Area, kept: Column): void {
  const all = world.query(CullState), uncomposed = all.without(WorldTransform);
  function sweepPosed(query: Query, poses: PoseColumns, isLocal: boolean): void {
    const bounded = query.having(Renderable).rows(), plain = query.without(Renderable).rows();
    sweepBatch(world, area, kept, {
      rows: bounded,
      poses,
      isLocal,
      bounds: world.columns(Renderable),
    });
    sweepBatch(world, area, kept, { rows: plain, poses, isLocal, bounds: undefined });
  }
  sweepPosed(all.having(WorldTransform), worldPoses(world), false);
  sweepPosed(uncomposed.having(Transform), world.columns(Transform), true);
  for (const row of uncomposed.without(Transform).rows()) kept[row] = 1;
}

function sweepBatch(world: World, area: Area, kept: Column, batch: Batch): void {
  const { rows, poses, isLocal, bounds } = batch, { hierarchy } = world;
  if (rows.length === 0) return;
  const { x, y, z, scaleX, scaleY, scaleZ } = poses;
  const { centerX, centerY, centerZ, halfX, halfY, halfZ } = world.columns(Renderable);
  const { viewMatrix: view, near, far, reach, margin } = area, hasReach = reach !== NO_REACH;
  const rightX = view[0], rightY = view[4], rightZ = view[8], rightShift = view[12];
  const upX = view[1], upY = view[5], upZ = view[9], upShift = view[13];
  const aheadX = -view[2], aheadY = -view[6], aheadZ = -view[10], aheadShift = -view[14];
  const { cosine: sideCosine, sine: sideSine, half: halfWidth } = area.leftAndRight;
  const { cosine: topCosine, sine: topSine, half: halfHeight } = area.bottomAndTop;

  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (isLocal && hierarchy.parentRow(row) !== NO_ROW) {
      worldPoseOf(world, world.entityAt(row), box.pose);
      kept[row] = box.touches(area, bounds, row, kept[row] !== 0) ? 1 : 0;
      continue;
    }
    // The sum of the extents is never less than the diagonal, and needs no square root.
    const radius = bounds === undefined
      ? (Math.abs(scaleX[row]) + Math.abs(scaleY[row]) + Math.abs(scaleZ[row])) * UNIT_HALF
      : Math.abs(scaleX[row]) * (Math.abs(centerX[row]) + Math.abs(halfX[row])) +
        Math.abs(scaleY[row]) * (Math.abs(centerY[row]) + Math.abs(halfY[row])) +
        Math.abs(scaleZ[row]) * (Math.abs(centerZ[row]) + Math.abs(halfZ[row]));
    const atX = x[row], atY = y[row], atZ = z[row];
    const across = rightX * atX + rightY * atY + rightZ * atZ + rightShift;
    const above = upX * atX + upY * atY + upZ * atZ + upShift;
    const depth = aheadX * atX + aheadY * atY + aheadZ * atZ + aheadShift;
    const pastSide = Math.abs(across) * sideCosine - depth * sideSine - halfWidth;
    const pastTop = Math.abs(above) * topCosine - depth * topSine - halfHeight;
    const pastNear = near - depth, pastFar = depth - far;
    const leeway = kept[row] * margin, outer = leeway + radius, inner = leeway - radius;

    if (pastSide > outer || pastTop > outer || pastNear > outer || pastFar > outer) {
      const squaredDistance = across * across + above * above + depth * depth;
      if (!hasReach || squaredDistance > (reach + radius) * (reach + radius)) {
        kept[row] = 0;
        continue;
      }
      if (Math.sqrt(squaredDistance) + radius < reach) {
        kept[row] = 1;
        continue;
      }
    } else if (pastSide < inner && pastTop < inner && pastNear < inner && pastFar < inner) {
      kept[row] = 1;
      continue;
    }
    readPose(poses, row, box.pose);
    kept[row] = box.touches(area, bounds, row, kept[row] !== 0) ? 1 : 0;
  }
}

/** `WorldTransform`'s columns under `Transform`'s names. */
function worldPoses(world: World): PoseColumns {
  const columns = world.columns(WorldTransform), { worldX: x, worldY: y, worldZ: z } = columns;
  const { worldQx: qx, worldQy: qy, worldQz: qz, worldQw: qw } = columns;
  const { worldScaleX: scaleX, worldScaleY: scaleY, worldScaleZ: scaleZ } = columns;
  return { x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ };
}

function readPose(poses: PoseColumns, row: Row, out: Pose): void {
  out.x = poses.x[row];
  out.y = poses.y[row];
  out.z = poses.z[row];
  out.qx = poses.qx[row];
  out.qy = poses.qy[row];
  out.qz = poses.qz[row];
  out.qw = poses.qw[row];
  out.scaleX = poses.scaleX[row];
  out.scaleY = poses.scaleY[row];
  out.scaleZ = poses.scaleZ[row];
}
