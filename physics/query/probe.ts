import type { Entity } from "@basalt/core";
import type * as R from "@dimforge/rapier3d-compat";
import type { BuiltShape } from "../collider/build_shape.ts";
import {
  add,
  apply,
  combine,
  dot,
  invert,
  type Isometry,
  lengthOf,
  locate,
  rotate,
  UNTURNED,
  type Vector,
  ZERO,
} from "../math/isometry.ts";
import type { Space } from "../space/space.ts";
import { findLoose, type Loose, type LooseSet, type Tagged } from "./loose.ts";

export interface Impact {
  readonly record: Tagged;
  readonly distance: number;
  readonly point: Vector;
  /** Out of what was hit. */
  readonly normal: Vector;
}

export interface Overlap {
  readonly record: Tagged;
  readonly depth: number;
  /** The way out for the shape that was tested. */
  readonly normal: Vector;
}

const IDENTITY: Isometry = { position: ZERO, rotation: UNTURNED };

/** Finds colliders as they are now. It serves until the space next changes, and gives nothing of Rapier's. */
export class Probe {
  readonly #loose: LooseSet;

  constructor(
    readonly space: Space,
    public accepts: (record: Tagged) => boolean,
    asStepped = false,
  ) {
    this.#loose = findLoose(space, asStepped);
  }

  /** `direction` is a unit vector, here and below. */
  castRay(origin: Vector, direction: Vector, range: number): Impact | undefined {
    const { rapier: { Ray }, raw } = this.space;
    const impact = (record: Tagged, distance: number, normal: Vector): Impact => ({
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
      this.#isSettled,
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
    return best;
  }

  /** Unless `stopsInside`, a shape that starts in something may leave it. */
  castShape(
    { shape, reach }: BuiltShape,
    from: Isometry,
    direction: Vector,
    range: number,
    stopsInside: boolean,
  ): Impact | undefined {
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
      this.#isSettled,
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
    return best;
  }

  overlaps({ shape, reach }: BuiltShape, at: Isometry): Overlap[] {
    const candidates = this.#near(at.position, ZERO, 0, reach), found: Overlap[] = [];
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
      this.#isSettled,
    );
    for (const { record, collider, toRapier = IDENTITY } of candidates) {
      const { position, rotation } = combine(toRapier, at),
        contact = collider.contactShape(shape, position, rotation, 0);
      // Beside a large shape, Rapier also reports one that is a hair away.
      if (contact && contact.distance <= 0) {
        found.push({
          record,
          depth: -contact.distance,
          normal: rotate(invert(toRapier).rotation, contact.normal1),
        });
      }
    }
    return found;
  }

  readonly #isSettled = (collider: R.Collider): boolean => {
    const record = this.space.colliders.get(collider?.handle);
    return record !== undefined && !this.#loose.hidden.has(record) && this.accepts(record);
  };

  #recordOf({ handle }: R.Collider): Tagged {
    return this.space.colliders.get(handle)!;
  }

  /** The loose colliders whose bounding spheres come within `reach` of a segment. */
  #near(origin: Vector, direction: Vector, range: number, reach: number): Loose[] {
    return this.#loose.list.filter(({ record, collider, toRapier }) => {
      if (!this.accepts(record)) return false;
      const offset = add(
        toRapier ? apply(invert(toRapier), collider.translation()) : collider.translation(),
        origin,
        -1,
      );
      const along = Math.max(0, Math.min(range, dot(offset, direction)));
      return lengthOf(add(offset, direction, -along)) <= 1.001 * (record.reach + reach) + 1e-3;
    });
  }
}

export function isPartOf({ entity, owner }: Tagged, whole: Entity): boolean {
  return entity === whole || owner === whole;
}
