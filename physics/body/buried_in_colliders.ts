import type * as R from "@dimforge/rapier3d-compat";
import { centerOf, halfSizeOf } from "../math/bounds.ts";
import { add, locate, NO_ROTATION, scaled, type Vector, ZERO } from "../math/isometry.ts";
import { ESCAPE_DIRECTIONS, SEARCH_RANGE } from "../query/free_space.ts";
import { boundsOf, locateWithBody, SteppedColliders } from "../query/dirty_colliders.ts";
import { ColliderQuery } from "../query/collider_query.ts";
import type { Overlap } from "../query/results.ts";
import { canCollide, type ColliderInfo } from "../query/collider_info.ts";
import { type BodyRecord, type ColliderRecord, isFixed, type Space } from "../space/space.ts";
import { isMovable, jointedGroupOf } from "./movable_bodies.ts";

/** A body that lies on something is in it by less than this. */
const MIN_PENETRATION = 0.03;
/** How finely the search for free space goes, in metres. */
const STRIDE = 0.125;

/** The fixed colliders of one step, as things that a new or teleported body or collider may bury. */
export class FixedColliders {
  readonly #query: ColliderQuery;
  readonly #point: R.Shape;

  constructor(readonly space: Space) {
    const dirty = new SteppedColliders(space, (record) => this.#isFixed(record));
    this.#query = new ColliderQuery(space, () => false, dirty);
    this.#point = new space.rapier.Ball(1e-3);
  }

  /** The dynamic bodies that were just added or moved, or are near a fixed collider that has. */
  candidates(): BodyRecord[] {
    const { space } = this;
    const candidates = new Set<BodyRecord>();
    const note = (record: ColliderInfo | undefined): boolean => {
      const body = record && space.bodies.get(record.owner);
      if (isMovable(space, body)) candidates.add(body);
      return true;
    };
    for (const record of space.dirty) {
      note(record);
      if (record.isSensor || !this.#isFixed(record)) continue;
      const bounds = boundsOf(space, record);
      space.raw.collidersWithAabbIntersectingAabb(
        centerOf(bounds),
        halfSizeOf(bounds),
        (collider) => note(space.colliders.get(collider?.handle)),
      );
    }
    return [...candidates].sort((a, b) => a.entity - b.entity);
  }

  /** How far to move a body, if its centre is in a fixed collider and Rapier's way out is blocked. */
  escapeOffsetFor(body: BodyRecord): Vector | undefined {
    const { space } = this;
    const query = this.#query;
    query.accepts = (record) => !record.isSensor && this.#isFixed(record);
    const center = { position: body.body.worldCom(), rotation: NO_ROTATION };
    const [around] = query.overlaps({ shape: this.#point, reach: 1e-3 }, center);
    if (!around) return undefined;

    const parts = (jointedGroupOf(space, body) ?? []).flatMap((member) =>
      space.collidersOn(member)
    );
    const overlapsAfter = (offset: Vector): Overlap[] =>
      parts.flatMap((part) => this.#overlapsOf(part, offset));
    const held = overlapsAfter(ZERO).find(({ record }) => record === around.record);
    const isClear = (offset: Vector): boolean =>
      overlapsAfter(offset).every(({ depth }) => depth < MIN_PENETRATION);
    if (!held || isClear(scaled(held.normal, held.depth))) return undefined;
    for (let distance = STRIDE; distance <= SEARCH_RANGE; distance += STRIDE) {
      const offset = ESCAPE_DIRECTIONS.map((offset) => scaled(offset, distance)).find(isClear);
      if (offset) return offset;
    }
    return undefined;
  }

  #overlapsOf(part: ColliderRecord, offset: Vector): Overlap[] {
    const { collider, owner, reach } = part;
    const { space } = this;
    const { position, rotation } = locateWithBody(collider, locate(space.bodies.get(owner)!.body));
    this.#query.accepts = (record) =>
      canCollide(part, record) && (this.#isFixed(record) || !space.bodies.has(record.owner));
    return this.#query.overlaps({ shape: collider.shape, reach }, {
      position: add(position, offset),
      rotation,
    });
  }

  #isFixed({ owner }: ColliderInfo): boolean {
    const body = this.space.bodies.get(owner);
    return body !== undefined && isFixed(body);
  }
}
