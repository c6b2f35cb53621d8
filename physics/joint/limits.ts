/**
 * Rapier limits each of a joint's three angles by itself, and knows them only within one turn. These
 * functions adjust its limits before a step, so that wide limits hold and a ball joint's swing is a cone.
 *
 * @module
 */
import { StrictMath } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import { type Rotation, rotationOf, turn } from "../math/isometry.ts";
import type { Space } from "../space/space.ts";

type Limits = readonly [min: number, max: number];

/** Rapier's `JointAxis.AngX`. */
const ABOUT_X: number = 3;
/** Two bodies at Rapier's greatest spin can jump a narrower gap between a hinge's limits. */
const NARROWEST_GAP = 0.8;
/** A wide hinge gets the limit on its side once it is this far from the middle. */
const OFF_MIDDLE = 0.6;
/** How far past the middle the stand-in for the other limit is: more than a step's turn from `OFF_MIDDLE`. */
const STAND_IN = 2.2;
/** How far, in radians, a ball joint may drift from its frames before they follow. */
const DRIFT = 0.15;

/** Rapier's classes offer limits only on a hinge. */
export function setLimits(
  raw: R.World,
  { handle }: R.ImpulseJoint,
  axis: number,
  min: number,
  max: number,
): void {
  raw.impulseJoints.raw.jointSetLimits(handle, axis, min, max);
}

export function isWide([min, max]: Limits): boolean {
  return max - min > 2 * Math.PI - NARROWEST_GAP;
}

/** The angle of a hinge with limits, within half a turn of their middle. */
export function limitedAngleOf(space: Space, hinge: R.ImpulseJoint): number {
  const [min, max] = limitsOf(space, hinge);
  return nearestTurn(angleOf(hinge), (min + max) / 2);
}

/** The angle of a hinge, give or take whole turns. */
export function angleOf(hinge: R.ImpulseJoint): number {
  return twistOf(relativeRotationOf(hinge));
}

/** Adds whole turns to an angle, to bring it nearest to another. */
export function nearestTurn(angle: number, to: number): number {
  return angle + 2 * Math.PI * Math.round((to - angle) / (2 * Math.PI));
}

/** Gives Rapier only the limit that a wide hinge is nearer to. Says whether it changed the joint. */
export function followWideHinge(space: Space, hinge: R.ImpulseJoint, [min, max]: Limits): boolean {
  const middle = (min + max) / 2;
  const offset = limitedAngleOf(space, hinge) - middle;
  if (Math.abs(offset) < OFF_MIDDLE) return false;
  const [least, most] = offset > 0 ? [middle - STAND_IN, max] : [min, middle + STAND_IN];
  const now = limitsOf(space, hinge);
  if (now[0] === Math.fround(least) && now[1] === Math.fround(most)) return false;
  setLimits(space.raw, hinge, ABOUT_X, least, most);
  return true;
}

/**
 * Turns a ball joint's frames about its axis until it has no twist and swings about y alone, so that the
 * limit about y is the cone's. The limits of the twist move to match. Says whether it changed the joint.
 */
export function followSwing(
  space: Space,
  ball: R.ImpulseJoint,
  swing: number,
  hasTwistLimits: boolean,
): boolean {
  const rotation = relativeRotationOf(ball);
  const twist = nearestTurn(twistOf(rotation), 0);
  const { y, z } = turn(rotation, aboutX(-twist));
  const isSwung = y * y + z * z > swing * swing / 64;
  const hasVeered = isSwung && Math.abs(z) > DRIFT * Math.abs(y);
  if (!hasVeered && Math.abs(twist) < DRIFT) return false;
  const heading = hasVeered ? StrictMath.atan2(z, y) : 0;
  ball.setFrameX1(turnedAboutX(ball.frameX1(), heading));
  ball.setFrameX2(turnedAboutX(ball.frameX2(), heading - twist));
  if (hasTwistLimits) {
    const [min, max] = limitsOf(space, ball);
    setLimits(space.raw, ball, ABOUT_X, min - twist, max - twist);
  }
  return true;
}

function limitsOf({ raw: { impulseJoints } }: Space, { handle }: R.ImpulseJoint): Limits {
  return [
    impulseJoints.raw.jointLimitsMin(handle, ABOUT_X),
    impulseJoints.raw.jointLimitsMax(handle, ABOUT_X),
  ];
}

/** How the joint's frame on its own body is turned from that on the other. */
function relativeRotationOf(joint: R.ImpulseJoint): Rotation {
  const { x, y, z, w } = turn(joint.body1().rotation(), joint.frameX1());
  return turn({ x: -x, y: -y, z: -z, w }, turn(joint.body2().rotation(), joint.frameX2()));
}

function twistOf({ x, w }: Rotation): number {
  return 2 * StrictMath.atan2(x, w);
}

function aboutX(angle: number): Rotation {
  return { x: StrictMath.sin(angle / 2), y: 0, z: 0, w: StrictMath.cos(angle / 2) };
}

function turnedAboutX(frame: Rotation, angle: number): Rotation {
  const { x, y, z, w } = turn(frame, aboutX(angle));
  return rotationOf([x, y, z, w]);
}
