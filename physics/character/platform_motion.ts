/**
 * Moves characters with the bodies that they stand on, belong to or are hit by, so that after Rapier's own
 * step the two have moved alike.
 *
 * @module
 */
import { StrictMath } from "@basalt/core";
import { type Motions, motionsOf } from "../body/driven_poses.ts";
import { extentOf, TOP_SPEED } from "../body/extent.ts";
import { rotationBetween } from "../body/placing.ts";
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
import type { ColliderInfo } from "../query/collider_info.ts";
import { type BodyRecord, isFixed, type Space } from "../space/space.ts";
import type { Controller } from "./controllers.ts";
import { responseTo } from "./depenetrate.ts";
import { shove } from "./shove.ts";
import { SKIN } from "./obstacles.ts";
import type { Sweeper } from "./sweeper.ts";

/** A body that moves less than this part of a character's half-width in a step cannot get past its middle. */
const SLOW = 0.75;
/** The half-width of the smallest character. */
const MIN_HALF_WIDTH = 0.025;

export class PlatformMotion {
  readonly #space: Space;
  readonly #motions: Motions;
  /** The kinematic bodies that might pass through a character, by all the space that they cross. */
  readonly #fast: BoundsGrid<BodyRecord> | undefined;

  constructor(readonly sweeper: Sweeper) {
    const space = this.#space = sweeper.obstacles.space;
    this.#motions = motionsOf(space);
    for (const [body, from] of this.#motions.kinematic) {
      const { reach } = extentOf(space, body);
      const travel = lengthOf(add(body.placed, from, -1));
      const swing = 2 * reach * lengthOf(rotationBetween(from, body.placed));
      // One that goes faster than any body can has been put somewhere else.
      if (travel + swing < SLOW * MIN_HALF_WIDTH || travel > TOP_SPEED * space.world.dt) continue;
      (this.#fast ??= new BoundsGrid(4, this.#motions.kinematic.size)).add(
        body,
        boundsAlong(from, body.placed, reach),
      );
    }
  }

  /** How far the coming step lifts a floor, beyond what lifts the character too. */
  riseOf(floor: ColliderInfo, controller: Controller, feet: Vector): number {
    const carrier = this.#motions.carriers.get(controller.record);
    return this.#motionOf(this.#space.bodies.get(floor.owner), feet).y -
      this.#motionOf(carrier, feet).y;
  }

  /** How far other bodies move a character, once all have walked. */
  carry(controller: Controller): Vector {
    if (controller.carried) return controller.carried;
    // Also ends the search, should two characters carry each other.
    controller.carried = ZERO;
    const floor = controller.floor && this.#space.bodies.get(controller.floor.owner);
    const carrier = this.#motions.carriers.get(controller.record);
    const mover = !floor || isFixed(floor) ? carrier : floor;
    if (!mover && !this.#fast) return ZERO;

    const motion = mover?.role === "character"
      ? this.#motionOfCharacter(mover, mover === floor)
      : this.#motionOf(mover, controller.feet);
    const carried = lengthOf(motion) > 0
      ? add(this.#ride(controller, mover!, motion), controller.feet, -1)
      : ZERO;
    const near = this.#fast?.find(controller.boundsAt(add(controller.feet, carried), SKIN, SKIN));
    for (const body of near ?? []) if (body !== mover) this.#meet(controller, body, carried);
    return controller.carried = carried;
  }

  /** What moves along with it is not in its way. */
  #ride(controller: Controller, mover: BodyRecord, motion: Vector): Vector {
    const { sweeper } = this;
    const { obstacles } = sweeper;
    const { feet } = controller;
    const isInTheWay = ({ owner }: ColliderInfo): boolean => {
      const body = this.#space.bodies.get(owner);
      if (body === mover) return false;
      if (body?.role === "character") {
        return !this.#rides(obstacles.controllerSet.controllerOf(owner), mover);
      }
      const from = body && this.#motions.kinematic.get(body);
      return !from || lengthOf(add(this.#plannedMotionOf(body, from, feet), motion, -1)) > SKIN;
    };
    obstacles.select(controller);
    return obstacles.withFilter(isInTheWay, () => sweeper.slide(feet, motion)).end;
  }

  #rides({ floor, record }: Controller, mover: BodyRecord): boolean {
    return floor?.owner === mover.entity || this.#motions.carriers.get(record) === mover;
  }

  /** Sweeps the character against a body as that body sees it move, and keeps it on the side that it was on. */
  #meet(controller: Controller, body: BodyRecord, carried: Vector): void {
    const feet = add(controller.feet, carried);
    const space = this.#space;
    const { sweeper } = this;
    const { obstacles } = sweeper;
    const move = moveOf(body);
    const middle = { x: 0, y: controller.height / 2, z: 0 };
    const offset = add(apply(invert(move), add(feet, middle)), add(controller.feet, middle), -1);
    const length = lengthOf(offset);
    if (length <= SLOW * Math.min(controller.radius, controller.height / 2)) return;

    const shoves = (other: ColliderInfo): boolean =>
      responseTo(space, controller.entity, other) !== "yields";
    obstacles.select(controller);
    const impact = obstacles.withFilter(
      (other) => other.owner === body.entity && shoves(other),
      () => obstacles.castAtColliders(controller.feet, scaled(offset, 1 / length), length),
    );
    const closing = impact ? -dot(offset, impact.normal) / length : 0;
    if (!impact || !(closing > 0)) return;

    const normal = rotate(move.rotation, impact.normal);
    const depth = (length - impact.distance) * closing;
    const isInTheWay = (other: ColliderInfo): boolean =>
      other.owner !== body.entity && shoves(other);
    const end = shove(sweeper, controller.feet, scaled(normal, depth + SKIN), isInTheWay);
    controller.isCrushed ||= depth - dot(add(end, controller.feet, -1), normal) > 2 * SKIN;
    obstacles.controllerSet.move(controller, end);
  }

  /** A character that stands on it has already followed its own rise or fall. */
  #motionOfCharacter({ entity }: BodyRecord, isFloor: boolean): Vector {
    const other = this.sweeper.obstacles.controllerSet.controllerOf(entity);
    const { x, y, z } = add(other.feet, other.start, -1);
    return add(this.carry(other), { x, y: isFloor ? 0 : y, z });
  }

  /** The same as `#motionOf`, without a call to Rapier, which refuses those from inside a filter. */
  #plannedMotionOf({ placed }: BodyRecord, from: BodyRecord["placed"], point: Vector): Vector {
    return add(add(placed, rotate(rotationBetween(from, placed), add(point, from, -1))), point, -1);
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
