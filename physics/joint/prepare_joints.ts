import type * as R from "@dimforge/rapier3d-compat";
import { wakeInOrder } from "../body/waking.ts";
import type { JointRecord, Space } from "../space/space.ts";
import { Joint } from "./joint.ts";
import { followWideHinge, isWide } from "./limits.ts";
import { aimWithinLimits, isWorking } from "./motors.ts";
import { PendingJoints } from "./pending.ts";

/** Gives Rapier the joint changes that have waited, and adjusts the limits and motors that need it. */
export function prepareJoints(space: Space): void {
  const { pendingJoints: pending, rapier, raw } = space;
  if (pending.changes.length === 0 && space.adjustedJoints.size === 0) return;
  space.pendingJoints = new PendingJoints();
  for (const [entity, made] of pending.applyTo(rapier, raw)) {
    Object.assign(space.joints.get(entity)!, made);
  }
  const changed = pending.bodies;
  for (const handle of pending.removedBodies) {
    changed.delete(handle);
    space.destroyBody(handle);
  }

  // Sorted, since a restore does not keep the order of the set.
  const awake = [...space.adjustedJoints].filter(isAwake).sort((a, b) => a.entity - b.entity);
  for (const record of awake) {
    if (adjust(space, record)) {
      changed.add(record.joint!.body2().handle).add(record.joint!.body1().handle);
    }
  }
  wakeInOrder(space, changed);
}

function isAwake({ joint }: JointRecord): boolean {
  return joint !== undefined &&
    [joint.body2(), joint.body1()].some((body) => body.isDynamic() && !body.isSleeping());
}

/** Says whether it changed the joint. */
function adjust(space: Space, record: JointRecord): boolean {
  const joint = record.joint as R.RevoluteImpulseJoint;
  const { limits, motor: firstMotor } = space.world.get(record.entity, Joint).options;
  const motor = record.drive ? record.drive.motor : firstMotor;
  if (motor && isWorking(joint, { ...motor, angle: record.drive?.aim ?? motor.angle })) {
    for (const body of [joint.body1(), joint.body2()]) if (body.isDynamic()) body.wakeUp();
  }
  if (!limits) return false;
  const hasNewLimits = isWide(limits) && followWideHinge(joint, limits);
  const hasNewAim = limits[1] - limits[0] > Math.PI && aimWithinLimits(record);
  return hasNewLimits || hasNewAim;
}
