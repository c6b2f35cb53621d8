/**
 * A dynamic body's mass is shared among its colliders, which visits them all. So on a body that has many,
 * changes only mark its mass as **stale**. It is distributed once, when it is next pushed or stepped.
 *
 * @module
 */
import { SMALLEST } from "../math/checks.ts";
import { NO_ROTATION, ZERO } from "../math/isometry.ts";
import type { BodyRecord, ColliderRecord, Space } from "../space/space.ts";
import { RigidBody } from "./rigid_body.ts";

const MAX_EAGER_COLLIDERS = 16;

/** Call it after a change to a body's colliders. */
export function updateMass(space: Space, record: BodyRecord): void {
  space.fluids?.markChanged(record);
  if (record.role !== "dynamic") return;
  if (record.body.numColliders() <= MAX_EAGER_COLLIDERS) return distributeMass(space, record);
  space.staleMass.add(record);
  record.body.wakeUp();
}

/** It changes nothing, so presentation may ask. */
export function massOf(space: Space, record: BodyRecord): number {
  if (!space.staleMass.has(record)) return record.body.mass();
  return Math.fround(totalMassOf(space, record, naturalMassOf(space.collidersOn(record))));
}

/** Rapier would leave a body with no mass hanging in the air, so one whose colliders have none gets its own. */
export function distributeMass(space: Space, record: BodyRecord): void {
  space.staleMass.delete(record);
  const { body } = record;
  const colliders = space.collidersOn(record);
  const natural = naturalMassOf(colliders);
  const total = totalMassOf(space, record, natural);
  const extra = natural > 0 ? 0 : total;
  if (natural > 0) {
    for (const { collider, mass } of colliders) collider.setMass(total * mass / natural);
  }
  body.setAdditionalMassProperties(
    extra,
    ZERO,
    { x: extra / 6, y: extra / 6, z: extra / 6 },
    NO_ROTATION,
    true,
  );
  body.recomputeMassPropertiesFromColliders();
}

function naturalMassOf(colliders: readonly ColliderRecord[]): number {
  return colliders.reduce((sum, { mass }) => sum + mass, 0);
}

function totalMassOf({ world }: Space, { entity }: BodyRecord, natural: number): number {
  return world.tryGet(entity, RigidBody)?.options.mass ??
    (natural > 0 ? Math.max(SMALLEST, natural) : 1);
}
