/**
 * An inactive dynamic body is **frozen**: fixed for the time being, so that it still holds others up and
 * stops rays, with its velocity saved.
 *
 * @module
 */
import { CullState } from "@basalt/scene";
import type { BodyRecord, Space } from "../space/space.ts";
import { RigidBody } from "./rigid_body.ts";

export function followActivity(space: Space): void {
  const { world, bodies } = space;
  const { isActive } = world.columns(CullState);
  for (const record of space.frozen) {
    if (world.tryGet(record.entity, CullState)?.isActive ?? true) unfreeze(space, record);
  }
  for (const row of world.query(CullState, RigidBody).rows()) {
    const record = isActive[row] === 0 ? bodies.get(world.entityAt(row)) : undefined;
    if (record?.role === "dynamic" && !record.frozen) freeze(space, record);
  }
}

export function velocitiesOf({ body, frozen }: BodyRecord): readonly number[] {
  if (frozen) return frozen;
  const linear = body.linvel();
  const angular = body.angvel();
  return [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z];
}

export function setVelocities(
  { body }: BodyRecord,
  [x, y, z, spinX, spinY, spinZ]: readonly number[],
): void {
  body.setLinvel({ x, y, z }, true);
  body.setAngvel({ x: spinX, y: spinY, z: spinZ }, true);
}

function freeze(space: Space, record: BodyRecord): void {
  record.frozen = velocitiesOf(record);
  record.body.setBodyType(space.rapier.RigidBodyType.Fixed, false);
  space.frozen.add(record);
}

/** If it is still inactive, the next step freezes it again, with whatever velocity it has by then. */
export function unfreeze(space: Space, record: BodyRecord): void {
  if (!record.frozen) return;
  record.body.setBodyType(space.rapier.RigidBodyType.Dynamic, true);
  record.body.recomputeMassPropertiesFromColliders();
  setVelocities(record, record.frozen);
  record.frozen = undefined;
  space.frozen.delete(record);
  // The blocks around a frozen body are not in Rapier. Those around a dirty collider are added.
  if (space.blockGround) {
    for (const collider of space.collidersOn(record)) space.dirty.add(collider);
  }
}
