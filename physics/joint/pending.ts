/**
 * Rapier's snapshot leaves out the joint changes that no step has seen. So they wait here, as data that a
 * snapshot can hold, and reach Rapier at the start of the step that uses them.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import { type Isometry, ZERO } from "../math/isometry.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import type { JointKind, Motor } from "./joint.ts";
import { setLimits } from "./limits.ts";
import { configureMotor } from "./motors.ts";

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

export type JointChange =
  & {
    readonly entity: Entity;
    /** Rapier's handles. */
    readonly bodies: readonly [own: number, other: number];
    /** Rapier's handle of the joint, unless that is still to be added. */
    readonly handle: number | undefined;
  }
  & (
    | { readonly kind: "add"; readonly plan: JointPlan }
    | { readonly kind: "remove" }
    | { readonly kind: "drive"; readonly motor: Motor | undefined }
  );

const X = { x: 1, y: 0, z: 0 };

export class PendingJoints {
  readonly changes: JointChange[] = [];
  /** The handles of the bodies that the changes name. */
  readonly bodies: Set<number> = new Set();
  /** The handles of bodies that must stay in Rapier, without colliders, until their joints are gone. */
  readonly removedBodies: number[] = [];
  /** The entities whose joints are still to be added. */
  readonly added: Set<Entity> = new Set();
  /** How many more joints Rapier will have. */
  growth = 0;

  push(change: JointChange): void {
    this.changes.push(change);
    for (const handle of change.bodies) this.bodies.add(handle);
    if (change.kind === "add") {
      this.added.add(change.entity);
      this.growth++;
    } else if (change.kind === "remove") {
      this.added.delete(change.entity);
      this.growth--;
    }
  }

  /** Makes the changes to a world's joints, and gives the new ones. It does not touch the bodies. */
  applyTo(rapier: RapierApi, raw: R.World): Map<Entity, R.ImpulseJoint> {
    const added = new Map<Entity, R.ImpulseJoint>();
    for (const change of this.changes) {
      const { entity, handle } = change;
      if (change.kind === "add") {
        added.set(entity, createJoint(rapier, raw, change.bodies, change.plan));
        continue;
      }
      const joint = handle === undefined ? added.get(entity)! : raw.getImpulseJoint(handle);
      if (change.kind === "drive") configureMotor(joint, change.motor);
      else {
        raw.removeImpulseJoint(joint, true);
        added.delete(entity);
      }
    }
    return added;
  }

  /** The handles that the new joints will get, which digests cover. It tries them on a copy of the joints. */
  futureHandles(rapier: RapierApi, raw: R.World): Map<Entity, number> {
    if (this.added.size === 0) return new Map();
    const empty = new rapier.World(ZERO);
    const copy = rapier.World.restoreSnapshot(raw.serializationPipeline.serializeAll(
      ZERO,
      empty.integrationParameters,
      empty.islands,
      empty.broadPhase,
      empty.narrowPhase,
      empty.bodies,
      empty.colliders,
      empty.softBodies,
      raw.impulseJoints,
      empty.multibodyJoints,
    ));
    const added = [...this.applyTo(rapier, copy)];
    empty.free();
    copy.free();
    return new Map(added.map(([entity, { handle }]) => [entity, handle]));
  }
}

function createJoint(
  { JointData, JointAxis }: RapierApi,
  raw: R.World,
  [own, other]: JointChange["bodies"],
  { kind, ownFrame, otherFrame, collide, limits, swing }: JointPlan,
): R.ImpulseJoint {
  const data = kind === "hinge"
    ? JointData.revolute(ZERO, ZERO, X)
    : kind === "ball"
    ? JointData.spherical(ZERO, ZERO)
    : JointData.fixed(ZERO, ownFrame.rotation, ZERO, ownFrame.rotation);
  const joint = raw.impulseJoints.createJoint(raw.bodies, data, other, own, true);
  joint.setLocalFrame1(otherFrame.position, otherFrame.rotation);
  joint.setLocalFrame2(ownFrame.position, ownFrame.rotation);
  joint.setContactsEnabled(collide);
  if (limits) setLimits(raw, joint, JointAxis.AngX, ...limits);
  if (swing !== undefined) {
    for (const axis of [JointAxis.AngY, JointAxis.AngZ]) setLimits(raw, joint, axis, -swing, swing);
  }
  return joint;
}
