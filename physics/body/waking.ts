/**
 * Wakes sleeping bodies where Rapier would not, or would in an order that a restore changes.
 *
 * @module
 */
import type * as R from "@dimforge/rapier3d-compat";
import { canCollide } from "../query/collider_info.ts";
import type { ColliderRecord, Space } from "../space/space.ts";

/** A body at rest has sunk less far than this into what holds it up. */
const RESTING_DEPTH = 0.005;

/** Colliders that are not dynamic and were just added or moved, where they may overlap a sleeping body. */
export interface MovedColliders {
  readonly colliders: readonly ColliderRecord[];
  /** The handles of the bodies that were awake before the step. */
  readonly awake: ReadonlySet<number>;
}

/** Call it just before Rapier's step. */
export function findMovedColliders(space: Space): MovedColliders | undefined {
  if (space.dynamicCount === 0) return undefined;
  const colliders: ColliderRecord[] = [];
  const awake = new Set<number>();
  for (const record of space.dirty) {
    const body = space.bodies.get(record.owner)?.body;
    if (!body?.isDynamic()) colliders.push(record);
    else if (!body.isSleeping()) awake.add(body.handle);
  }
  for (const record of space.driven) {
    if (record.role !== "kinematic" || !isStopping(record.body)) continue;
    for (const collider of space.collidersOn(record)) colliders.push(collider);
  }
  if (colliders.length === 0) return undefined;
  space.raw.islands.forEachActiveRigidBodyHandle((handle) => void awake.add(handle));
  return { colliders, awake };
}

// Scratch space, which holds nothing from one call to the next.
const now = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };
const next = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };

/** Whether a kinematic body moved in the last step, and will not in this one. */
function isStopping(body: R.RigidBody): boolean {
  if (!body.isMoving()) return false;
  body.translation(now);
  body.nextTranslation(next);
  if (now.x !== next.x || now.y !== next.y || now.z !== next.z) return false;
  body.rotation(now);
  body.nextRotation(next);
  return now.x === next.x && now.y === next.y && now.z === next.z && now.w === next.w;
}

/**
 * Call it just after Rapier's step, which has paired each moved collider with those near it. Rapier
 * leaves a contact that it found with a sleeping body unsolved until one of the two colliders changes.
 */
export function wakeOverlapped(space: Space, { colliders, awake }: MovedColliders): void {
  const near: R.Collider[] = [];
  const gather = (other: R.Collider): void => void near.push(other);
  for (const record of colliders) {
    near.length = 0;
    space.raw.contactPairsWith(record.collider, gather);
    for (const other of near) {
      const body = other.parent();
      if (!body?.isDynamic() || awake.has(body.handle)) continue;
      if (!canCollide(record, space.colliders.get(other.handle)!)) continue;
      const contact = record.collider.contactCollider(other, 0);
      if (!contact || contact.distance > -RESTING_DEPTH) continue;
      body.wakeUp();
      markChanged(other);
    }
  }
}

/** Makes Rapier find the bounds and contacts of a body's collider afresh. */
export function markChanged(collider: R.Collider): void {
  collider.setTranslationWrtParent(collider.translationWrtParent()!);
}

/**
 * Rapier wakes the bodies of changed joints in the order of a hash set, which depends on how large that set
 * has ever been, and the solver takes bodies in the order of waking. So they are woken here first.
 */
export function wakeInOrder({ rapier, raw }: Space, handles: ReadonlySet<number>): void {
  if (handles.size === 0) return;
  const inactive = new Set(handles);
  raw.islands.forEachActiveRigidBodyHandle((handle) => void inactive.delete(handle));
  const bodies = [...inactive].map((handle) => raw.getRigidBody(handle)).filter((body) =>
    !body.isFixed()
  );
  if (bodies.length < 2) return;
  // `wakeUp` only leaves a note for the step. Removing a collider is the one call that wakes at once,
  // and a set of its own leaves the handles of the real colliders alone.
  const scratch = new rapier.ColliderSet();
  const desc = rapier.ColliderDesc.ball(1).setDensity(0).setSensor(true);
  for (const body of bodies) {
    const { handle } = scratch.createCollider(raw.bodies, desc, body.handle);
    scratch.remove(handle, raw.islands, raw.bodies, raw.softBodies, true);
  }
  scratch.free();
}
