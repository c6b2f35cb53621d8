/**
 * A **transform** is an entity's position, rotation and scale in its parent's space, or in the
 * world's if it has no parent. Space is right-handed, with +Y up and -Z forward, in metres and
 * radians.
 *
 * @module
 */
import {
  type ColumnPart,
  columns,
  type ColumnType,
  type FieldValues,
  type NumberList,
  type Quat,
  type QuatLike,
  type Vec3,
  type Vec3Like,
} from "@basalt/core";
import { checkFinite, checkOptions, checkVector, refuse } from "@basalt/core/support";
import { checkPoint, isVector } from "../support/check_point.ts";
import {
  axisComponent,
  lookAlong,
  pitchOf,
  rollOf,
  type Rotation,
  setAngles,
  setNormalised,
  yawOf,
} from "./rotation.ts";

/** The columns of {@linkcode Transform}: a position, a unit quaternion and a scale. */
export type TransformFields = {
  readonly [K in "x" | "y" | "z" | `q${"x" | "y" | "z" | "w"}` | `scale${"X" | "Y" | "Z"}`]: "f64";
};

/** A rotation in radians: yaw first, then pitch, then roll. An angle that is left out is 0. */
export interface EulerAngles {
  /** The turn about +Y. A positive one turns left. */
  readonly yaw?: number;
  /** The turn about the entity's own +X. A positive one looks up. */
  readonly pitch?: number;
  /** The turn about the entity's own +Z. A positive one raises its right side. */
  readonly roll?: number;
}

/** What a view of {@linkcode Transform} has beside its fields. All is in the parent's space. */
export interface TransformMethods {
  /** Replaces the whole rotation. To change one angle and keep the others, assign to it. */
  setEuler(angles: EulerAngles): void;
  /**
   * Turns -Z towards a point, with +Y as near as it can be to `up`, by default `[0, 1, 0]`. Looking
   * along `up` keeps the heading, and looking at its own position changes nothing.
   */
  lookAt(x: number, y: number, z: number, up?: Vec3Like): void;
  /** The same, for a point that is one vector. */
  lookAt(point: Vec3Like, up?: Vec3Like): void;
  /** Its position, in a new array. */
  getPosition(): Vec3;
  /** Copies its position into `out`, such as a gl-matrix `vec3`, and gives `out`. */
  getPosition<T extends Vec3 | NumberList>(out: T): T;
  /** Copies a position in. It refuses NaN. */
  setPosition(position: Vec3Like): void;
  /** Its rotation, in a new array. */
  getRotation(): Quat;
  /** Copies its rotation into `out`, such as a gl-matrix `quat`, and gives `out`. */
  getRotation<T extends Quat | NumberList>(out: T): T;
  /** Copies a quaternion in, and normalises it. It refuses NaN and zero. */
  setRotation(rotation: QuatLike): void;
  /** Its scale, in a new array. */
  getScale(): Vec3;
  /** Copies its scale into `out`, such as a gl-matrix `vec3`, and gives `out`. */
  getScale<T extends Vec3 | NumberList>(out: T): T;
  /** Copies a scale in. It refuses NaN. */
  setScale(scale: Vec3Like): void;
  /** The turn about +Y, from -pi to pi. Assigning to it keeps the pitch and the roll. */
  yaw: number;
  /** The angle above the horizon, from -pi/2 to pi/2. Assigning to it keeps the other two. */
  pitch: number;
  /** The turn about its own +Z, from -pi to pi. Straight up or down it is 0, and yaw has it all. */
  roll: number;
  /** The x of the unit vector that its +X is turned to. */
  readonly rightX: number;
  /** The y of the unit vector that its +X is turned to. */
  readonly rightY: number;
  /** The z of the unit vector that its +X is turned to. */
  readonly rightZ: number;
  /** The x of the unit vector that its +Y is turned to. */
  readonly upX: number;
  /** The y of the unit vector that its +Y is turned to. */
  readonly upY: number;
  /** The z of the unit vector that its +Y is turned to. */
  readonly upZ: number;
  /** The x of the unit vector that its -Z is turned to. */
  readonly forwardX: number;
  /** The y of the unit vector that its -Z is turned to. */
  readonly forwardY: number;
  /** The z of the unit vector that its -Z is turned to. */
  readonly forwardZ: number;
}

/** What `Transform.from` takes: any fields, and at most one way of giving the rotation. */
export interface TransformOptions extends Partial<FieldValues<TransformFields>>, EulerAngles {
  /** `x`, `y` and `z` as one vector. */
  readonly position?: Vec3Like;
  /** `qx`, `qy`, `qz` and `qw` as one quaternion. */
  readonly rotation?: QuatLike;
  /** The scale of each axis that is not given its own: one for all, or `[x, y, z]`. */
  readonly scale?: number | Vec3Like;
  /** A point to face, in the parent's space. */
  readonly lookAt?: Vec3Like;
  /** Which way is up for `lookAt`. By default `[0, 1, 0]`. */
  readonly up?: Vec3Like;
}

/** The type of {@linkcode Transform}. */
export interface TransformType extends ColumnType<TransformFields, TransformMethods> {
  /** Makes a part from angles or a point to face. It refuses NaN, and normalises a quaternion. */
  from(options: TransformOptions): ColumnPart<TransformFields, TransformMethods>;
}

const FIELDS: TransformFields = {
  x: "f64",
  y: "f64",
  z: "f64",
  qx: "f64",
  qy: "f64",
  qz: "f64",
  qw: "f64",
  scaleX: "f64",
  scaleY: "f64",
  scaleZ: "f64",
};

const ORIGIN: Vec3Like = [0, 0, 0];
const UP: Vec3Like = [0, 1, 0];
const ANGLES = ["yaw", "pitch", "roll"] as const;
const NUMBERS = [...Object.keys(FIELDS) as (keyof TransformFields)[], ...ANGLES] as const;
const OPTIONS = [...NUMBERS, "position", "rotation", "scale", "lookAt", "up"];

const methods: TransformMethods & ThisType<FieldValues<TransformFields> & TransformMethods> = {
  setEuler(angles) {
    checkOptions("set a rotation", angles, ANGLES);
    const { yaw = 0, pitch = 0, roll = 0 } = angles;
    setCheckedAngles(this, yaw, pitch, roll);
  },
  lookAt(x: number | Vec3Like, y?: number | Vec3Like, z?: number, up: Vec3Like = UP): void {
    const action = "look at a point";
    if (isVector(action, x)) return this.lookAt(x[0], x[1], x[2], y as Vec3Like | undefined);
    checkPoint(action, x, y as number, z);
    if (up !== UP) checkUp(action, up);
    lookAlong(this, x - this.x, y as number - this.y, z! - this.z, up);
  },
  getPosition(out: Vec3 | NumberList = [0, 0, 0]) {
    if (out?.length !== 3) refuse("get a position", "out", "an array of 3", out);
    out[0] = this.x;
    out[1] = this.y;
    out[2] = this.z;
    return out as Vec3;
  },
  setPosition(position) {
    checkVector("set a position", "position", position);
    this.x = position[0];
    this.y = position[1];
    this.z = position[2];
  },
  getRotation(out: Quat | NumberList = [0, 0, 0, 1]) {
    if (out?.length !== 4) refuse("get a rotation", "out", "an array of 4", out);
    out[0] = this.qx;
    out[1] = this.qy;
    out[2] = this.qz;
    out[3] = this.qw;
    return out as Quat;
  },
  setRotation(rotation) {
    setCheckedQuaternion("set a rotation", this, rotation);
  },
  getScale(out: Vec3 | NumberList = [1, 1, 1]) {
    if (out?.length !== 3) refuse("get a scale", "out", "an array of 3", out);
    out[0] = this.scaleX;
    out[1] = this.scaleY;
    out[2] = this.scaleZ;
    return out as Vec3;
  },
  setScale(scale) {
    checkVector("set a scale", "scale", scale);
    this.scaleX = scale[0];
    this.scaleY = scale[1];
    this.scaleZ = scale[2];
  },
  get yaw() {
    return yawOf(this);
  },
  set yaw(yaw) {
    setCheckedAngles(this, yaw, pitchOf(this), rollOf(this));
  },
  get pitch() {
    return pitchOf(this);
  },
  set pitch(pitch) {
    setCheckedAngles(this, yawOf(this), pitch, rollOf(this));
  },
  get roll() {
    return rollOf(this);
  },
  set roll(roll) {
    setCheckedAngles(this, yawOf(this), pitchOf(this), roll);
  },
  get rightX() {
    return axisComponent(0, 0, this.qx, this.qy, this.qz, this.qw);
  },
  get rightY() {
    return axisComponent(0, 1, this.qx, this.qy, this.qz, this.qw);
  },
  get rightZ() {
    return axisComponent(0, 2, this.qx, this.qy, this.qz, this.qw);
  },
  get upX() {
    return axisComponent(1, 0, this.qx, this.qy, this.qz, this.qw);
  },
  get upY() {
    return axisComponent(1, 1, this.qx, this.qy, this.qz, this.qw);
  },
  get upZ() {
    return axisComponent(1, 2, this.qx, this.qy, this.qz, this.qw);
  },
  get forwardX() {
    return 0 - axisComponent(2, 0, this.qx, this.qy, this.qz, this.qw);
  },
  get forwardY() {
    return 0 - axisComponent(2, 1, this.qx, this.qy, this.qz, this.qw);
  },
  get forwardZ() {
    return 0 - axisComponent(2, 2, this.qx, this.qy, this.qz, this.qw);
  },
};

/**
 * Where an entity is, relative to its parent: the columns `x`, `y`, `z`, the unit quaternion `qx`,
 * `qy`, `qz`, `qw`, and `scaleX`, `scaleY`, `scaleZ`. By default it is the identity.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Transform } from "@basalt/scene";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * const { world } = Game.boot();
 * const turret = world.spawn([Transform.from({ y: 2, lookAt: [5, 2, 0] })]);
 * const transform = world.get(turret, Transform);
 * assertAlmostEquals(transform.forwardX, 1);
 * transform.yaw += Math.PI / 2;
 * assertAlmostEquals(transform.forwardZ, -1);
 * ```
 */
export const Transform: TransformType = Object.assign(
  columns<TransformFields, TransformMethods>("Transform", FIELDS, {
    defaults: { qw: 1, scaleX: 1, scaleY: 1, scaleZ: 1 },
    methods,
  }),
  { from },
);

function from(options: TransformOptions): ColumnPart<TransformFields, TransformMethods> {
  const action = "make a Transform";
  checkOptions(action, options, OPTIONS);
  for (const name of NUMBERS) {
    if (options[name] !== undefined) checkFinite(action, name, options[name]);
  }
  const { position = ORIGIN, rotation, qx, qy, qz, qw, yaw, pitch, roll, lookAt, up } = options;
  if (position !== ORIGIN) {
    checkVector(action, "position", position);
    if ((options.x ?? options.y ?? options.z) !== undefined) {
      throw new TypeError(
        `Cannot ${action}: its position is given twice. Give only position, or x, y and z`,
      );
    }
  }
  const { x = position[0], y = position[1], z = position[2] } = options;
  const { scale = 1 } = options;
  if (typeof scale === "object") checkVector(action, "scale", scale);
  else checkFinite(action, "scale", scale);
  const scales = typeof scale === "object" ? scale : [scale, scale, scale];
  const { scaleX = scales[0], scaleY = scales[1], scaleZ = scales[2] } = options;
  const byQuaternion = (qx ?? qy ?? qz ?? qw) !== undefined;
  const byAngles = (yaw ?? pitch ?? roll) !== undefined;
  const byTarget = lookAt !== undefined;
  const byRotation = rotation !== undefined;
  if (Number(byQuaternion) + Number(byRotation) + Number(byAngles) + Number(byTarget) > 1) {
    throw new TypeError(
      `Cannot ${action}: its rotation is given twice. Give only angles, lookAt or a quaternion`,
    );
  }
  if (["scale", "scaleX", "scaleY", "scaleZ"].every((name) => name in options)) {
    throw new TypeError(`Cannot ${action}: scale would do nothing, since each axis has its own`);
  }
  if (up !== undefined && !byTarget) {
    throw new TypeError(`Cannot ${action}: up means nothing alone. Give lookAt too`);
  }

  const values = { x, y, z, qx: 0, qy: 0, qz: 0, qw: 1, scaleX, scaleY, scaleZ };
  if (byAngles) setAngles(values, yaw ?? 0, pitch ?? 0, roll ?? 0);
  if (byTarget) {
    checkVector(action, "lookAt", lookAt);
    if (up !== undefined) checkUp(action, up);
    lookAlong(values, lookAt[0] - x, lookAt[1] - y, lookAt[2] - z, up ?? UP);
  }
  if (byQuaternion) setCheckedQuaternion(action, values, [qx ?? 0, qy ?? 0, qz ?? 0, qw ?? 1]);
  if (byRotation) setCheckedQuaternion(action, values, rotation);
  return Transform(values);
}

function setCheckedAngles(rotation: Rotation, yaw: number, pitch: number, roll: number): void {
  checkFinite("set a rotation", "yaw", yaw);
  checkFinite("set a rotation", "pitch", pitch);
  checkFinite("set a rotation", "roll", roll);
  setAngles(rotation, yaw, pitch, roll);
}

function setCheckedQuaternion(action: string, rotation: Rotation, given: QuatLike): void {
  if (typeof given !== "object" || given?.length !== 4) {
    refuse(action, "rotation", "a quaternion, [x, y, z, w]", given);
  }
  for (let index = 0; index < 4; index++) {
    if (!Number.isFinite(given[index])) checkFinite(action, `rotation[${index}]`, given[index]);
  }
  const x = given[0], y = given[1], z = given[2], w = given[3];
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z), Math.abs(w));
  if (largest === 0) {
    throw new RangeError(`Cannot ${action}: its quaternion is zero. For no rotation, qw is 1`);
  }
  // Scaled first, so that the squares can neither overflow nor underflow.
  setNormalised(rotation, x / largest, y / largest, z / largest, w / largest);
}

function checkUp(action: string, up: Vec3Like): void {
  checkVector(action, "up", up);
  if (up[0] !== 0 || up[1] !== 0 || up[2] !== 0) return;
  throw new RangeError(`Cannot ${action}: up is zero. Give a direction, such as [0, 1, 0]`);
}
