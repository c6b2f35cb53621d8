import { type Bounds, centerOf, halfSizeOf } from "../math/bounds.ts";
import { BoundsGrid } from "../math/bounds_grid.ts";
import { boundsOf, SteppedColliders } from "../query/dirty_colliders.ts";
import { ColliderQuery } from "../query/collider_query.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import type { Space } from "../space/space.ts";

/** Listing this many colliders costs about as much as asking Rapier once. */
const LISTED_FOR_EACH_CHARACTER = 2;

/**
 * The colliders that characters need Rapier to test, during one step: all but blocks, sensors and their own
 * cylinders. Most characters on blocks have none near, and then cost no cast.
 */
export class CollidersNear {
  readonly query: ColliderQuery;
  readonly #dirty: SteppedColliders;
  readonly #listed: BoundsGrid<ColliderInfo> | undefined;

  constructor(readonly space: Space, characterCount: number) {
    this.#dirty = new SteppedColliders(space, this.counts);
    this.query = new ColliderQuery(space, this.counts, this.#dirty);
    const hasOtherGround = [...space.patches.keys()]
      .some((ground) => ground !== space.blockGround?.record.entity);
    if (hasOtherGround || space.colliderOf.size > LISTED_FOR_EACH_CHARACTER * characterCount) {
      return;
    }
    this.#listed = new BoundsGrid(4, space.colliderOf.size);
    for (const record of space.colliderOf.values()) {
      if (!record.isSensor) this.#listed.add(record, boundsOf(space, record));
    }
  }

  readonly counts = ({ entity, isSensor }: ColliderInfo): boolean =>
    !isSensor && entity !== this.space.blockGround?.record.entity &&
    this.space.bodies.get(entity)?.role !== "character";

  /** False only if none that `accepts` takes is within the bounds. */
  hasAny(bounds: Bounds, accepts: (record: ColliderInfo) => boolean): boolean {
    if (this.#listed) {
      return this.space.colliderOf.size > 0 && this.#listed.find(bounds).some(accepts);
    }
    let isFound = this.#dirty.within(bounds).some(accepts);
    if (isFound) return true;
    const { raw, colliders } = this.space;
    raw.collidersWithAabbIntersectingAabb(centerOf(bounds), halfSizeOf(bounds), (collider) => {
      const record = colliders.get(collider?.handle);
      isFound ||= record !== undefined && this.counts(record) && accepts(record);
      return !isFound;
    });
    return isFound;
  }
}
