import type { Entity, World } from "@basalt/core";
import type { BuiltShape } from "../collider/build_shape.ts";
import { newBounds } from "../math/bounds.ts";
import { type Isometry, NO_ROTATION, type Vector } from "../math/isometry.ts";
import { type Blocks, isTooWideFor } from "../query/block_ground.ts";
import type { ColliderQuery } from "../query/collider_query.ts";
import type { Impact, Overlap } from "../query/results.ts";
import { canCollide, type ColliderInfo } from "../query/collider_info.ts";
import type { Space } from "../space/space.ts";
import type { CollidersNear } from "./colliders_near.ts";
import { Controller, type ControllerSet } from "./controllers.ts";
import { CylinderCast, overlapOfCylinders, type SweepHit } from "./cylinder.ts";
import { add, lengthOf, plain } from "./vectors.ts";

/** A character keeps this far from everything, so that neither seams nor the few millimetres of error in a cast catch it. */
export const SKIN = 0.02;
/** How far past its goal a sweep looks, to keep that distance also from what it nears at a slant. */
export const LOOK_AHEAD = 10 * SKIN;

/** Less than a skin, so that a slimmer foot stays within the real one. */
const OFF_CENTER: Vector = { x: 0.007, y: 0, z: 0.011 };

export type Filter = (record: ColliderInfo) => boolean;

/** What one character can run into: blocks, other characters, and Rapier's colliders. Positions are those of its feet. */
export class Obstacles {
  readonly space: Space;
  readonly #blocks: Blocks | undefined;
  #controller!: Controller;
  #filter: Filter | undefined;
  /** The bounds that the next two hold for. */
  readonly #region = newBounds();
  readonly #neighbours: Controller[] = [];
  #hasColliders = false;
  /** How far it can go on the level from where it starts and meet no collider, once that is known. */
  #clearance: number | undefined;
  #solidBlocks: Blocks | undefined;

  constructor(readonly controllerSet: ControllerSet, readonly colliders: CollidersNear) {
    this.space = colliders.space;
    this.#blocks = this.space.blockGround?.blocks;
  }

  get controller(): Controller {
    return this.#controller;
  }

  /** The blocks, if the character meets them. */
  get blocks(): Blocks | undefined {
    return this.#solidBlocks;
  }

  /** Selects the character that the other methods work for. */
  select(controller: Controller): void {
    this.#controller = controller;
    this.#clearance = undefined;
    this.#solidBlocks = this.#blocks && canCollide(controller, this.space.blockGround!.record) &&
        !isTooWideFor(this.#blocks, controller.radius)
      ? this.#blocks
      : undefined;
    this.#gatherNearby(controller.feet);
  }

  /** Does something while only what `filter` takes is in the way. Blocks always are. */
  withFilter<T>(filter: Filter, act: () => T): T {
    this.#filter = filter;
    const result = act();
    this.#filter = undefined;
    return result;
  }

  /** `direction` is a unit vector. If it starts in something, it may leave it. */
  cast(from: Vector, direction: Vector, range: number): SweepHit | undefined {
    const controller = this.#controller;
    const cast = new CylinderCast(controller, from, direction, range);
    this.#ensureGathered(from, add(from, direction, range));
    if (this.#solidBlocks) cast.againstBlocks(this.space.blockGround!.record, this.#solidBlocks);
    for (const other of this.#neighbours) {
      if (!this.#filter || this.#filter(other)) cast.againstCylinder(other, other.feet, other);
    }
    if (!this.#hasColliders || direction.y === 0 && this.#isClear(from, range)) return cast.hit;
    const impact = this.castAtColliders(from, direction, range);
    if (!impact || cast.hit && cast.range <= impact.distance) return cast.hit;
    return {
      record: impact.record,
      distance: impact.distance,
      normal: plain(impact.normal),
      top: -Infinity,
    };
  }

  /** Whether any of Rapier's colliders may be within `range` below it. */
  hasCollidersBelow(feet: Vector, range: number): boolean {
    if (this.space.colliderOf.size === 0) return false;
    this.#ensureGathered(feet, { x: feet.x, y: feet.y - range, z: feet.z });
    return this.#hasColliders;
  }

  castAtColliders(from: Vector, direction: Vector, range: number): Impact | undefined {
    const at = this.#centerAt(from);
    const query = this.#query();
    const impact = query.castShape(this.#shape(0, 0), at, direction, range, false);
    if (direction.y > -1 || impact && impact.normal.y > 0.9999) return impact;
    const slim = this.#shape(0, -SKIN);
    if (!impact || impact.normal.y < 0.6) {
      // Rapier can miss a very long box from exactly above its centre.
      const limit = impact ? impact.distance - SKIN : range;
      const aside = this.#centerAt(add(from, OFF_CENTER));
      const missed = limit > 0 ? query.castShape(slim, aside, direction, limit, false) : undefined;
      if (missed || !impact) return missed;
    }
    // A rim that grazes a seam gets a slanted normal. If the ground is as near under a slimmer foot, it is level.
    const under = query.castShape(slim, at, direction, impact.distance + SKIN / 4, false);
    return under && under.normal.y > impact.normal.y ? under : impact;
  }

  /** The characters and colliders within half a skin, since shapes that just touch have no clear normal. */
  overlaps(feet: Vector): Overlap[] {
    this.#ensureGathered(feet, feet);
    const found = this.#hasColliders && !this.#isClear(feet, SKIN / 2)
      ? this.#query().overlaps(this.#shape(SKIN / 2, SKIN / 2), this.#centerAt(feet))
      : [];
    for (const other of this.#neighbours) {
      const overlap = overlapOfCylinders(feet, this.#controller, other.feet, other, SKIN / 2);
      if (overlap) found.push({ record: other, ...overlap });
    }
    return found;
  }

  /** The colliders that the lowest third of it is in. */
  overlapsAtLegs({ x, y, z }: Vector): Overlap[] {
    const { radius, height } = this.#controller;
    const half = height / 6;
    const legs = { shape: new this.space.rapier.Cylinder(half, radius), reach: half + radius };
    return this.#query().overlaps(legs, { position: { x, y: y + half, z }, rotation: NO_ROTATION });
  }

  /** One wider test takes the place of every level cast, of which a crowd makes many. */
  #isClear(feet: Vector, range: number): boolean {
    const { stride, feet: start } = this.#controller;
    if (stride === 0 || Math.abs(feet.y - start.y) > SKIN / 4) return false;
    if (this.#clearance === undefined) {
      const wanted = stride + LOOK_AHEAD + 4 * SKIN;
      const { query } = this.colliders;
      query.accepts = this.#canHitCollider;
      const near = query.overlaps(this.#shape(SKIN / 2, wanted), this.#centerAt(start));
      this.#clearance = near.length > 0 ? -1 : wanted;
    }
    return lengthOf(add(feet, start, -1)) + range <= this.#clearance;
  }

  #ensureGathered(from: Vector, to: Vector): void {
    const controller = this.#controller;
    const region = this.#region;
    if (!controller.isWithin(from, SKIN, region) || !controller.isWithin(to, SKIN, region)) {
      const offset = add(to, from, -1);
      this.#gatherNearby(
        add(from, offset, 0.5),
        Math.max(Math.abs(offset.x), Math.abs(offset.z)) / 2,
        Math.abs(offset.y) / 2,
      );
    }
  }

  #gatherNearby(feet: Vector, aside = 0, upAndDown = 0): void {
    const controller = this.#controller;
    const { stride, character } = controller;
    controller.boundsAt(
      feet,
      aside + 2 * SKIN + (stride > 0 ? stride + LOOK_AHEAD + 2 * SKIN : 0),
      upAndDown + character.options.stepHeight + LOOK_AHEAD + 5 * SKIN,
      this.#region,
    );
    const neighbours = this.#neighbours;
    while (neighbours.length > 0) neighbours.pop();
    this.controllerSet.find(this.#region, neighbours);
    let count = 0;
    for (const other of neighbours) if (this.#canHit(other)) neighbours[count++] = other;
    while (neighbours.length > count) neighbours.pop();
    this.#hasColliders = this.colliders.hasAny(this.#region, this.#canHit);
  }

  readonly #canHit = (other: ColliderInfo): boolean =>
    other !== this.#controller && canCollide(other, this.#controller) &&
    (other instanceof Controller && !other.hasParent ||
      !isCarriedBy(this.space.world, other.entity, this.#controller.entity));

  readonly #canHitCollider = (other: ColliderInfo): boolean =>
    this.colliders.counts(other) && this.#canHit(other);

  readonly #isInTheWay = (other: ColliderInfo): boolean =>
    this.#canHitCollider(other) && (!this.#filter || this.#filter(other));

  #query(): ColliderQuery {
    this.colliders.query.accepts = this.#isInTheWay;
    return this.colliders.query;
  }

  #shape(padding: number, widening: number): BuiltShape {
    const half = this.#controller.height / 2 + padding;
    const radius = this.#controller.radius + widening;
    return { shape: new this.space.rapier.Cylinder(half, radius), reach: half + radius };
  }

  #centerAt({ x, y, z }: Vector): Isometry {
    return { position: { x, y: y + this.#controller.height / 2, z }, rotation: NO_ROTATION };
  }
}

function isCarriedBy(world: World, part: Entity | undefined, whole: Entity): boolean {
  while (part !== undefined && part !== whole) {
    part = world.isAlive(part) ? world.parentOf(part) : undefined;
  }
  return part === whole;
}
