/**
 * A **movable** body is a dynamic one that is not frozen.
 *
 * @module
 */
import type { BodyRecord, Space } from "../space/space.ts";

/** The dynamic bodies that are awake, new or just moved, in the order of their entities. */
export function awakeBodies(space: Space): BodyRecord[] {
  const awake = new Set<BodyRecord>();
  space.raw.forEachActiveRigidBody((body) => {
    const record = body.userData as BodyRecord | undefined;
    if (isMovable(space, record)) awake.add(record);
  });
  for (const { owner } of space.dirty) {
    const record = space.bodies.get(owner);
    if (isMovable(space, record)) awake.add(record);
  }
  return [...awake].sort((a, b) => a.entity - b.entity);
}

export function isMovable(space: Space, record: BodyRecord | undefined): record is BodyRecord {
  return record?.role === "dynamic" && !record.frozen && space.bodies.get(record.entity) === record;
}

/** A body and all that joints tie to it, unless one of them cannot move. */
export function jointedGroupOf(space: Space, record: BodyRecord): BodyRecord[] | undefined {
  const group = new Set([record]);
  for (const { entity, role, frozen } of group) {
    if (role !== "dynamic" || frozen) return undefined;
    for (const { ends } of space.jointsAt.get(entity) ?? []) {
      for (const end of ends) {
        const body = space.bodies.get(end);
        if (body) group.add(body);
      }
    }
  }
  return [...group].sort((a, b) => a.entity - b.entity);
}
