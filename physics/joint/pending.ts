/**
 * Rapier's snapshot leaves out the joint changes that no step has seen. So they wait here, as data that a
 * snapshot can hold, and reach Rapier at the start of the step that uses them.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import { ZERO } from "../math/isometry.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import { createJoint, type JointPlan, type MadeJoint } from "./create_joint.ts";
import type { Motor } from "./joint.ts";
import { configureMotor } from "./motors.ts";

export type JointChange =
  & {
    readonly entity: Entity;
    /** Rapier's handles. */
    readonly bodies: readonly [own: number, other: number];
    /** Rapier's handles of the joint and any cone. There are none while it is still to be added. */
    readonly handles: readonly number[];
  }
  & (
    | { readonly kind: "add"; readonly plan: JointPlan }
    | { readonly kind: "remove" }
    | { readonly kind: "drive"; readonly motor: Motor | undefined }
  );

export class PendingJoints {
  readonly changes: JointChange[] = [];
  /** The handles of the bodies that the changes name. */
  readonly bodies: Set<number> = new Set();
  /** The handles of bodies that must stay in Rapier, without colliders, until their joints are gone. */
  readonly removedBodies: number[] = [];
  /** The entities whose joints are still to be added. */
  readonly added: Set<Entity> = new Set();

  push(change: JointChange): void {
    this.changes.push(change);
    for (const handle of change.bodies) this.bodies.add(handle);
    if (change.kind === "add") this.added.add(change.entity);
    else if (change.kind === "remove") this.added.delete(change.entity);
  }

  /** Makes the changes to a world's joints, and gives the new ones. It does not touch the bodies. */
  applyTo(rapier: RapierApi, raw: R.World): Map<Entity, MadeJoint> {
    const added = new Map<Entity, MadeJoint>();
    for (const change of this.changes) {
      const { entity, handles } = change;
      if (change.kind === "add") {
        added.set(entity, createJoint(rapier, raw, ...change.bodies, change.plan));
        continue;
      }
      const made = added.get(entity);
      const [joint, cone] = made
        ? [made.joint, made.cone]
        : handles.map((handle) => raw.getImpulseJoint(handle));
      if (change.kind === "drive") configureMotor(joint, change.motor);
      else {
        raw.removeImpulseJoint(joint, true);
        if (cone) raw.removeImpulseJoint(cone, true);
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
    return new Map(added.map(([entity, { joint }]) => [entity, joint.handle]));
  }
}
