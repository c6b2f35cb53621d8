import type { Entity } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import type { BuiltShape } from "../collider/build_shape.ts";
import {
  add,
  apply,
  combine,
  invert,
  type Isometry,
  locate,
  NO_ROTATION,
  rotate,
  type Vector,
  ZERO,
} from "../math/isometry.ts";
import type { Space } from "../space/space.ts";
import type { BlockGround } from "./block_ground.ts";
import { castShapeAtBlocks, overlapBlocks } from "./block_shapes.ts";
import { CurrentColliders, type DirtyCollider, type DirtyColliders } from "./dirty_colliders.ts";
import type { Impact, Overlap } from "./results.ts";
import type { ColliderInfo } from "./collider_info.ts";

const IDENTITY: Isometry = { position: ZERO, rotation: NO_ROTATION };

/** Finds colliders as they are now. It serves until the space next changes, and gives nothing of Rapier's. */
export class ColliderQuery {
  readonly #dirty: DirtyColliders;

  constructor(
    readonly space: Space,
    public accepts: (record: ColliderInfo) => boolean,
    dirty: DirtyColliders = new CurrentColliders(space),
  ) {
    this.#dirty = dirty;
  }

  /** `direction` is a unit vector, here and below. */
  castRay(origin: Vector, direction: Vector, range: number): Impact | undefined {
    const { rapier: { Ray }, raw } = this.space;
    const impact = (record: ColliderInfo, distance: number, normal: Vector): Impact => ({
      record,
      distance,
      point: add(origin, direction, distance),
      normal,
    });
    const hit = raw.castRayAndGetNormal(
      new Ray(origin, direction),
      range,
      true,
      undefined,
      undefined,
      undefined,
      undefined,
      this.#isUpToDate,
    );
    let best = hit ? impact(this.#recordOf(hit.collider), hit.timeOfImpact, hit.normal) : undefined;
    for (
      const { record, collider, toRapier = IDENTITY } of this.#near(origin, direction, range, 0)
    ) {
      const ray = new Ray(apply(toRapier, origin), rotate(toRapier.rotation, direction));
      const hit = collider.castRayAndGetNormal(ray, range, true);
      if (!hit || (best && hit.timeOfImpact >= best.distance)) continue;
      best = impact(record, hit.timeOfImpact, rotate(invert(toRapier).rotation, hit.normal));
    }
    const ground = this.ground();
    const block = ground?.castRay(origin, direction, best?.distance ?? range);
    return block && !(best && best.distance <= block.distance)
      ? impact(ground!.record, block.distance, block.normal)
      : best;
  }

  /** Unless `stopsInside`, a shape that starts in something may leave it. */
  castShape(
    built: BuiltShape,
    from: Isometry,
    direction: Vector,
    range: number,
    stopsInside: boolean,
  ): Impact | undefined {
    const { shape, reach } = built;
    const hit = this.space.raw.castShape(
      from.position,
      from.rotation,
      direction,
      shape,
      0,
      range,
      stopsInside,
      undefined,
      undefined,
      undefined,
      undefined,
      this.#isUpToDate,
    );
    let best: Impact | undefined = hit
      ? {
        record: this.#recordOf(hit.collider),
        distance: hit.time_of_impact,
        point: hit.witness1,
        normal: hit.normal1,
      }
      : undefined;
    for (
      const { record, collider, toRapier = IDENTITY } of this.#near(
        from.position,
        direction,
        range,
        reach,
      )
    ) {
      const { position, rotation } = combine(toRapier, from);
      const hit = collider.castShape(
        ZERO,
        shape,
        position,
        rotation,
        rotate(toRapier.rotation, direction),
        0,
        range,
        stopsInside,
      );
      if (!hit || (best && hit.time_of_impact >= best.distance)) continue;
      // Unlike the world, a collider answers in its own space.
      const toWorld = combine(invert(toRapier), locate(collider));
      best = {
        record,
        distance: hit.time_of_impact,
        point: apply(toWorld, hit.witness1),
        normal: rotate(toWorld.rotation, hit.normal1),
      };
    }
    const ground = this.ground();
    const block = ground &&
      castShapeAtBlocks(
        this.space.rapier,
        ground,
        built,
        from,
        direction,
        best?.distance ?? range,
        stopsInside,
      );
    return block && !(best && best.distance <= block.distance) ? block : best;
  }

  overlaps(built: BuiltShape, at: Isometry): Overlap[] {
    const { shape, reach } = built;
    const candidates = this.#near(at.position, ZERO, 0, reach);
    const found: Overlap[] = [];
    // Only gathered here, since Rapier refuses most calls from inside its callback.
    const gather = (collider: R.Collider): boolean =>
      candidates.push({ record: this.#recordOf(collider), collider, toRapier: undefined }) > 0;
    this.space.raw.intersectionsWithShape(
      at.position,
      at.rotation,
      shape,
      gather,
      undefined,
      undefined,
      undefined,
      undefined,
      this.#isUpToDate,
    );
    for (const { record, collider, toRapier = IDENTITY } of candidates) {
      const { position, rotation } = combine(toRapier, at);
      const contact = collider.contactShape(shape, position, rotation, 0);
      // Beside a large shape, Rapier also reports one that is a hair away.
      if (contact && contact.distance <= 0) {
        found.push({
          record,
          depth: -contact.distance,
          normal: rotate(invert(toRapier).rotation, contact.normal1),
        });
      }
    }
    const ground = this.ground();
    const block = ground && overlapBlocks(this.space.rapier, ground, built, at);
    if (block) found.push(block);
    return found;
  }

  /** The blocks, if it looks for them. */
  ground(): BlockGround | undefined {
    const { blockGround } = this.space;
    return blockGround && this.accepts(blockGround.record) ? blockGround : undefined;
  }

  readonly #isUpToDate = (collider: R.Collider): boolean => {
    const record = this.space.colliders.get(collider?.handle);
    // Rapier's copies of blocks are passed over, since the blocks themselves are tested.
    return record !== undefined && record.owner !== this.space.blockGround?.record.owner &&
      this.accepts(record) && !this.#dirty.has(record);
  };

  #recordOf({ handle }: R.Collider): ColliderInfo {
    return this.space.colliders.get(handle)!;
  }

  /** The dirty colliders whose bounding spheres come within `reach` of a segment. */
  #near(origin: Vector, direction: Vector, range: number, reach: number): DirtyCollider[] {
    const blocks = this.space.blockGround?.record.owner;
    return this.#dirty.near(
      { origin, direction, range, reach },
      (record) => record.owner !== blocks && this.accepts(record),
    );
  }
}

export function isPartOf({ entity, owner }: ColliderInfo, whole: Entity): boolean {
  return entity === whole || owner === whole;
}
