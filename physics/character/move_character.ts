/**
 * Moves the characters for one step, among the colliders as Rapier has them. All walk, and then all are carried.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import { placeInWorld } from "@basalt/scene";
import { motionsOf } from "../body/driven_poses.ts";
import { type Vector, ZERO } from "../math/isometry.ts";
import type { Space } from "../space/space.ts";
import type { Character } from "./character.ts";
import { CollidersNear } from "./colliders_near.ts";
import { Crowd, type Walker } from "./crowd.ts";
import { DOWN, type Touch } from "./cylinder.ts";
import { leaveBlocks, leaveBodies } from "./escape.ts";
import { Riding } from "./riding.ts";
import { walkOrStepUp } from "./step_up.ts";
import { SKIN, Surroundings } from "./surroundings.ts";
import { CAST_ROUNDING, type Sweep, Sweeper } from "./sweeper.ts";
import { add, dot, plain, scaled } from "./vectors.ts";

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

const TERMINAL_SPEED = 100;
/** How hard feet can push, in newtons for each kilogram. */
const GRIP = 9.81;
/** How far below it a character in the air looks for a floor that rises to meet it. */
const LIFT_RANGE = 1;
/** A slower jump would still look like a take-off in the step after. */
const LEAST_TAKE_OFF = SKIN / 2.5;

export function moveCharacters(space: Space): void {
  const { characters } = motionsOf(space);
  if (characters.length === 0) return;
  const crowd = new Crowd(space.world, characters);
  const { walkers } = crowd;
  const surroundings = new Surroundings(crowd, new CollidersNear(space, walkers.length));
  const riding = new Riding(new Sweeper(surroundings));
  for (const walker of walkers) if (walker.isActive) move(riding, walker);
  for (const walker of walkers) riding.carry(walker);
  for (const walker of walkers) if (walker.isActive) finish(space, walker);
}

function move(riding: Riding, walker: Walker): void {
  const { sweeper } = riding;
  const { surroundings } = sweeper;
  const { space, crowd } = surroundings;
  const character: Writable<Character> = walker.character;
  const { dt } = space.world;
  const { options, isGrounded, walkX, walkZ } = character;
  surroundings.focus(walker);

  const unburied = leaveBlocks(surroundings, walker.feet);
  if (!unburied) {
    walker.isCrushed = true;
    character.verticalSpeed = 0;
    character.bumps = [];
    return;
  }
  const { feet: start, isCrushed } = leaveBodies(sweeper, unburied);
  const velocity = { x: walkX, y: 0, z: walkZ };
  const stepHeight = isGrounded ? options.stepHeight : 0;
  const { end, walls } = walkOrStepUp(sweeper, start, scaled(velocity, dt), stepHeight);

  const lift = isGrounded ? undefined : liftUnder(riding, walker, start);
  // A jump from a rising floor starts with that floor's speed.
  const isTakingOff = lift && Math.abs(lift.gap) < SKIN / 4 &&
    character.verticalSpeed * dt > LEAST_TAKE_OFF;
  const firstSpeed = character.verticalSpeed + (isTakingOff ? lift.rise / dt : 0);
  const gravity = space.raw.gravity.y * options.gravityScale;
  let speed = Math.max(-TERMINAL_SPEED, firstSpeed + gravity * dt);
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
    : sweeper.drift(end, { x: 0, y: rise, z: 0 });
  const floor = floorOf(sweeper, fall, down, rise)?.record;
  if (floor || fall.impact && speed > 0) speed = 0;
  else if (fall.impact) speed = Math.max(speed, Math.min(0, (fall.end.y - end.y) / dt));

  // Rounding would keep one who stands still trembling for ever.
  const isStill = isGrounded && floor && Math.abs(fall.end.y - end.y) < CAST_ROUNDING &&
    walkX === 0 && walkZ === 0;
  crowd.move(walker, isStill ? end : fall.end);
  for (const wall of walls) push(space, wall, velocity, options.mass);
  walker.floor = floor;
  walker.isCrushed = isCrushed;
  character.verticalSpeed = speed;
  const ceiling = floor ? undefined : fall.impact;
  if (walls.length > 0 || ceiling || character.bumps.length > 0) {
    character.bumps = bumpsOf(walls, ceiling);
  }
}

/** A rising floor under it: how far it could drop to that, and how far that rises in this step. */
function liftUnder(
  riding: Riding,
  walker: Walker,
  feet: Vector,
): { gap: number; rise: number } | undefined {
  const { sweeper } = riding;
  const { surroundings } = sweeper;
  if (!surroundings.hasCollidersBelow(feet, LIFT_RANGE)) return undefined;
  const floor = surroundings.cast(feet, DOWN, LIFT_RANGE);
  if (!floor || !sweeper.isFloor(floor)) return undefined;
  const rise = riding.riseOf(floor.record, walker, feet);
  return rise > CAST_ROUNDING ? { gap: floor.distance - SKIN / floor.normal.y, rise } : undefined;
}

function floorOf(
  sweeper: Sweeper,
  fall: Sweep,
  down: Sweep | undefined,
  rise: number,
): Touch | undefined {
  if (fall.impact && sweeper.isFloor(fall.impact)) return fall.impact;
  const touched = fall.impact ?? down?.impact;
  return touched && rise < 0 && sweeper.isWedged(fall.end) ? touched : undefined;
}

function bumpsOf(walls: readonly Touch[], other: Touch | undefined): Entity[] {
  const bumps: Entity[] = [];
  for (const { record: { entity } } of other ? [...walls, other] : walls) {
    if (!bumps.includes(entity)) bumps.push(entity);
  }
  return bumps;
}

function finish({ world }: Space, walker: Walker): void {
  const { record, start, carried = ZERO } = walker;
  const character: Writable<Character> = walker.character;
  character.ground = walker.floor?.entity;
  character.isCrushed = walker.isCrushed;
  const feet = carried === ZERO ? walker.feet : add(walker.feet, carried);
  const { x, y, z } = feet;
  if (x !== start.x || y !== start.y || z !== start.z) {
    const { qx, qy, qz, qw } = record.placed;
    record.placed = { x, y, z, qx, qy, qz, qw };
    record.body.setNextKinematicTranslation(feet);
  }
  placeInWorld(world, record.entity, record.placed);
}

/** As a collision without bounce would, were the character a free body of that mass. */
function push(space: Space, { record, normal }: Touch, velocity: Vector, mass: number): void {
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
