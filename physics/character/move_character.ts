/**
 * Moves the characters for one step, among the colliders as Rapier has them. All walk, and then all are carried.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import { placeInWorld } from "@basalt/scene";
import { motionsOf } from "../body/driven_poses.ts";
import { swimmingAt } from "../fluid/swimming.ts";
import { type Vector, ZERO } from "../math/isometry.ts";
import type { Space } from "../space/space.ts";
import type { Character } from "./character.ts";
import { CollidersNear } from "./colliders_near.ts";
import { type Controller, ControllerSet } from "./controllers.ts";
import { DOWN, type SweepHit } from "./cylinder.ts";
import { leaveBlocks, leaveBodies } from "./depenetrate.ts";
import { PlatformMotion } from "./platform_motion.ts";
import { stepHeightAt } from "./step_height.ts";
import { walkOrStepUp } from "./step_up.ts";
import { Obstacles, SKIN } from "./obstacles.ts";
import { CAST_ROUNDING, type Sweep, Sweeper } from "./sweeper.ts";
import { add, dot, plain, scaled } from "./vectors.ts";

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

const TERMINAL_SPEED = 100;
/** How hard feet can push, in newtons for each kilogram. */
const GRIP = 9.81;
/** How far below it a character in the air looks for a floor that rises to meet it. */
const LIFT_RANGE = 1;
/** A slower jump would still look like a take-off in the step after. */
const MIN_TAKE_OFF = SKIN / 2.5;

export function moveCharacters(space: Space): void {
  const { characters } = motionsOf(space);
  if (characters.length === 0) return;
  const controllerSet = new ControllerSet(space.world, characters);
  const { controllers } = controllerSet;
  const obstacles = new Obstacles(controllerSet, new CollidersNear(space, controllers.length));
  const platforms = new PlatformMotion(new Sweeper(obstacles));
  for (const controller of controllers) if (controller.isActive) move(platforms, controller);
  for (const controller of controllers) platforms.carry(controller);
  for (const controller of controllers) if (controller.isActive) finish(space, controller);
}

function move(platforms: PlatformMotion, controller: Controller): void {
  const { sweeper } = platforms;
  const { obstacles } = sweeper;
  const { space, controllerSet } = obstacles;
  const character: Writable<Character> = controller.character;
  const { dt } = space.world;
  const { options, walkX, walkZ } = character;
  obstacles.select(controller);

  const unburied = leaveBlocks(obstacles, controller.feet);
  if (!unburied) {
    controller.isCrushed = true;
    character.verticalSpeed = 0;
    character.bumps = [];
    return;
  }
  const { feet: start, isCrushed } = leaveBodies(sweeper, unburied);
  const swimming = space.fluids && swimmingAt(space.fluids, controller, start, dt);
  const isGrounded = character.isGrounded && !(swimming && swimming.weight < 0);
  const pace = swimming ? swimming.pace : 1;
  const velocity = { x: pace * walkX, y: 0, z: pace * walkZ };
  const stepHeight = isGrounded || swimming
    ? stepHeightAt(space, options, start, controller.stride)
    : 0;
  const { end, walls } = walkOrStepUp(sweeper, start, scaled(velocity, dt), stepHeight);

  const lift = isGrounded ? undefined : liftUnder(platforms, controller, start);
  // A jump from a rising floor starts with that floor's speed.
  const isTakingOff = lift && Math.abs(lift.gap) < SKIN / 4 &&
    character.verticalSpeed * dt > MIN_TAKE_OFF;
  const firstSpeed = character.verticalSpeed + (isTakingOff ? lift.rise / dt : 0);
  const gravity = space.raw.gravity.y * options.gravityScale;
  const freeSpeed = swimming
    ? (firstSpeed + swimming.weight * gravity * dt) * swimming.keptSpeed
    : firstSpeed + gravity * dt;
  let speed = Math.max(-TERMINAL_SPEED, freeSpeed);
  const rise = (firstSpeed + speed) / 2 * dt;

  // On the ground it keeps to it, down slopes and stairs. A floor that would catch up with it is as good.
  const reach = isGrounded
    ? stepHeight
    : lift && lift.gap + rise <= lift.rise
    ? lift.gap
    : undefined;
  const down = reach === undefined
    ? undefined
    : sweeper.sweep(end, { x: 0, y: -reach - 2 * SKIN, z: 0 });
  const fall = down?.impact && sweeper.isFloor(down.impact)
    ? down
    : sweeper.slide(end, { x: 0, y: rise, z: 0 });
  const floor = floorOf(sweeper, fall, down, rise)?.record;
  if (floor || fall.impact && speed > 0) speed = 0;
  else if (fall.impact) speed = Math.max(speed, Math.min(0, (fall.end.y - end.y) / dt));

  // Rounding would make a character that stands still jitter.
  const isStill = isGrounded && floor && Math.abs(fall.end.y - end.y) < CAST_ROUNDING &&
    walkX === 0 && walkZ === 0;
  controllerSet.move(controller, isStill ? end : fall.end);
  for (const wall of walls) push(space, wall, velocity, options.mass);
  controller.floor = floor;
  controller.isCrushed = isCrushed;
  character.verticalSpeed = speed;
  const ceiling = floor ? undefined : fall.impact;
  if (walls.length > 0 || ceiling || character.bumps.length > 0) {
    character.bumps = bumpsOf(walls, ceiling);
  }
}

/** A rising floor under it: how far it could drop to that, and how far that rises in this step. */
function liftUnder(
  platforms: PlatformMotion,
  controller: Controller,
  feet: Vector,
): { gap: number; rise: number } | undefined {
  const { sweeper } = platforms;
  const { obstacles } = sweeper;
  if (!obstacles.hasCollidersBelow(feet, LIFT_RANGE)) return undefined;
  const floor = obstacles.cast(feet, DOWN, LIFT_RANGE);
  if (!floor || !sweeper.isFloor(floor)) return undefined;
  const rise = platforms.riseOf(floor.record, controller, feet);
  return rise > CAST_ROUNDING ? { gap: floor.distance - SKIN / floor.normal.y, rise } : undefined;
}

function floorOf(
  sweeper: Sweeper,
  fall: Sweep,
  down: Sweep | undefined,
  rise: number,
): SweepHit | undefined {
  if (fall.impact && sweeper.isFloor(fall.impact)) return fall.impact;
  const touched = fall.impact ?? down?.impact;
  return touched && rise < 0 && sweeper.isWedged(fall.end) ? touched : undefined;
}

function bumpsOf(walls: readonly SweepHit[], other: SweepHit | undefined): Entity[] {
  const bumps: Entity[] = [];
  for (const { record: { entity } } of other ? [...walls, other] : walls) {
    if (!bumps.includes(entity)) bumps.push(entity);
  }
  return bumps;
}

function finish({ world }: Space, controller: Controller): void {
  const { record, start, carried = ZERO } = controller;
  const character: Writable<Character> = controller.character;
  character.ground = controller.floor?.entity;
  character.isCrushed = controller.isCrushed;
  const feet = carried === ZERO ? controller.feet : add(controller.feet, carried);
  const { x, y, z } = feet;
  if (x !== start.x || y !== start.y || z !== start.z) {
    const { qx, qy, qz, qw } = record.placed;
    record.placed = { x, y, z, qx, qy, qz, qw };
    record.body.setNextKinematicTranslation(feet);
  }
  placeInWorld(world, record.entity, record.placed);
}

/** As a collision without bounce would, were the character a free body of that mass. */
function push(space: Space, { record, normal }: SweepHit, velocity: Vector, mass: number): void {
  const other = space.bodies.get(record.owner);
  if (other?.role !== "dynamic" || other.frozen || mass === 0) return;
  const { body } = other;
  const inward = { x: -normal.x, y: 0, z: -normal.z };
  const closing = dot(add(velocity, plain(body.linvel()), -1), inward);
  // More than its weight would shift anything, or lever a light body up a wall.
  const strongest = GRIP * Math.min(mass, 3 * body.mass()) * space.world.dt;
  const impulse = Math.min(strongest, closing * mass * body.mass() / (mass + body.mass()));
  if (impulse > 0) body.applyImpulse(scaled(inward, impulse), true);
}
