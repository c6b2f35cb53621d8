/**
 * Rapier knows a hinge's angle only within one turn, so a fast hinge could jump the gap between limits that
 * span nearly a turn. Such a **wide** hinge is given one of its limits at a time.
 *
 * @module
 */
import { StrictMath } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import { multiply } from "../math/isometry.ts";

type Limits = readonly [min: number, max: number];

/** Two bodies at Rapier's greatest spin can jump a narrower gap between a hinge's limits. */
const NARROWEST_GAP = 0.8;
/** A wide hinge gets the limit on its side once it is this far from the middle. */
const OFF_MIDDLE = 0.6;
/** How far past the middle the substitute for the other limit is: more than a step's turn from `OFF_MIDDLE`. */
const FAR_LIMIT = 2.2;

export function isWide([min, max]: Limits): boolean {
  return max - min > 2 * Math.PI - NARROWEST_GAP;
}

/** The angle of a hinge with limits, within half a turn of their middle. */
export function limitedAngleOf(hinge: R.RevoluteImpulseJoint): number {
  return nearestTurn(angleOf(hinge), (hinge.limitsMin() + hinge.limitsMax()) / 2);
}

/** The angle of a hinge, give or take whole turns. */
export function angleOf(hinge: R.ImpulseJoint): number {
  const { x, y, z, w } = multiply(hinge.body1().rotation(), hinge.frameX1());
  const relative = multiply(
    { x: -x, y: -y, z: -z, w },
    multiply(hinge.body2().rotation(), hinge.frameX2()),
  );
  return 2 * StrictMath.atan2(relative.x, relative.w);
}

/** Adds whole turns to an angle, to bring it nearest to another. */
export function nearestTurn(angle: number, to: number): number {
  return angle + 2 * Math.PI * Math.round((to - angle) / (2 * Math.PI));
}

/** Gives Rapier only the limit that a wide hinge is nearer to. Says whether it changed the joint. */
export function followWideHinge(hinge: R.RevoluteImpulseJoint, [min, max]: Limits): boolean {
  const middle = (min + max) / 2;
  const offset = limitedAngleOf(hinge) - middle;
  if (Math.abs(offset) < OFF_MIDDLE) return false;
  const [least, most] = offset > 0 ? [middle - FAR_LIMIT, max] : [min, middle + FAR_LIMIT];
  if (hinge.limitsMin() === Math.fround(least) && hinge.limitsMax() === Math.fround(most)) {
    return false;
  }
  hinge.setLimits(least, most);
  return true;
}
