/**
 * Keeps Rapier's joints in step with the components and the bodies.
 *
 * @module
 */
import { type Entity, rowOf, type World } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import {
  apply,
  combine,
  invert,
  locate,
  type Rotation,
  rotationOf,
  turn,
  unit,
  type Vector,
  vectorOf,
  ZERO,
} from "../math/isometry.ts";
import type { JointRecord, Space } from "../space/space.ts";
import { Joint, type Motor } from "./joint.ts";

const X: Vector = { x: 1, y: 0, z: 0 };

export function addJoint(space: Space, entity: Entity): void {
  const { other, options: { body = entity } } = space.world.get(entity, Joint),
    gone = [body, other].find((end) => isGone(space.world, end));
  if (!space.world.isAlive(entity)) return;
  if (gone !== undefined || body === other) {
    const cause = gone === undefined
      ? "it would join a body to itself"
      : `${space.label(gone)} was despawned`;
    throw new Error(`Cannot add a Joint to ${space.label(entity)}: ${cause}`);
  }
  const record: JointRecord = { entity, ends: [body, other], joint: undefined };
  space.addJoint(record);
  connect(space, record);
}

/** One whose despawn has yet to apply was there when the joint was asked for. */
function isGone(world: World, entity: Entity): boolean {
  return !world.isAlive(entity) &&
    !(world.query().includes(rowOf(entity)) && world.entityAt(rowOf(entity)) === entity);
}

export function removeJoint(space: Space, entity: Entity): void {
  const record = space.joints.get(entity);
  if (!record) return;
  disconnect(space, record);
  space.joints.delete(entity);
  for (const end of record.ends) {
    const joints = space.jointsAt.get(end)!;
    joints.delete(record);
    if (joints.size === 0) space.jointsAt.delete(end);
  }
}

export function connectJointsAt(space: Space, entity: Entity): void {
  for (const record of space.jointsAt.get(entity) ?? []) connect(space, record);
}

export function disconnectJointsAt(space: Space, entity: Entity): void {
  for (const record of space.jointsAt.get(entity) ?? []) disconnect(space, record);
}

function connect(space: Space, record: JointRecord): void {
  const [own, other] = record.ends.map((end) => space.bodies.get(end)?.body),
    { JointData } = space.rapier;
  if (!own || !other || record.joint) return;
  const { kind, options } = space.world.get(record.entity, Joint);
  const ownToOther = combine(invert(locate(other)), locate(own)),
    anchor = vectorOf(options.anchor!),
    frame = fromXTo(unit(vectorOf(options.axis!)));
  const data = kind === "hinge"
    ? JointData.revolute(ZERO, ZERO, X)
    : kind === "ball"
    ? JointData.spherical(ZERO, ZERO)
    : JointData.fixed(ZERO, frame, ZERO, frame);
  const joint = record.joint = space.raw.createImpulseJoint(data, other, own, true);
  joint.setLocalFrame1(
    options.otherAnchor ? vectorOf(options.otherAnchor) : apply(ownToOther, anchor),
    turn(ownToOther.rotation, frame),
  );
  joint.setLocalFrame2(anchor, frame);
  joint.setContactsEnabled(options.collide!);
  if (options.limits) (joint as R.RevoluteImpulseJoint).setLimits(...options.limits);
  if (options.motor) driveHinge(joint, options.motor);
}

function disconnect(space: Space, record: JointRecord): void {
  if (record.joint) space.raw.removeImpulseJoint(record.joint, true);
  record.joint = undefined;
}

/** With no motor, it turns freely. */
export function driveHinge(joint: R.ImpulseJoint, motor: Motor | undefined): void {
  const hinge = joint as R.RevoluteImpulseJoint;
  const { velocity = 0, angle, stiffness = 400, damping = 40, maxTorque = 1e30 } = motor ??
    { damping: 0, maxTorque: 0 };
  hinge.configureMotor(angle ?? 0, velocity, angle === undefined ? 0 : stiffness, damping);
  hinge.setMotorMaxForce(maxTorque);
  for (const body of [hinge.body1(), hinge.body2()]) body.wakeUp();
}

/** Rapier's hinges turn about x. */
function fromXTo({ x, y, z }: Vector): Rotation {
  return rotationOf(x > -0.999_999 ? [0, -z, y, 1 + x] : [0, 1, 0, 0]);
}
