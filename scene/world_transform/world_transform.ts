/**
 * A **world transform** is an entity's `Transform` composed with those of all its ancestors. It is
 * opt-in, and the engine alone writes it.
 *
 * @module
 */
import { columns, type ColumnType, type FieldValues, type Vec3, type Vec3Like } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { checkPoint, isVector } from "../support/check_point.ts";
import { axisComponent } from "../transform/rotation.ts";
import type { TransformFields } from "../transform/transform.ts";

/** The columns of {@linkcode WorldTransform}: `worldX`, `worldQx`, `worldScaleX` and so on. */
export type WorldTransformFields = {
  readonly [K in keyof TransformFields as `world${Capitalize<K>}`]: "f64";
};

/** What a view of {@linkcode WorldTransform} has beside its fields. */
export interface WorldTransformMethods {
  /** The x of the unit vector along which its +X lies in the world, mirroring included. */
  readonly worldRightX: number;
  /** The y of the unit vector along which its +X lies in the world, mirroring included. */
  readonly worldRightY: number;
  /** The z of the unit vector along which its +X lies in the world, mirroring included. */
  readonly worldRightZ: number;
  /** The x of the unit vector along which its +Y lies in the world, mirroring included. */
  readonly worldUpX: number;
  /** The y of the unit vector along which its +Y lies in the world, mirroring included. */
  readonly worldUpY: number;
  /** The z of the unit vector along which its +Y lies in the world, mirroring included. */
  readonly worldUpZ: number;
  /** The x of the unit vector along which its -Z lies in the world, mirroring included. */
  readonly worldForwardX: number;
  /** The y of the unit vector along which its -Z lies in the world, mirroring included. */
  readonly worldForwardY: number;
  /** The z of the unit vector along which its -Z lies in the world, mirroring included. */
  readonly worldForwardZ: number;
  /** The column-major 4x4 matrix from its own space to the world's, in a new array. */
  worldMatrix(): Float64Array;
  /** Writes that matrix into 16 numbers of `out`, from `offset` on, and gives `out`. */
  worldMatrix<T extends { [index: number]: number; readonly length: number }>(
    out: T,
    offset?: number,
  ): T;
  /** Where a point of its own space is in the world. */
  localToWorld(x: number, y: number, z: number): Vec3;
  /** The same, for a point that is one vector. */
  localToWorld(point: Vec3Like): Vec3;
  /** Where a point of the world is in its own space. An axis whose scale is 0 gives 0. */
  worldToLocal(x: number, y: number, z: number): Vec3;
  /** The same, for a point that is one vector. */
  worldToLocal(point: Vec3Like): Vec3;
}

type WorldPose = FieldValues<WorldTransformFields>;

const methods: WorldTransformMethods & ThisType<WorldPose & WorldTransformMethods> = {
  get worldRightX() {
    return direction(this, 0, 0, this.worldScaleX);
  },
  get worldRightY() {
    return direction(this, 0, 1, this.worldScaleX);
  },
  get worldRightZ() {
    return direction(this, 0, 2, this.worldScaleX);
  },
  get worldUpX() {
    return direction(this, 1, 0, this.worldScaleY);
  },
  get worldUpY() {
    return direction(this, 1, 1, this.worldScaleY);
  },
  get worldUpZ() {
    return direction(this, 1, 2, this.worldScaleY);
  },
  get worldForwardX() {
    return 0 - direction(this, 2, 0, this.worldScaleZ);
  },
  get worldForwardY() {
    return 0 - direction(this, 2, 1, this.worldScaleZ);
  },
  get worldForwardZ() {
    return 0 - direction(this, 2, 2, this.worldScaleZ);
  },
  worldMatrix(
    out: { [index: number]: number; readonly length: number } = new Float64Array(16),
    offset = 0,
  ) {
    if (!Number.isInteger(offset) || offset < 0) {
      refuse("write a matrix", "offset", "a whole number, 0 or more", offset);
    }
    if (!(out?.length >= offset + 16)) {
      refuse("write a matrix", "the length of out", `${offset + 16} or more`, out?.length);
    }
    const { worldQx: qx, worldQy: qy, worldQz: qz, worldQw: qw } = this;
    for (let axis = 0; axis < 3; axis++) {
      const scale = scaleOf(this, axis);
      const at = offset + 4 * axis;
      for (let component = 0; component < 3; component++) {
        out[at + component] = axisComponent(axis, component, qx, qy, qz, qw) * scale + 0;
      }
      out[at + 3] = 0;
    }
    out[offset + 12] = this.worldX;
    out[offset + 13] = this.worldY;
    out[offset + 14] = this.worldZ;
    out[offset + 15] = 1;
    return out as Float64Array;
  },
  localToWorld(x: number | Vec3Like, y?: number, z?: number): Vec3 {
    const action = "take a point to world space";
    if (isVector(action, x)) return this.localToWorld(x[0], x[1], x[2]);
    checkPoint(action, x, y, z);
    const point = rotated(
      this,
      1,
      x * this.worldScaleX,
      y! * this.worldScaleY,
      z! * this.worldScaleZ,
    );
    point[0] += this.worldX;
    point[1] += this.worldY;
    point[2] += this.worldZ;
    return point;
  },
  worldToLocal(x: number | Vec3Like, y?: number, z?: number): Vec3 {
    const action = "take a point to local space";
    if (isVector(action, x)) return this.worldToLocal(x[0], x[1], x[2]);
    checkPoint(action, x, y, z);
    const point = rotated(this, -1, x - this.worldX, y! - this.worldY, z! - this.worldZ);
    for (let axis = 0; axis < 3; axis++) {
      const scale = scaleOf(this, axis);
      point[axis] = scale === 0 ? 0 : point[axis] / scale + 0;
    }
    return point;
  },
};

/**
 * Where an entity is in the world: the columns `worldX`, `worldY`, `worldZ`, `worldQx` to `worldQw`
 * and `worldScaleX` to `worldScaleZ`. Add it without values, and only read it: `installTransforms()`
 * sets it when it is added, and keeps it up to date.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installTransforms, Transform, WorldTransform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installTransforms()] });
 * const tank = game.world.spawn([Transform.from({ x: 10, scale: 2 })]);
 * const gun = game.world.spawn([Transform({ y: 1 }), WorldTransform], { parent: tank });
 * assertEquals(game.world.get(gun, WorldTransform).localToWorld(0, 0, -1), [10, 2, -2]);
 * ```
 */
export const WorldTransform: ColumnType<WorldTransformFields, WorldTransformMethods> = columns<
  WorldTransformFields,
  WorldTransformMethods
>("WorldTransform", {
  worldX: "f64",
  worldY: "f64",
  worldZ: "f64",
  worldQx: "f64",
  worldQy: "f64",
  worldQz: "f64",
  worldQw: "f64",
  worldScaleX: "f64",
  worldScaleY: "f64",
  worldScaleZ: "f64",
}, { defaults: { worldQw: 1, worldScaleX: 1, worldScaleY: 1, worldScaleZ: 1 }, methods });

function scaleOf(pose: WorldPose, axis: number): number {
  return axis === 0 ? pose.worldScaleX : axis === 1 ? pose.worldScaleY : pose.worldScaleZ;
}

function direction(pose: WorldPose, axis: number, component: number, scale: number): number {
  const value = axisComponent(
    axis,
    component,
    pose.worldQx,
    pose.worldQy,
    pose.worldQz,
    pose.worldQw,
  );
  return scale < 0 ? 0 - value : value;
}

/**
 * A vector rotated by the pose's rotation, or with a `sense` of -1 by its inverse. gl-matrix's
 * `transformQuat` rounds differently, and its smaller functions take twice as long here.
 */
function rotated(pose: WorldPose, sense: 1 | -1, x: number, y: number, z: number): Vec3 {
  const { worldQx: qx, worldQy: qy, worldQz: qz } = pose;
  const qw = sense * pose.worldQw;
  const tx = 2 * (qy * z - qz * y), ty = 2 * (qz * x - qx * z), tz = 2 * (qx * y - qy * x);
  return [
    x + qw * tx + (qy * tz - qz * ty),
    y + qw * ty + (qz * tx - qx * tz),
    z + qw * tz + (qx * ty - qy * tx),
  ];
}
