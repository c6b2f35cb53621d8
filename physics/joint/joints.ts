/**
 * Works out how Rapier's joints must change to follow the components and the bodies.
 *
 * @module
 */
import { type Entity, rowOf, type World } from "@basalt/core";
import {
  apply,
  combine,
  invert,
  locate,
  multiply,
  type Rotation,
  rotationOf,
  unit,
  type Vector,
  vectorOf,
} from "../math/isometry.ts";
import type { JointRecord, Space } from "../space/space.ts";
import type { JointPlan } from "./create_joint.ts";
import { Joint, type Motor } from "./joint.ts";
import { isWide } from "./limits.ts";
import type { JointChange } from "./pending.ts";

export function addJoint(space: Space, entity: Entity): void {
  const { other, options: { body = entity } } = space.world.get(entity, Joint);
  const gone = [body, other].find((end) => isGone(space.world, end));
  if (!space.world.isAlive(entity)) return;
  if (gone !== undefined || body === other) {
    const cause = gone === undefined
      ? "it would join a body to itself"
      : `${space.label(gone)} was despawned`;
    throw new Error(`Cannot add a Joint to ${space.label(entity)}: ${cause}`);
  }
  const record: JointRecord = {
    entity,
    ends: [body, other],
    joint: undefined,
    cone: undefined,
    drive: undefined,
  };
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

/** Whether both its ends have a body, so that it is in Rapier or will be by the next step. */
export function isConnected(space: Space, record: JointRecord): boolean {
  return record.joint !== undefined || space.pendingJoints.added.has(record.entity);
}

/** With no motor, the hinge turns freely. */
export function driveHinge(space: Space, record: JointRecord, motor: Motor | undefined): void {
  space.pendingJoints.push({ ...changeTo(space, record), kind: "drive", motor });
  record.drive = { motor, aim: undefined };
  listIfAdjusted(space, record);
  for (const end of [record.ends[1], record.ends[0]]) space.bodies.get(end)!.body.wakeUp();
}

/** Keeps a joint in `space.adjustedJoints` for as long as it belongs there. */
export function listIfAdjusted(space: Space, record: JointRecord): void {
  const { limits, motor } = space.world.get(record.entity, Joint).options;
  const isAdjusted = (record.drive ? record.drive.motor : motor) !== undefined ||
    (limits !== undefined && isWide(limits));
  space.adjustedJoints[isAdjusted && isConnected(space, record) ? "add" : "delete"](record);
}

function connect(space: Space, record: JointRecord): void {
  const [own, other] = record.ends.map((end) => space.bodies.get(end)?.body);
  if (!own || !other || isConnected(space, record)) return;
  const { kind, options } = space.world.get(record.entity, Joint);
  const ownToOther = combine(invert(locate(other)), locate(own));
  const anchor = vectorOf(options.anchor!);
  const frame = fromXTo(unit(vectorOf(options.axis!)));
  const atRest = options.restRotation ? rotationOf(options.restRotation) : ownToOther.rotation;
  const limits = options.limits ?? options.twist;
  // It gets copies, since a snapshot would record that it shares an object with the component.
  const plan: JointPlan = {
    kind,
    ownFrame: { position: anchor, rotation: frame },
    otherFrame: {
      position: options.otherAnchor ? vectorOf(options.otherAnchor) : apply(ownToOther, anchor),
      rotation: multiply(atRest, frame),
    },
    collide: options.collide!,
    limits: limits && [...limits],
    swing: options.swing,
  };
  space.pendingJoints.push({ ...changeTo(space, record), kind: "add", plan });
  space.jointCount++;
  if (options.motor) driveHinge(space, record, { ...options.motor });
  else listIfAdjusted(space, record);
}

function disconnect(space: Space, record: JointRecord): void {
  if (!isConnected(space, record)) return;
  space.pendingJoints.push({ ...changeTo(space, record), kind: "remove" });
  space.jointCount--;
  record.joint = record.cone = record.drive = undefined;
  space.adjustedJoints.delete(record);
}

function changeTo(
  space: Space,
  { entity, ends, joint, cone }: JointRecord,
): Omit<JointChange, "kind"> {
  const [own, other] = ends.map((end) => space.bodies.get(end)!.body.handle);
  const handles = [joint, cone].flatMap((part) => part ? [part.handle] : []);
  return { entity, bodies: [own, other], handles };
}

/** Rapier's hinges turn about x. */
function fromXTo({ x, y, z }: Vector): Rotation {
  return rotationOf(x > -0.999_999 ? [0, -z, y, 1 + x] : [0, 1, 0, 0]);
}
