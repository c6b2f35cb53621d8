import { type Column, type Columns, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import {
  type Pose,
  Renderable,
  type RenderableFields,
  Transform,
  worldPoseOf,
  WorldTransform,
} from "@basalt/scene";

/** The most spheres that are listed at a time, so that they stay in the processor's cache. */
export const CHUNK_ROWS = 1024;

/** Half the size of an entity that has no `Renderable`, as culling takes it. */
const UNIT_HALF = 0.5;

/** For some entities, a sphere about the origin of each that holds its bounds however it is turned. */
export interface Spheres {
  count: number;
  readonly rows: Int32Array;
  /** The x, y, z and radius of each. */
  readonly numbers: Float64Array;
}

type PoseColumns = Readonly<Record<"x" | "y" | "z" | "scaleX" | "scaleY" | "scaleZ", Column>>;
type Bounds = Columns<RenderableFields> | undefined;

// Scratch space, which holds nothing from one chunk to the next.
const spheres: Spheres = {
  count: 0,
  rows: new Int32Array(CHUNK_ROWS),
  numbers: new Float64Array(4 * CHUNK_ROWS),
};
const pose: Pose = {
  x: 0,
  y: 0,
  z: 0,
  qx: 0,
  qy: 0,
  qz: 0,
  qw: 1,
  scaleX: 1,
  scaleY: 1,
  scaleZ: 1,
};

/** Gives `visit` the spheres of a query's rows whose flag in `skipped` is 0, a chunk at a time. */
export function eachChunkOfSpheres(
  world: World,
  query: Query,
  skipped: Column,
  visit: (spheres: Spheres) => void,
): void {
  function visitAll(rows: Query, poses: PoseColumns, isLocal: boolean, bounds: Bounds): void {
    function flush(): void {
      findSpheres(poses, bounds);
      if (isLocal && world.hierarchy.size > 0) correctChildren(world, bounds);
      visit(spheres);
      spheres.count = 0;
    }
    spheres.count = 0;
    rows.spans((start, end) => {
      while (start < end) {
        const stop = Math.min(end, start + CHUNK_ROWS - spheres.count) as Row;
        listRows(skipped, start, stop);
        if (spheres.count > CHUNK_ROWS / 2) flush();
        start = stop;
      }
    });
    if (spheres.count > 0) flush();
  }
  function visitPosed(rows: Query, poses: PoseColumns, isLocal: boolean): void {
    visitAll(rows.having(Renderable), poses, isLocal, world.columns(Renderable));
    visitAll(rows.without(Renderable), poses, isLocal, undefined);
  }
  visitPosed(query.having(WorldTransform), worldPoses(world), false);
  visitPosed(query.without(WorldTransform).having(Transform), world.columns(Transform), true);
}

/** Without a branch, which scattered entities would make unpredictable. */
function listRows(skipped: Column, start: Row, end: Row): void {
  let { count } = spheres;
  const { rows } = spheres;
  for (let row = start; row < end; row++) {
    rows[count] = row;
    count += +(skipped[row] === 0);
  }
  spheres.count = count;
}

function findSpheres({ x, y, z, scaleX, scaleY, scaleZ }: PoseColumns, bounds: Bounds): void {
  const { count, rows, numbers } = spheres;
  for (let index = 0; index < count; index++) {
    const row = rows[index] as Row;
    numbers[4 * index] = x[row];
    numbers[4 * index + 1] = y[row];
    numbers[4 * index + 2] = z[row];
    numbers[4 * index + 3] = radiusOf(bounds, row, scaleX[row], scaleY[row], scaleZ[row]);
  }
}

/** A child's `Transform` is in its parent's space. */
function correctChildren(world: World, bounds: Bounds): void {
  const { count, rows, numbers } = spheres;
  const { hierarchy } = world;
  for (let index = 0; index < count; index++) {
    const row = rows[index] as Row;
    if (hierarchy.parentRow(row) === NO_ROW) continue;
    worldPoseOf(world, world.entityAt(row), pose);
    numbers[4 * index] = pose.x;
    numbers[4 * index + 1] = pose.y;
    numbers[4 * index + 2] = pose.z;
    numbers[4 * index + 3] = radiusOf(bounds, row, pose.scaleX, pose.scaleY, pose.scaleZ);
  }
}

/** The distance from an entity's origin to its farthest corner, at a scale of x, y and z. */
function radiusOf(bounds: Bounds, row: Row, x: number, y: number, z: number): number {
  x *= bounds ? Math.abs(bounds.centerX[row]) + Math.abs(bounds.halfX[row]) : UNIT_HALF;
  y *= bounds ? Math.abs(bounds.centerY[row]) + Math.abs(bounds.halfY[row]) : UNIT_HALF;
  z *= bounds ? Math.abs(bounds.centerZ[row]) + Math.abs(bounds.halfZ[row]) : UNIT_HALF;
  return Math.sqrt(x * x + y * y + z * z);
}

function worldPoses(world: World): PoseColumns {
  const columns = world.columns(WorldTransform);
  const { worldX: x, worldY: y, worldZ: z } = columns;
  const { worldScaleX: scaleX, worldScaleY: scaleY, worldScaleZ: scaleZ } = columns;
  return { x, y, z, scaleX, scaleY, scaleZ };
}
