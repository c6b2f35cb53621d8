/**
 * An entity's **drawn** pose is its world pose with each `Transform` in its chain moved back by the
 * **lag**: the fraction of the last step that wall time has not reached yet. A client's character is
 * also drawn at an offset, while a correction is smoothed.
 *
 * @module
 */
import { type Entity, isTransient, NO_ROW, type Row, rowOf, type World } from "@basalt/core";
import type { CorrectionOffset } from "@basalt/core/support";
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
import { readLocal } from "../world_transform/pose_columns.ts";
import {
  checkHasTransform,
  identityPose,
  type Pose,
  unpackPose,
} from "../world_transform/world_pose.ts";
import { applyOffset, moveBack } from "./correction_offset.ts";
import { Interpolation } from "./install_interpolation.ts";
import { type Blend, currentArrays, type PoseArrays, PoseHistory } from "./pose_history.ts";

// Scratch space, which holds nothing from one call to the next.
const ancestorStack: Row[] = [];
const local = newPose();
const pose = newPose();
const stepStart = newPose();
/** The poses of the ancestors visited so far, and for each row the epoch that visited it. */
let ancestors = new Float64Array(0);
let visitedIn = new Float64Array(0);
let epochs = 0;

/** Reads drawn poses, for as long as the world does not change. Each has a number, its **epoch**. */
export class DrawnPoses implements Blend {
  readonly now: PoseArrays;
  readonly past: PoseArrays;
  readonly lag: number;
  /** The row that is drawn at an offset, or `NO_ROW`. The kernel knows nothing of it. */
  readonly offsetRow: Row;
  readonly #offset: CorrectionOffset | undefined;
  readonly #epoch = ++epochs;

  constructor(readonly world: World) {
    const history = world.tryResource(PoseHistory);
    const { paused, alpha } = world.clock;
    this.now = currentArrays(world);
    history?.applyJumps();
    const lags = history?.isComplete && !paused && world.resource(Interpolation).enabled;
    this.lag = lags ? 1 - alpha : 0;
    this.past = lags ? history.past : this.now;
    const offset = this.#offset = lags ? history.link.offset : undefined;
    this.offsetRow = offset && world.isAlive(offset.entity) ? rowOf(offset.entity) : NO_ROW;
  }

  read(row: Row, out: Float64Array): void {
    const { hierarchy } = this.world;
    let depth = 0;
    let above = hierarchy.parentRow(row);
    for (
      ;
      above !== NO_ROW && visitedIn[above] !== this.#epoch;
      above = hierarchy.parentRow(above)
    ) {
      ancestorStack[depth++] = above;
    }
    if (above === NO_ROW) out.set(IDENTITY);
    else copyPose(ancestors, POSE_LENGTH * above, out);
    while (depth > 0) {
      const ancestor = ancestorStack[--depth];
      if (this.world.has(this.world.entityAt(ancestor), Transform)) {
        this.#composeChild(ancestor, out);
      }
      this.#cacheAncestor(ancestor, out);
    }
    this.#composeChild(row, out);
  }

  /**
   * Sets `out` to a row's `Transform`, taken back by the lag. The rotation is not normalised.
   * `kernel.as.ts` repeats this class's arithmetic, so change the two together.
   */
  blend(row: Row, out: Float64Array): void {
    if (row !== this.offsetRow) return this.#blendBy(row, this.#lagOf(row), out);
    this.#blendBy(row, 1, stepStart);
    applyOffset(this.#offset!.start, stepStart);
    this.#blendBy(row, 0, out);
    applyOffset(this.#offset!.end, out);
    moveBack(out, stepStart, this.lag);
  }

  #blendBy(row: Row, lag: number, out: Float64Array): void {
    const { now, past } = this;
    readLocal(now, row, out);
    if (!(lag > 0)) return;
    out[X] -= lag * past.x[row];
    out[Y] -= lag * past.y[row];
    out[Z] -= lag * past.z[row];

    const oldX = past.qx[row], oldY = past.qy[row], oldZ = past.qz[row], oldW = past.qw[row];
    const dot = out[QX] * oldX + out[QY] * oldY + out[QZ] * oldZ + out[QW] * oldW;
    // A quaternion and its negative are one rotation, and the nearer gives the short way round.
    const old = dot < 0 ? -lag : lag;
    const kept = 1 - lag;
    out[QX] = kept * out[QX] + old * oldX;
    out[QY] = kept * out[QY] + old * oldY;
    out[QZ] = kept * out[QZ] + old * oldZ;
    out[QW] = kept * out[QW] + old * oldW;

    out[SCALE_X] = blendScale(out[SCALE_X], past.scaleX[row], lag);
    out[SCALE_Y] = blendScale(out[SCALE_Y], past.scaleY[row], lag);
    out[SCALE_Z] = blendScale(out[SCALE_Z], past.scaleZ[row], lag);
  }

  #lagOf(row: Row): number {
    return isTransient(row) ? 0 : this.lag;
  }

  #composeChild(row: Row, out: Float64Array): void {
    this.blend(row, local);
    if (this.#lagOf(row) > 0) normaliseRotation(local);
    compose(out, local, out);
  }

  #cacheAncestor(row: Row, drawn: Float64Array): void {
    if (row >= visitedIn.length) {
      visitedIn = new Float64Array(2 * row + 64);
      ancestors = new Float64Array(POSE_LENGTH * visitedIn.length);
    }
    visitedIn[row] = this.#epoch;
    ancestors.set(drawn, POSE_LENGTH * row);
  }
}

function normaliseRotation(pose: Float64Array): void {
  const x = pose[QX], y = pose[QY], z = pose[QZ], w = pose[QW];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  pose[QX] = x / length;
  pose[QY] = y / length;
  pose[QZ] = z / length;
  pose[QW] = w / length;
}

/** A scale that changes sign jumps, so that it never passes through 0. */
function blendScale(now: number, past: number, lag: number): number {
  return now * past < 0 ? now : now + lag * (past - now);
}

/** Where an entity is drawn in this frame: its world pose, interpolated. It is for presentation alone. */
export function drawnPoseOf(world: World, entity: Entity, out: Pose = identityPose()): Pose {
  checkHasTransform(world, entity);
  new DrawnPoses(world).read(rowOf(entity), pose);
  return unpackPose(pose, out);
}
