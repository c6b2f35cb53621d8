import type * as R from "@dimforge/rapier3d-compat";
import { add, dot, multiply, rotate } from "../math/isometry.ts";
import type { Motor } from "./joint.ts";
import { angleOf, limitedAngleOf, nearestTurn } from "./limits.ts";

const STIFFNESS = 400;
const DAMPING = 40;
/** In radians a second. Below it, a motor has stalled. */
const STALLED = 1e-6;
/** In radians. Within it, a motor has reached its angle. */
const ARRIVED = 0.005;
/** Just under half a turn. */
const FARTHEST_AIM = 3;

/** The motor that a hinge was last given. Rapier cannot be asked for it. */
export interface Drive {
  readonly motor: Motor | undefined;
  /** The angle that Rapier has instead of the motor's, while that is over half a turn away. */
  readonly aim: number | undefined;
}

/** With no motor, the hinge turns freely. */
export function configureMotor(joint: R.ImpulseJoint, motor: Motor | undefined): void {
  const hinge = joint as R.RevoluteImpulseJoint;
  const { velocity = 0, angle, stiffness = STIFFNESS, damping = DAMPING, maxTorque = 1e30 } =
    motor ??
      { damping: 0, maxTorque: 0 };
  hinge.configureMotor(angle ?? 0, velocity, angle === undefined ? 0 : stiffness, damping);
  hinge.setMotorMaxForce(maxTorque);
}

/**
 * Rapier turns the shorter way to an angle, even into a limit. So a motor that has far to go aims at
 * an angle on the way. Says whether it changed the joint.
 */
export function aimWithinLimits(
  record: { readonly joint: R.ImpulseJoint | undefined; drive: Drive | undefined },
): boolean {
  const { joint, drive } = record;
  if (drive?.motor?.angle === undefined) return false;
  const { motor } = drive;
  const angle = limitedAngleOf(joint as R.RevoluteImpulseJoint);
  const offset = (Math.abs(motor.angle!) > Math.PI ? nearestTurn(motor.angle!, 0) : motor.angle!) -
    angle;
  const isFar = Math.abs(offset) > Math.PI;
  const aim = isFar ? angle + Math.sign(offset) * FARTHEST_AIM : undefined;
  if (isFar ? Math.abs(aim! - (drive.aim ?? Infinity)) < 0.1 : drive.aim === undefined) {
    return false;
  }
  configureMotor(joint!, { ...motor, angle: aim ?? motor.angle });
  record.drive = { motor, aim };
  return true;
}

/** Whether a motor is making progress that Rapier, which sleeps whatever is slow, could cut short. */
export function isWorking(hinge: R.ImpulseJoint, motor: Motor): boolean {
  const { velocity = 0, angle, stiffness = STIFFNESS, damping = DAMPING, maxTorque } = motor;
  if (angle === undefined || stiffness === 0) return Math.sign(velocity) * spinOf(hinge) > STALLED;
  // A firm spring arrives in the half second that a body takes to fall asleep.
  if (maxTorque === undefined && stiffness >= 5 * Math.max(5, damping)) return false;
  const offset = nearestTurn(angle - angleOf(hinge), 0);
  return Math.abs(offset) > ARRIVED && Math.sign(offset) * spinOf(hinge) > STALLED;
}

function spinOf(hinge: R.ImpulseJoint): number {
  const other = hinge.body1();
  const axis = rotate(multiply(other.rotation(), hinge.frameX1()), { x: 1, y: 0, z: 0 });
  return dot(axis, add(hinge.body2().angvel(), other.angvel(), -1));
}
