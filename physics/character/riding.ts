/**
 * Moves characters with the bodies that they stand on, belong to or are hit by, so that after Rapier's own
 * step the two have moved alike.
 *
 * @module
 */
import { StrictMath } from "@basalt/core";
import { type Motions, motionsOf } from "../body/driven_poses.ts";
import { extentOf, TOP_SPEED } from "../body/extent.ts";
import { turnSince } from "../body/placing.ts";
import { boundsAlong } from "../math/bounds.ts";
import { BoundsGrid } from "../math/bounds_grid.ts";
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
  scaled,
  type Vector,
  ZERO,
} from "../math/isometry.ts";
import type { Tagged } from "../query/tagged.ts";
import { type BodyRecord, isFixed, type Space } from "../space/space.ts";
import type { Walker } from "./crowd.ts";
import { forceOn } from "./escape.ts";
import { shove } from "./shove.ts";
import { SKIN } from "./surroundings.ts";
import type { Sweeper } from "./sweeper.ts";

/** A body that moves less than this part of a character's half-width in a step cannot get past its middle. */
const SLOW = 0.75;
/** The half-width of the smallest character. */
const LEAST_HALF_WIDTH = 0.025;

export class Riding {
  readonly #space: Space;
  readonly #motions: Motions;
  /** The kinematic bodies that might pass through a character, by all the space that they cross. */
  readonly #fast: BoundsGrid<BodyRecord> | undefined;

  constructor(readonly sweeper: Sweeper) {
    const space = this.#space = sweeper.surroundings.space;
    this.#motions = motionsOf(space);
    for (const [body, from] of this.#motions.kinematic) {
      const { reach } = extentOf(space, body);
      const travel = lengthOf(add(body.placed, from, -1));
      const swing = 2 * reach * lengthOf(turnSince(from, body.placed));
      // One that goes faster than any body can has been put somewhere else.
      if (travel + swing < SLOW * LEAST_HALF_WIDTH || travel > TOP_SPEED * space.world.dt) continue;
      (this.#fast ??= new BoundsGrid(4, this.#motions.kinematic.size)).add(
        body,
        boundsAlong(from, body.placed, reach),
      );
    }
  }

  /** How far the coming step lifts a floor, beyond what lifts the character too. */
  riseOf(floor: Tagged, walker: Walker, feet: Vector): number {
    const carrier = this.#motions.carriers.get(walker.record);
    return this.#motionOf(this.#space.bodies.get(floor.owner), feet).y -
      this.#motionOf(carrier, feet).y;
  }

  /** How far other bodies move a character, once all have walked. */
  carry(walker: Walker): Vector {
    if (walker.carried) return walker.carried;
    // Also ends the search, should two characters carry each other.
    walker.carried = ZERO;
    const floor = walker.floor && this.#space.bodies.get(walker.floor.owner);
    const carrier = this.#motions.carriers.get(walker.record);
    const mover = !floor || isFixed(floor) ? carrier : floor;
    if (!mover && !this.#fast) return ZERO;

    const motion = mover?.role === "character"
      ? this.#motionOfCharacter(mover, mover === floor)
      : this.#motionOf(mover, walker.feet);
    const carried = lengthOf(motion) > 0
      ? add(this.#ride(walker, mover!, motion), walker.feet, -1)
      : ZERO;
    const near = this.#fast?.find(walker.boundsAt(add(walker.feet, carried), SKIN, SKIN));
    for (const body of near ?? []) if (body !== mover) this.#meet(walker, body, carried);
    return walker.carried = carried;
  }

  /** What moves along with it is not in its way. */
  #ride(walker: Walker, mover: BodyRecord, motion: Vector): Vector {
    const { sweeper } = this;
    const { surroundings } = sweeper;
    const { feet } = walker;
    const isInTheWay = ({ owner }: Tagged): boolean => {
      const body = this.#space.bodies.get(owner);
      if (body === mover) return false;
      if (body?.role === "character") {
        return !this.#rides(surroundings.crowd.walkerOf(owner), mover);
      }
      const from = body && this.#motions.kinematic.get(body);
      return !from || lengthOf(add(this.#plannedMotionOf(body, from, feet), motion, -1)) > SKIN;
    };
    surroundings.focus(walker);
    return surroundings.among(isInTheWay, () => sweeper.drift(feet, motion)).end;
  }

  #rides({ floor, record }: Walker, mover: BodyRecord): boolean {
    return floor?.owner === mover.entity || this.#motions.carriers.get(record) === mover;
  }

  /** Sweeps the character against a body as that body sees it move, and keeps it on the side that it was on. */
  #meet(walker: Walker, body: BodyRecord, carried: Vector): void {
    const feet = add(walker.feet, carried);
    const space = this.#space;
    const { sweeper } = this;
    const { surroundings } = sweeper;
    const move = moveOf(body);
    const middle = { x: 0, y: walker.height / 2, z: 0 };
    const way = add(apply(invert(move), add(feet, middle)), add(walker.feet, middle), -1);
    const length = lengthOf(way);
    if (length <= SLOW * Math.min(walker.radius, walker.height / 2)) return;

    const shoves = (other: Tagged): boolean => forceOn(space, walker.entity, other) !== "yields";
    surroundings.focus(walker);
    const impact = surroundings.among(
      (other) => other.owner === body.entity && shoves(other),
      () => surroundings.castAtColliders(walker.feet, scaled(way, 1 / length), length),
    );
    const closing = impact ? -dot(way, impact.normal) / length : 0;
    if (!impact || !(closing > 0)) return;

    const normal = rotate(move.rotation, impact.normal);
    const depth = (length - impact.distance) * closing;
    const isInTheWay = (other: Tagged): boolean => other.owner !== body.entity && shoves(other);
    const end = shove(sweeper, walker.feet, scaled(normal, depth + SKIN), isInTheWay);
    walker.isCrushed ||= depth - dot(add(end, walker.feet, -1), normal) > 2 * SKIN;
    surroundings.crowd.move(walker, end);
  }

  /** One who stands on it has already followed its own rise or fall. */
  #motionOfCharacter({ entity }: BodyRecord, isFloor: boolean): Vector {
    const other = this.sweeper.surroundings.crowd.walkerOf(entity);
    const { x, y, z } = add(other.feet, other.start, -1);
    return add(this.carry(other), { x, y: isFloor ? 0 : y, z });
  }

  /** The same as `#motionOf`, without a call to Rapier, which refuses those from inside a filter. */
  #plannedMotionOf({ placed }: BodyRecord, from: BodyRecord["placed"], point: Vector): Vector {
    return add(add(placed, rotate(turnSince(from, placed), add(point, from, -1))), point, -1);
  }

  /** How far the coming step will move a point on a body. */
  #motionOf(record: BodyRecord | undefined, point: Vector): Vector {
    if (record?.role === "kinematic") {
      return this.#motions.kinematic.has(record)
        ? add(apply(moveOf(record), point), point, -1)
        : ZERO;
    }
    if (record?.role !== "dynamic" || record.frozen) return ZERO;
    const { body } = record;
    const { dt } = this.#space.world;
    const spin = body.angvel();
    const speed = lengthOf(spin);
    const half = speed * dt / 2;
    if (half < 1e-4) return scaled(body.velocityAtPoint(point), dt);
    // Along the arc, since the tangent would lead outwards.
    const rotation = { ...scaled(spin, StrictMath.sin(half) / speed), w: StrictMath.cos(half) };
    const arm = add(point, body.worldCom(), -1);
    return add(add(rotate(rotation, arm), arm, -1), body.linvel(), dt);
  }
}

/** What the coming step does to a kinematic body. */
function moveOf({ body }: BodyRecord): Isometry {
  const next = { position: body.nextTranslation(), rotation: body.nextRotation() };
  return combine(next, invert(locate(body)));
}
