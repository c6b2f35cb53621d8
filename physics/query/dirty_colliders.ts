/**
 * Rapier's own queries know colliders only as its last step left them. A **dirty** collider is one that has
 * been added or moved since. It is hidden from those queries and tested by itself, which changes nothing in
 * Rapier: so a query from presentation cannot alter the game.
 *
 * @module
 */
import { NO_ROW } from "@basalt/core";
import { type Placement, Transform, worldPoseOf } from "@basalt/scene";
import type * as R from "@dimforge/rapier3d-compat";
import { drivenExtentsOf, reachInBody } from "../body/extent.ts";
import { isValidPlacement, newPlacementOf, rotationBetween, targetOf } from "../body/placing.ts";
import { type Bounds, boundsAlong, boundsAround } from "../math/bounds.ts";
import { BoundsGrid } from "../math/bounds_grid.ts";
import { add, combine, invert, type Isometry, locate, type Vector } from "../math/isometry.ts";
import type { BodyRecord, ColliderRecord, Space } from "../space/space.ts";
import type { ColliderInfo } from "./collider_info.ts";

export interface DirtyCollider {
  readonly record: ColliderInfo;
  readonly collider: R.Collider;
  /** From where it is in the game to where Rapier has it, if those differ. */
  readonly toRapier: Isometry | undefined;
}

/** Where a query looks: within `reach` of a segment. */
export interface Path {
  readonly origin: Vector;
  /** A unit vector, or zero. */
  readonly direction: Vector;
  readonly range: number;
  readonly reach: number;
}

export interface DirtyColliders {
  has(record: ColliderRecord): boolean;
  /** Those that `accepts` takes and that may meet a path. */
  near(path: Path, accepts: (record: ColliderInfo) => boolean): DirtyCollider[];
}

/** For one query, to which a driven body is where its `Transform` has moved on to. */
export class CurrentColliders implements DirtyColliders {
  constructor(readonly space: Space) {}

  has(record: ColliderRecord): boolean {
    return this.space.dirty.has(record) || this.#newPlacementOf(record) !== undefined;
  }

  near(path: Path, accepts: (record: ColliderInfo) => boolean): DirtyCollider[] {
    const { space } = this;
    const found: DirtyCollider[] = [];
    for (const body of this.#drivenNear(path)) {
      if (!validPlacementOf(space, body)) continue;
      for (const record of space.collidersOn(body)) {
        if (!space.dirty.has(record) && accepts(record)) found.push(this.#dirtyColliderOf(record));
      }
    }
    for (const record of space.dirty) {
      const { x, y, z } = this.#newPlacementOf(record) ?? originOf(space, record);
      if (isNear(path, x, y, z, reachOf(space, record)) && accepts(record)) {
        found.push(this.#dirtyColliderOf(record));
      }
    }
    return found;
  }

  /** Nothing reports a written `Transform`, so every query visits every driven body. */
  #drivenNear(path: Path): BodyRecord[] {
    const { space } = this;
    const { world } = space;
    const near: BodyRecord[] = [];
    const { x, y, z } = world.columns(Transform);
    const { hierarchy } = world;
    const { bodies, rows, reaches } = drivenExtentsOf(space);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const reach = reaches[index];
      if (hierarchy.parentRow(row) === NO_ROW) {
        if (isNear(path, x[row], y[row], z[row], reach)) near.push(bodies[index]);
      } else if (
        world.isAlive(bodies[index].entity) && world.has(bodies[index].entity, Transform)
      ) {
        const pose = worldPoseOf(world, bodies[index].entity);
        if (isNear(path, pose.x, pose.y, pose.z, reach)) near.push(bodies[index]);
      }
    }
    return near.filter((body) => space.driven.has(body));
  }

  #newPlacementOf({ owner }: ColliderRecord): Placement | undefined {
    const body = this.space.bodies.get(owner);
    const isDriven = body?.role === "kinematic" || body?.role === "character";
    return isDriven ? validPlacementOf(this.space, body) : undefined;
  }

  #dirtyColliderOf(record: ColliderRecord): DirtyCollider {
    const placement = this.#newPlacementOf(record);
    if (!placement) return dirtyColliderOf(this.space, record);
    const body = this.space.bodies.get(record.owner)!;
    const target = targetOf(body, placement);
    const isCharactersPart = body.role === "character" && record.entity !== body.entity;
    return dirtyColliderAt(
      record,
      isCharactersPart ? { ...target, rotation: rotationBetween(body.placed, placement) } : target,
    );
  }
}

/** For the many queries of one step's characters, to which a body is where Rapier has it. */
export class SteppedColliders implements DirtyColliders {
  readonly #grid: BoundsGrid<ColliderRecord>;

  /** Those that `counts` refuses are never found. */
  constructor(readonly space: Space, counts: (record: ColliderInfo) => boolean) {
    this.#grid = new BoundsGrid(4, space.dirty.size);
    for (const record of space.dirty) {
      if (counts(record)) this.#grid.add(record, boundsOf(space, record));
    }
  }

  has(record: ColliderRecord): boolean {
    return this.space.dirty.has(record);
  }

  within(bounds: Bounds): ColliderRecord[] {
    return this.#grid.find(bounds);
  }

  near(
    { origin, direction, range, reach }: Path,
    accepts: (record: ColliderInfo) => boolean,
  ): DirtyCollider[] {
    return this.within(boundsAlong(origin, add(origin, direction, range), reach))
      .filter(accepts).map((record) => dirtyColliderOf(this.space, record));
  }
}

/** A collider, where its body is in Rapier. */
export function dirtyColliderOf(space: Space, record: ColliderRecord): DirtyCollider {
  const owner = space.bodies.get(record.owner);
  return owner
    ? dirtyColliderAt(record, locate(owner.body))
    : { record, collider: record.collider, toRapier: undefined };
}

/** Bounds that hold a collider, where its body is in Rapier. */
export function boundsOf(space: Space, record: ColliderRecord): Bounds {
  const origin = (space.bodies.get(record.owner)?.body ?? record.collider).translation();
  return boundsAround(origin, 1.001 * reachOf(space, record) + 1e-3);
}

/** Where a collider is if its body is at some place. */
export function locateWithBody(collider: R.Collider, bodyAt: Isometry): Isometry {
  return combine(bodyAt, {
    position: collider.translationWrtParent()!,
    rotation: collider.rotationWrtParent()!,
  });
}

function dirtyColliderAt(record: ColliderRecord, bodyAt: Isometry): DirtyCollider {
  const { collider } = record;
  const toRapier = combine(locate(collider), invert(locateWithBody(collider, bodyAt)));
  return { record, collider, toRapier };
}

function validPlacementOf(space: Space, body: BodyRecord): Placement | undefined {
  const placement = newPlacementOf(space, body);
  return placement && isValidPlacement(placement) ? placement : undefined;
}

/** Where a collider's body is, or itself if it has none. */
function originOf(space: Space, { owner, collider }: ColliderRecord): Vector {
  const body = space.bodies.get(owner);
  if (!body) return collider.translation();
  return body.role === "dynamic" ? body.body.translation() : body.placed;
}

const reaches = new WeakMap<ColliderRecord, number>();

/** How far a collider reaches from {@linkcode originOf}. */
function reachOf(space: Space, record: ColliderRecord): number {
  let reach = reaches.get(record);
  if (reach === undefined) {
    reach = space.bodies.has(record.owner) ? reachInBody(record) : record.reach;
    reaches.set(record, reach);
  }
  return reach;
}

/** Whether a ball meets a path. */
function isNear(path: Path, x: number, y: number, z: number, radius: number): boolean {
  const { origin, direction } = path;
  const dx = x - origin.x, dy = y - origin.y, dz = z - origin.z;
  const ahead = dx * direction.x + dy * direction.y + dz * direction.z;
  const along = ahead < 0 ? 0 : ahead > path.range ? path.range : ahead;
  const asideX = dx - along * direction.x;
  const asideY = dy - along * direction.y;
  const asideZ = dz - along * direction.z;
  const limit = 1.001 * (radius + path.reach) + 1e-3;
  return asideX * asideX + asideY * asideY + asideZ * asideZ <= limit * limit;
}
