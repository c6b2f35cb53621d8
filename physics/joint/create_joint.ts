import { StrictMath } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import { apply, type Isometry, ZERO } from "../math/isometry.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import type { JointKind } from "./joint.ts";

/** All that Rapier needs to make a joint. Its frames have x along the joint's axis. */
export interface JointPlan {
  readonly kind: JointKind;
  readonly ownFrame: Isometry;
  readonly otherFrame: Isometry;
  readonly collide: boolean;
  /** About x: a hinge's angle, or a ball joint's twist. */
  readonly limits: readonly [min: number, max: number] | undefined;
  readonly swing: number | undefined;
}

export interface MadeJoint {
  readonly joint: R.ImpulseJoint;
  /** The second joint that limits a ball joint's swing. */
  readonly cone: R.ImpulseJoint | undefined;
}

const X = { x: 1, y: 0, z: 0 };

/** `own` and `other` are the handles of the bodies, which it does not touch. */
export function createJoint(
  rapier: RapierApi,
  raw: R.World,
  own: number,
  other: number,
  plan: JointPlan,
): MadeJoint {
  const { JointData, JointAxis } = rapier;
  const { kind, ownFrame, otherFrame, collide, limits, swing } = plan;
  const ownEnd = { body: own, frame: ownFrame };
  const otherEnd = { body: other, frame: otherFrame };
  const join = (data: R.JointData, first = otherEnd, second = ownEnd): R.ImpulseJoint => {
    const joint = raw.impulseJoints.createJoint(raw.bodies, data, first.body, second.body, true);
    joint.setLocalFrame1(first.frame.position, first.frame.rotation);
    joint.setLocalFrame2(second.frame.position, second.frame.rotation);
    joint.setContactsEnabled(collide);
    return joint;
  };
  if (kind === "fixed") {
    const { rotation } = ownFrame;
    return { joint: join(JointData.fixed(ZERO, rotation, ZERO, rotation)), cone: undefined };
  }
  if (kind === "hinge") {
    const joint = join(JointData.revolute(ZERO, ZERO, X)) as R.RevoluteImpulseJoint;
    if (limits) joint.setLimits(...limits);
    return { joint, cone: undefined };
  }

  // Rapier resists twist about the first body's axis. Only the own body's is right at a wide swing.
  const ball = JointData.spherical(ZERO, ZERO);
  const joint = limits ? join(ball, ownEnd, otherEnd) : join(ball);
  if (limits) {
    raw.impulseJoints.raw.jointSetLimits(
      joint.handle,
      JointAxis.AngX as number,
      -limits[1],
      -limits[0],
    );
  }
  if (swing === undefined) return { joint, cone: undefined };

  // Rapier's own limits would make a pyramid. A rope between the tips of the two axes makes a cone.
  const [otherTip, ownTip] = [otherEnd, ownEnd].map(({ body, frame }) => ({
    body,
    frame: { ...frame, position: apply(frame, X) },
  }));
  const rope = JointData.rope(2 * StrictMath.sin(swing / 2), ZERO, ZERO);
  return { joint, cone: join(rope, otherTip, ownTip) };
}
