/**
 * A **sweep** holds every entity that can be culled against one area: first by the sieve, and where
 * that leaves a doubt, by its turned box.
 *
 * @module
 */
import {
  type Column,
  type Hierarchy,
  NO_ROW,
  type Query,
  type Row,
  type World,
} from "@basalt/core";
import {
  CullState,
  type Pose,
  Renderable,
  Transform,
  worldPoseOf,
  WorldTransform,
} from "@basalt/scene";
import type { Area } from "./area.ts";
import { type BoundsColumns, OrientedBox } from "./oriented_box.ts";
import { CHUNK_ROWS, DOUBTFUL, type PoseColumns, sieve } from "./sieve.ts";

/** A sweep of those entities whose poses and bounds are found in the same way. */
interface Batch {
  readonly world: World;
  readonly area: Area;
  readonly kept: Column;
  readonly poses: PoseColumns;
  /** Whether `poses` are in the parent's space, and so say nothing of where a child is. */
  readonly isLocal: boolean;
  /** Absent for entities without a `Renderable`. */
  readonly bounds: BoundsColumns | undefined;
}

// Scratch space, which holds nothing from one chunk to the next.
const box = new OrientedBox(), verdicts = new Uint8Array(CHUNK_ROWS);

/**
 * Sets `kept` to whether the area keeps each entity, giving its margin to those for which `kept` is
 * already set. An entity with no pose is nowhere that could be culled, so it is always kept.
 */
export function sweep(world: World, area: Area, kept: Column): void {
  function sweepPosed(query: Query, poses: PoseColumns, isLocal: boolean): void {
    const bounds = world.columns(Renderable);
    sweepBatch(query.having(Renderable), { world, area, kept, poses, isLocal, bounds });
    sweepBatch(query.without(Renderable), { world, area, kept, poses, isLocal, bounds: undefined });
  }
  const all = world.query(CullState), uncomposed = all.without(WorldTransform);
  sweepPosed(all.having(WorldTransform), worldPoses(world), false);
  sweepPosed(uncomposed.having(Transform), world.columns(Transform), true);
  for (const row of uncomposed.without(Transform).rows()) kept[row] = 1;
}

function sweepBatch(query: Query, batch: Batch): void {
  const { world: { hierarchy }, area, kept, poses, isLocal, bounds } = batch;
  query.spans((first, last) => {
    for (let start = first; start < last; start = start + CHUNK_ROWS as Row) {
      const end = Math.min(last, start + CHUNK_ROWS) as Row;
      sieve(area, poses, bounds, kept, start, end, verdicts);
      if (isLocal && hierarchy.size > 0) doubtChildren(hierarchy, start, end);
      let row = acceptVerdicts(verdicts, kept, start, start, end);
      for (; row < end; row = acceptVerdicts(verdicts, kept, start, row + 1 as Row, end)) {
        settle(batch, row);
      }
    }
  });
}

function doubtChildren(hierarchy: Hierarchy, start: Row, end: Row): void {
  for (let row = start; row < end; row++) {
    if (hierarchy.parentRow(row) !== NO_ROW) verdicts[row - start] = DOUBTFUL;
  }
}

/** Copies a chunk's verdicts to `kept` from a row on, and gives the first doubtful row, or `end`. */
function acceptVerdicts(verdicts: Uint8Array, kept: Column, start: Row, from: Row, end: Row): Row {
  for (let row = from; row < end; row++) {
    const verdict = verdicts[row - start];
    if (verdict === DOUBTFUL) return row;
    kept[row] = verdict;
  }
  return end;
}

function settle({ world, area, kept, poses, isLocal, bounds }: Batch, row: Row): void {
  if (isLocal && world.hierarchy.parentRow(row) !== NO_ROW) {
    worldPoseOf(world, world.entityAt(row), box.pose);
  } else readPose(poses, row, box.pose);
  kept[row] = box.touches(area, bounds, row, kept[row] !== 0) ? 1 : 0;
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
