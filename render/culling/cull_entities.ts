/**
 * Tests every entity that can be culled against one area: first by its bounding sphere, and by its
 * oriented box if the sphere does not decide.
 *
 * @module
 */
import { type Column, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import {
  CullState,
  type Pose,
  Renderable,
  Transform,
  worldPoseOf,
  WorldTransform,
} from "@basalt/scene";
import type { Area } from "./area.ts";
import { OrientedBox } from "./oriented_box.ts";
import { type Boxes, CHUNK_ROWS, type PoseColumns, SphereCuller } from "./sphere_culler.ts";

// Scratch space, which holds nothing from one entity to the next.
const box = new OrientedBox();

/**
 * Sets `kept` to whether the area keeps each entity, giving its margin to those for which `kept` is
 * already set. An entity with no pose is nowhere that could be culled, so it is always kept.
 */
export function cullEntities(world: World, area: Area, kept: Column): void {
  const culler = new SphereCuller(world, area, kept);
  function cullBoxes(query: Query, boxes: Boxes): void {
    query.spans((first, last) => {
      for (let start = first; start < last; start = start + CHUNK_ROWS as Row) {
        const count = culler.classify(boxes, start, Math.min(last, start + CHUNK_ROWS) as Row);
        for (let index = 0; index < count; index++) {
          testBox(world, area, boxes, kept, culler.undecided[index] as Row);
        }
      }
    });
  }
  function cullPosed(query: Query, poses: PoseColumns, isLocal: boolean): void {
    cullBoxes(query.having(Renderable), { poses, isLocal, bounds: world.columns(Renderable) });
    cullBoxes(query.without(Renderable), { poses, isLocal, bounds: undefined });
  }
  const all = world.query(CullState);
  const uncomposed = all.without(WorldTransform);
  cullPosed(all.having(WorldTransform), worldPoses(world), false);
  cullPosed(uncomposed.having(Transform), world.columns(Transform), true);
  for (const row of uncomposed.without(Transform).rows()) kept[row] = 1;
}

function testBox(world: World, area: Area, boxes: Boxes, kept: Column, row: Row): void {
  const { poses, isLocal, bounds } = boxes;
  if (isLocal && world.hierarchy.parentRow(row) !== NO_ROW) {
    worldPoseOf(world, world.entityAt(row), box.pose);
  } else readPose(poses, row, box.pose);
  kept[row] = box.touches(area, bounds, row, kept[row] !== 0) ? 1 : 0;
}

/** `WorldTransform`'s columns under `Transform`'s names. */
function worldPoses(world: World): PoseColumns {
  const columns = world.columns(WorldTransform);
  const { worldX: x, worldY: y, worldZ: z } = columns;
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
