/**
 * An entity's **drawn** pose is its world pose with each `Transform` on the way taken back by the
 * **lag**: the part of the last step that wall time has yet to reach.
 *
 * @module
 */
import { type Entity, isTransient, NO_ROW, type Row, rowOf, type World } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import {
  compose,
  copyPose,
  IDENTITY,
  newPose,
  POSE_LENGTH,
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
import { checkPlaced, identityPose, type Pose, unpackPose } from "../world_transform/world_pose.ts";
import { Interpolation } from "./install_interpolation.ts";
import { type PoseArrays, PoseHistory, presentArrays } from "./pose_history.ts";

// Scratch space, which holds nothing from one call to the next.
const lineage: Row[] = [], local = newPose(), pose = newPose();
/** The poses of the ancestors met so far, and for each row the number of the reading that met it. */
let ancestors = new Float64Array(0), metIn = new Float64Array(0), readings = 0;

/** Reads drawn poses, for as long as the world does not change. */
export class DrawnPoses {
  readonly now: PoseArrays;
  readonly past: PoseArrays;
  readonly lag: number;
  readonly #reading = ++readings;

  constructor(readonly world: World) {
    const history = world.tryResource(PoseHistory), { paused, alpha } = world.clock;
    this.now = presentArrays(world);
    history?.settle(this.now);
    const lags = history?.isWhole && !paused && world.resource(Interpolation).enabled;
    this.lag = lags ? 1 - alpha : 0;
    this.past = lags ? history.past : this.now;
  }

  read(row: Row, out: Float64Array): void {
    const { hierarchy } = this.world;
    let depth = 0, above = hierarchy.parentRow(row);
    for (; above !== NO_ROW && metIn[above] !== this.#reading; above = hierarchy.parentRow(above)) {
      lineage[depth++] = above;
    }
    if (above === NO_ROW) out.set(IDENTITY);
    else copyPose(ancestors, POSE_LENGTH * above, out);
    while (depth > 0) {
      const ancestor = lineage[--depth];
      if (this.world.has(this.world.entityAt(ancestor), Transform)) this.#descend(ancestor, out);
      this.#remember(ancestor, out);
    }
    this.#descend(row, out);
  }

  /** `writeDrawnMatrices` repeats this arithmetic, so change the two together. */
  #descend(row: Row, out: Float64Array): void {
    const { now, past } = this, lag = isTransient(row) ? 0 : this.lag;
    local[X] = now.x[row];
    local[Y] = now.y[row];
    local[Z] = now.z[row];
    local[QX] = now.qx[row];
    local[QY] = now.qy[row];
    local[QZ] = now.qz[row];
    local[QW] = now.qw[row];
    local[SCALE_X] = now.scaleX[row];
    local[SCALE_Y] = now.scaleY[row];
    local[SCALE_Z] = now.scaleZ[row];
    if (lag > 0) {
      local[X] -= lag * past.x[row];
      local[Y] -= lag * past.y[row];
      local[Z] -= lag * past.z[row];
      blendRotation(past, row, lag);
      local[SCALE_X] = blendScale(local[SCALE_X], past.scaleX[row], lag);
      local[SCALE_Y] = blendScale(local[SCALE_Y], past.scaleY[row], lag);
      local[SCALE_Z] = blendScale(local[SCALE_Z], past.scaleZ[row], lag);
    }
    compose(out, local, out);
  }

  #remember(row: Row, drawn: Float64Array): void {
    if (row >= metIn.length) {
      metIn = new Float64Array(2 * row + 64);
      ancestors = new Float64Array(POSE_LENGTH * metIn.length);
    }
    metIn[row] = this.#reading;
    ancestors.set(drawn, POSE_LENGTH * row);
  }
}

function blendRotation({ qx, qy, qz, qw }: PoseArrays, row: Row, lag: number): void {
  const alike = local[QX] * qx[row] + local[QY] * qy[row] + local[QZ] * qz[row] +
    local[QW] * qw[row];
  // A quaternion and its negative are one rotation, and the nearer gives the short way round.
  const old = alike < 0 ? -lag : lag, kept = 1 - lag;
  const x = kept * local[QX] + old * qx[row], y = kept * local[QY] + old * qy[row];
  const z = kept * local[QZ] + old * qz[row], w = kept * local[QW] + old * qw[row];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  local[QX] = x / length;
  local[QY] = y / length;
  local[QZ] = z / length;
  local[QW] = w / length;
}

/** A mirror flips at once, rather than through nothing. */
export function blendScale(now: number, past: number, lag: number): number {
  return now * past < 0 ? now : now + lag * (past - now);
}

/** Where an entity is drawn in this frame: its world pose, interpolated. It is for presentation alone. */
export function drawnPoseOf(world: World, entity: Entity, out: Pose = identityPose()): Pose {
  checkPlaced(world, entity);
  new DrawnPoses(world).read(rowOf(entity), pose);
  return unpackPose(pose, out);
}
