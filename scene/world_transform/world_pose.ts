import { type DataOf, type Entity, rowOf, type World } from "@basalt/core";
import { Transform } from "../transform/transform.ts";
import { compose, newPose, QW, QX, QY, QZ, SCALE_X, SCALE_Y, SCALE_Z, X, Y, Z } from "./pose.ts";
import { currentPose } from "./current_pose.ts";

/** A position, a rotation and a scale, with the fields of a `Transform`. */
export type Pose = DataOf<typeof Transform>;

/** A position and a rotation. */
export type Placement = Omit<Pose, "scaleX" | "scaleY" | "scaleZ">;

// Scratch space, which holds nothing from one call to the next.
const pose = newPose();
const inverse = newPose();

/**
 * Where an entity is in the world just now, by its `Transform` and its ancestors'. It needs no
 * `WorldTransform` and does not wait for a pass, but walks up the hierarchy each time. A hot loop
 * passes `out`, to be filled in place of a new object.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { placeInWorld, Transform, worldPoseOf } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * const { world } = Game.boot();
 * const cart = world.spawn([Transform({ x: 5 })]), apple = world.spawn([Transform({ x: 6 })]);
 * const before = worldPoseOf(world, apple);
 * world.setParent(apple, cart);
 * placeInWorld(world, apple, before);
 * assertEquals(world.get(apple, Transform).x, 1);
 * ```
 */
export function worldPoseOf(world: World, entity: Entity, out: Pose = identityPose()): Pose {
  checkHasTransform(world, entity);
  currentPose(world, entity, pose);
  return unpackPose(pose, out);
}

export function unpackPose(pose: Float64Array, out: Pose): Pose {
  out.x = pose[X];
  out.y = pose[Y];
  out.z = pose[Z];
  out.qx = pose[QX];
  out.qy = pose[QY];
  out.qz = pose[QZ];
  out.qw = pose[QW];
  out.scaleX = pose[SCALE_X];
  out.scaleY = pose[SCALE_Y];
  out.scaleZ = pose[SCALE_Z];
  return out;
}

export function identityPose(): Pose {
  return { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, scaleX: 1, scaleY: 1, scaleZ: 1 };
}

/** Writes the position and rotation of an entity's `Transform`, so that it lies at a place in the world. */
export function placeInWorld(
  world: World,
  entity: Entity,
  { x, y, z, qx, qy, qz, qw }: Placement,
): void {
  checkHasTransform(world, entity);
  const parent = world.parentOf(entity);
  const at = world.columns(Transform);
  const row = rowOf(entity);
  if (parent === undefined) {
    pose[X] = x;
    pose[Y] = y;
    pose[Z] = z;
    pose[QX] = qx;
    pose[QY] = qy;
    pose[QZ] = qz;
    pose[QW] = qw;
  } else {
    currentPose(world, parent, pose);
    const scaleX = pose[SCALE_X], scaleY = pose[SCALE_Y], scaleZ = pose[SCALE_Z];
    inverse.set([0, 0, 0, -pose[QX], -pose[QY], -pose[QZ], pose[QW], 1, 1, 1]);
    pose.set([x - pose[X], y - pose[Y], z - pose[Z], qx, qy, qz, qw]);
    compose(inverse, pose, pose);
    inverse.set([0, 0, 0, 0, 0, 0, 1, reciprocal(scaleX), reciprocal(scaleY), reciprocal(scaleZ)]);
    compose(inverse, pose, pose);
  }
  at.x[row] = pose[X];
  at.y[row] = pose[Y];
  at.z[row] = pose[Z];
  at.qx[row] = pose[QX];
  at.qy[row] = pose[QY];
  at.qz[row] = pose[QZ];
  at.qw[row] = pose[QW];
}

/** Leaves it to `get` to say why not. */
export function checkHasTransform(world: World, entity: Entity): void {
  if (!world.has(entity, Transform)) world.get(entity, Transform);
}

function reciprocal(scale: number): number {
  return scale === 0 ? 0 : 1 / scale;
}
