/**
 * A **camera view** is what a camera sees at one moment. **Screen** points are fractions of the
 * picture, from (0, 0) at the top left to (1, 1) at the bottom right, so they need no window.
 *
 * @module
 */
import { type Entity, StrictMath, type Vec3, type Vec3Like, type World } from "@basalt/core";
import { checkFinite, checkOptions, refuse } from "@basalt/core/support";
import { checkPoint, isVector } from "../support/check_point.ts";
import {
  vec3Add,
  vec3Dot,
  vec3Length,
  vec3Scale,
  vec3ScaleAndAdd,
  vec3Set,
  vec3Subtract,
} from "../support/gl_matrix.ts";
import { axisComponent } from "../transform/rotation.ts";
import { Transform } from "../transform/transform.ts";
import { newPose, QW, QX, QY, QZ, SCALE_Y, SCALE_Z, X, Z } from "../world_transform/pose.ts";
import { currentPose } from "../world_transform/current_pose.ts";
import { WorldTransform } from "../world_transform/world_transform.ts";
import { Camera, checkLens, type Lens } from "./camera.ts";
import { type Frustum, PlaneFrustum } from "./frustum.ts";

/** A half-line in world space. */
export interface Ray {
  /** Where it starts. */
  readonly origin: Vec3;
  /** Which way it goes, as a unit vector. */
  readonly direction: Vec3;
}

/** Where a point of the world shows in the picture. */
export interface ScreenPoint {
  /** From 0 at the left edge to 1 at the right, and beyond them off screen. */
  readonly x: number;
  /** From 0 at the top edge to 1 at the bottom, and beyond them off screen. */
  readonly y: number;
  /** How many metres it lies ahead of the camera, along the line of sight. */
  readonly depth: number;
}

/** What a camera saw when {@linkcode cameraView} was called. It does not follow the camera. */
export interface CameraView {
  /** The column-major 4x4 matrix from world space to the camera's. */
  readonly viewMatrix: Float64Array;
  /** The column-major 4x4 matrix from the camera's space to clip space, with depth from -1 to 1. */
  readonly projectionMatrix: Float64Array;
  /** The space that it sees. */
  readonly frustum: Frustum;
  /**
   * The ray through a screen point, where (0, 0) is the top left and (1, 1) the bottom right. It
   * starts at the camera, or for an orthographic one on the near plane.
   */
  screenToRay(x: number, y: number): Ray;
  /** Where a point shows, or `undefined` if it is not in front of a perspective camera. */
  worldToScreen(x: number, y: number, z: number): ScreenPoint | undefined;
  /** The same, for a point that is one vector. */
  worldToScreen(point: Vec3Like): ScreenPoint | undefined;
}

/** Options for {@linkcode cameraView}. */
export interface CameraViewOptions {
  /** Used in place of the camera's own, to see through it in a window of another shape. */
  readonly aspect?: number;
}

/**
 * Works out what a camera sees, with the same bits on every JavaScript engine. The camera stands
 * where its `Transform` and its ancestors' put it just now. Scale does not stretch or mirror the picture.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Camera, cameraView, Transform } from "@basalt/scene";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const { world } = Game.boot();
 * const view = cameraView(world, world.spawn([Transform({ z: 10 }), Camera.perspective()]));
 * assertEquals(view.worldToScreen(0, 0, 0), { x: 0.5, y: 0.5, depth: 10 });
 * assertEquals(view.screenToRay(0.5, 0.5), { origin: [0, 0, 10], direction: [0, 0, -1] });
 * assert(view.frustum.intersectsSphere(0, 0, 0, 1));
 * ```
 */
export function cameraView(
  world: World,
  camera: Entity,
  options: CameraViewOptions = {},
): CameraView {
  return viewThrough(world, camera, options, currentPose);
}

export function viewThrough(
  world: World,
  camera: Entity,
  options: CameraViewOptions,
  findPose: (world: World, camera: Entity, out: Float64Array) => void,
): CameraView {
  const action = "look through a camera";
  checkOptions(action, options, ["aspect"]);
  if (!Number.isSafeInteger(camera)) refuse(action, "the camera", "an entity", camera);
  if (!world.has(camera, Camera)) {
    const cause = world.isAlive(camera) ? "the entity has no Camera" : "it was despawned";
    throw new Error(`Cannot ${action}: ${cause}`);
  }
  if (!world.has(camera, Transform) && !world.has(camera, WorldTransform)) {
    throw new Error(`Cannot ${action}: it has no Transform. Add one to say where it stands`);
  }
  const lens = world.copy(camera, Camera);
  const pose = newPose();
  if (options.aspect !== undefined) lens.aspect = options.aspect;
  checkLens(action, lens);
  findPose(world, camera, pose);
  if (!pose.every(Number.isFinite)) {
    throw new RangeError(
      `Cannot ${action}: its pose holds NaN or Infinity. Check its Transform and its ancestors'`,
    );
  }
  return new CameraSnapshot(lens, pose);
}

// Scratch space, which holds nothing from one call to the next.
const vector = new Float64Array(3);

class CameraSnapshot implements CameraView {
  readonly viewMatrix: Float64Array = new Float64Array(16);
  readonly projectionMatrix: Float64Array = new Float64Array(16);
  readonly frustum: Frustum;
  readonly #lens: Lens;
  readonly #eye: Float64Array;
  readonly #right: Float64Array;
  readonly #up: Float64Array;
  readonly #back: Float64Array;
  /** Half the picture's size in metres: at any depth if orthographic, and else at a depth of 1. */
  readonly #halfWidth: number;
  readonly #halfHeight: number;

  constructor(lens: Lens, pose: Float64Array) {
    this.#lens = lens;
    this.#eye = pose.slice(X, Z + 1);
    // Up and back follow any mirroring, and right is whichever keeps the picture unmirrored.
    const upSign = pose[SCALE_Y] < 0 ? -1 : 1;
    const backSign = pose[SCALE_Z] < 0 ? -1 : 1;
    this.#right = axisOf(pose, 0, upSign * backSign);
    this.#up = axisOf(pose, 1, upSign);
    this.#back = axisOf(pose, 2, backSign);
    this.#halfHeight = lens.orthographic ? lens.viewHeight / 2 : StrictMath.tan(lens.fov / 2);
    this.#halfWidth = this.#halfHeight * lens.aspect;
    this.#fillViewMatrix();
    this.#fillProjectionMatrix();
    this.frustum = new PlaneFrustum(this.#planes());
  }

  screenToRay(x: number, y: number): Ray {
    checkFinite("make a ray", "x", x);
    checkFinite("make a ray", "y", y);
    const across = (2 * x - 1) * this.#halfWidth;
    const above = (1 - 2 * y) * this.#halfHeight;
    if (!this.#lens.orthographic) {
      const direction = normalise(this.#toWorld(across, above, -1));
      return { origin: toList(this.#eye), direction: toList(direction) };
    }
    const offset = this.#toWorld(across, above, -this.#lens.near);
    const origin = toList(vec3Add(offset, this.#eye, offset));
    return { origin, direction: toList(this.#toWorld(0, 0, -1)) };
  }

  worldToScreen(x: number | Vec3Like, y?: number, z?: number): ScreenPoint | undefined {
    if (isVector("project a point", x)) return this.worldToScreen(x[0], x[1], x[2]);
    checkPoint("project a point", x, y, z);
    const offset = vec3Subtract(vector, vec3Set(vector, x, y!, z!), this.#eye);
    const depth = 0 - vec3Dot(offset, this.#back);
    const spread = this.#lens.orthographic ? 1 : depth;
    if (spread <= 0) return undefined;
    return {
      x: 0.5 + vec3Dot(offset, this.#right) / (2 * this.#halfWidth * spread),
      y: 0.5 - vec3Dot(offset, this.#up) / (2 * this.#halfHeight * spread),
      depth,
    };
  }

  /** A direction of the camera's space, in the world's. The next call overwrites it. */
  #toWorld(x: number, y: number, z: number): Float64Array {
    vec3Scale(vector, this.#right, x);
    vec3ScaleAndAdd(vector, vector, this.#up, y);
    vec3ScaleAndAdd(vector, vector, this.#back, z);
    // Adding 0 turns -0 into 0.
    for (let axis = 0; axis < 3; axis++) vector[axis] += 0;
    return vector;
  }

  #fillViewMatrix(): void {
    const matrix = this.viewMatrix;
    [this.#right, this.#up, this.#back].forEach((axis, row) => {
      for (let column = 0; column < 3; column++) matrix[4 * column + row] = axis[column];
      matrix[12 + row] = 0 - vec3Dot(axis, this.#eye);
    });
    matrix[15] = 1;
  }

  #fillProjectionMatrix(): void {
    const matrix = this.projectionMatrix;
    const { orthographic, near, far } = this.#lens;
    matrix[0] = 1 / this.#halfWidth;
    matrix[5] = 1 / this.#halfHeight;
    if (orthographic) {
      matrix[10] = 2 / (near - far);
      matrix[14] = (near + far) / (near - far);
      matrix[15] = 1;
    } else {
      matrix[10] = (near + far) / (near - far);
      matrix[11] = -1;
      matrix[14] = 2 * near * far / (near - far);
    }
  }

  /** From the lens, since taking them from the matrices loses the far plane to rounding. */
  #planes(): Float64Array {
    const { orthographic, near, far } = this.#lens;
    const planes = new Float64Array(24);
    let at = 0;
    const addPlane = (x: number, y: number, z: number, constant: number): void => {
      const normal = normalise(this.#toWorld(x, y, z));
      for (let axis = 0; axis < 3; axis++) planes[at++] = normal[axis];
      planes[at++] = constant - vec3Dot(normal, this.#eye);
    };
    const addSide = (x: number, y: number, half: number): void =>
      orthographic ? addPlane(x, y, 0, half) : addPlane(x, y, -half, 0);
    addSide(1, 0, this.#halfWidth);
    addSide(-1, 0, this.#halfWidth);
    addSide(0, 1, this.#halfHeight);
    addSide(0, -1, this.#halfHeight);
    addPlane(0, 0, -1, -near);
    addPlane(0, 0, 1, far);
    return planes;
  }
}

function axisOf(pose: Float64Array, axis: number, sign: number): Float64Array {
  const out = new Float64Array(3);
  for (let index = 0; index < 3; index++) {
    out[index] = sign * axisComponent(axis, index, pose[QX], pose[QY], pose[QZ], pose[QW]) + 0;
  }
  return out;
}

/** In place. gl-matrix's `normalize` multiplies by a reciprocal, which rounds differently. */
function normalise(direction: Float64Array): Float64Array {
  const length = vec3Length(direction);
  for (let axis = 0; axis < 3; axis++) direction[axis] /= length;
  return direction;
}

function toList(values: ArrayLike<number>): Vec3 {
  return [values[0], values[1], values[2]];
}
