/**
 * Rapier's own queries know colliders only as its last step left them. A **loose** collider is one that has
 * been added or moved since. It is hidden from those queries and tested by itself, which changes nothing in
 * Rapier: so a query from presentation cannot alter the game.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import { isSound, newPlacementOf, targetOf } from "../body/placing.ts";
import { combine, invert, type Isometry, locate } from "../math/isometry.ts";
import type { BodyRecord, ColliderRecord, Space } from "../space/space.ts";

/** What a filter goes by. */
export type Tagged = Pick<
  ColliderRecord,
  "entity" | "owner" | "isSensor" | "layers" | "collidesWith" | "reach"
>;

/** What is asked of a Rapier collider. */
export type Testable = Pick<
  R.Collider,
  "castRayAndGetNormal" | "castShape" | "contactShape" | "translation" | "rotation"
>;

export interface Loose {
  readonly record: Tagged;
  readonly collider: Testable;
  /** From where it is in the game to where Rapier has it, if those differ. */
  readonly toRapier: Isometry | undefined;
}

/** What one query must test by itself, and must hide from Rapier's. */
export interface LooseSet {
  readonly list: Loose[];
  readonly hidden: Set<Tagged>;
}

/** For each ground that has edits still to be made into colliders, what to test in their place. */
export const pendingGround: WeakMap<Space, Map<Entity, (into: LooseSet) => void>> = new WeakMap();

/** With `asStepped`, bodies count as where Rapier has them, and not as where their `Transform`s have moved on to. */
export function findLoose(space: Space, asStepped: boolean): LooseSet {
  const loose: LooseSet = { list: [], hidden: new Set() };
  const add = (record: ColliderRecord, bodyAt: Isometry | undefined): void => {
    if (loose.hidden.has(record)) return;
    const { collider } = record;
    const offset = bodyAt &&
      { position: collider.translationWrtParent()!, rotation: collider.rotationWrtParent()! };
    loose.hidden.add(record);
    loose.list.push({
      record,
      collider,
      toRapier: bodyAt && combine(locate(collider), invert(combine(bodyAt, offset!))),
    });
  };
  for (const addPending of pendingGround.get(space)?.values() ?? []) addPending(loose);
  for (const body of asStepped ? [] : space.driven) {
    const placement = newPlacementOf(space, body);
    if (placement && isSound(placement)) {
      for (const record of space.collidersOn(body)) add(record, targetOf(body, placement));
    }
  }
  for (const record of space.fresh) {
    const owner: BodyRecord | undefined = space.bodies.get(record.owner);
    add(record, owner && locate(owner.body));
  }
  return loose;
}
