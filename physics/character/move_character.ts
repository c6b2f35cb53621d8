/**
 * Moves a character for one step, among the colliders as Rapier has them. It is then carried by whatever it
 * stands on, so that after Rapier's own step the two have moved alike.
 *
 * @module
 */
import type { Entity, World } from "@basalt/core";
import { CullState, placeInWorld } from "@basalt/scene";
import { RigidBody } from "../body/rigid_body.ts";
import {
  add,
  apply,
  combine,
  dot,
  invert,
  lengthOf,
  locate,
  scaled,
  unit,
  type Vector,
  ZERO,
} from "../math/isometry.ts";
import type { Tagged } from "../query/loose.ts";
import { type Impact, Probe } from "../query/probe.ts";
import type { BodyRecord, Space } from "../space/space.ts";
import { Character } from "./character.ts";
import { type Force, SKIN, type Slide, Sweeper } from "./sweeper.ts";

const TERMINAL_SPEED = 100;
const CAST_ROUNDING = 1e-3;
/** How hard feet can push, in newtons for each kilogram. */
const GRIP = 9.81;

export function moveCharacters(space: Space): void {
  let probe: Probe | undefined;
  for (const record of space.driven) {
    if (
      record.role !== "character" ||
      space.world.tryGet(record.entity, CullState)?.isActive === false
    ) continue;
    moveCharacter(probe ??= new Probe(space, () => true, true), record);
  }
}

function moveCharacter(probe: Probe, record: BodyRecord): void {
  const { space } = probe, { world, world: { dt } } = space, { entity, placed } = record;
  const character = world.get(entity, Character), { options, isGrounded, walkX, walkZ } = character;
  const meets = (other: Tagged): boolean =>
    !other.isSensor && !isCarriedBy(world, other.entity, entity) &&
    (other.layers & options.collidesWith) !== 0 &&
    (other.collidesWith & options.layers) !== 0;
  const sweeper = new Sweeper(probe, options), velocity = { x: walkX, y: 0, z: walkZ };
  probe.accepts = meets;

  const { feet: start, isCrushed } = sweeper.freed(
    placed,
    (other) => forceOn(space, entity, other),
  );
  const { end, walls } = walk(
    sweeper,
    start,
    scaled(velocity, dt),
    isGrounded ? options.stepHeight : 0,
  );

  const gravity = space.raw.gravity.y * options.gravityScale;
  let speed = Math.max(-TERMINAL_SPEED, character.verticalSpeed + gravity * dt);
  const rise = (character.verticalSpeed + speed) / 2 * dt;
  // On the ground it keeps to it, down slopes and stairs.
  const down = isGrounded
    ? sweeper.sweep(end, { x: 0, y: -options.stepHeight - 2 * SKIN, z: 0 })
    : undefined;
  const fall = down?.impact && sweeper.isFloor(down.impact)
    ? down
    : sweeper.drift(end, { x: 0, y: rise, z: 0 });
  const touched = fall.impact ?? down?.impact;
  const floor = fall.impact && sweeper.isFloor(fall.impact)
    ? fall.impact.record
    : touched && rise < 0 && sweeper.isWedged(fall.end)
    ? touched.record
    : undefined;
  if (floor || fall.impact && speed > 0) speed = 0;
  else if (fall.impact) speed = Math.max(speed, Math.min(0, (fall.end.y - end.y) / dt));

  // Each cast rounds differently, which would keep one who stands still trembling for ever.
  const isStill = isGrounded && floor && Math.abs(fall.end.y - end.y) < CAST_ROUNDING &&
    walkX === 0 && walkZ === 0;
  let feet = isStill ? end : fall.end;
  if (floor) {
    probe.accepts = (other) => meets(other) && other.owner !== floor.owner;
    feet = sweeper.drift(feet, motionOf(space.bodies.get(floor.owner), feet, dt)).end;
  }
  for (const wall of walls) push(space, wall, velocity, options.mass);
  const bumps = new Set<Entity>(walls.map(({ record }) => record.entity));
  if (fall.impact && !floor) bumps.add(fall.impact.record.entity);
  Object.assign(character, {
    verticalSpeed: speed,
    ground: floor?.entity,
    bumps: [...bumps],
    isCrushed,
  });

  const { x, y, z } = feet;
  placeInWorld(world, entity, record.placed = { ...placed, x, y, z });
  record.body.setNextKinematicTranslation(feet);
}

/** If a wall is in the way, it tries the same walk a step higher, and takes that if it ends on a floor further on. */
function walk(sweeper: Sweeper, from: Vector, motion: Vector, stepHeight: number): Slide {
  const low = sweeper.walk(from, motion), length = lengthOf(motion);
  if (low.walls.length === 0 || stepHeight === 0) return low;
  const raised = sweeper.sweep(from, { x: 0, y: stepHeight, z: 0 }).end;
  // However slowly or slantwise it walks, it must get its foot over the edge.
  const { x, z } = low.walls[0].normal;
  if (Math.abs(x) + Math.abs(z) < 1e-3) return low;
  const inward = unit({ x: -x, y: 0, z: -z }), approach = dot(motion, inward);
  if (approach < 1e-3 * length) return low;
  const high = sweeper.walk(raised, add(motion, inward, Math.max(0, 1.5 * SKIN - approach)));
  const { end, impact } = sweeper.sweep(high.end, { x: 0, y: from.y - raised.y, z: 0 });
  const isFurther = dot(add(end, low.end, -1), inward) > SKIN / 2;
  return impact && sweeper.isFloor(impact) && end.y > low.end.y + SKIN && isFurther
    ? { end, walls: high.walls }
    : low;
}

function isCarriedBy(world: World, part: Entity | undefined, whole: Entity): boolean {
  while (part !== undefined && part !== whole) {
    part = world.isAlive(part) ? world.parentOf(part) : undefined;
  }
  return part === whole;
}

function forceOn(space: Space, character: Entity, { owner }: Tagged): Force {
  const other = space.bodies.get(owner);
  if (other?.body.isDynamic()) return "yields";
  // Of two characters in one place only one gives way, or they would both step the same way.
  if (other?.role === "character") return owner > character ? "yields" : "shoves";
  if (other?.role !== "kinematic") return "expels";
  return space.world.tryGet(owner, RigidBody)?.options.shoves === false ? "yields" : "shoves";
}

/** How far the coming step will move a point on a body. */
function motionOf(record: BodyRecord | undefined, point: Vector, dt: number): Vector {
  if (!record) return ZERO;
  const { body } = record;
  if (!body.isKinematic()) return body.isDynamic() ? scaled(body.velocityAtPoint(point), dt) : ZERO;
  const next = { position: body.nextTranslation(), rotation: body.nextRotation() };
  return add(apply(combine(next, invert(locate(body))), point), point, -1);
}

/** As a collision without bounce would, were the character a free body of that mass. */
function push(space: Space, { record, normal }: Impact, velocity: Vector, mass: number): void {
  const body = space.bodies.get(record.owner)?.body;
  if (!body?.isDynamic() || mass === 0) return;
  const inward = { x: -normal.x, y: 0, z: -normal.z },
    closing = dot(add(velocity, body.linvel(), -1), inward);
  // More than its weight would shift anything, or lever a light body up a wall.
  const strongest = GRIP * Math.min(mass, 3 * body.mass()) * space.world.dt;
  const impulse = Math.min(strongest, closing * mass * body.mass() / (mass + body.mass()));
  if (impulse > 0) body.applyImpulse(scaled(inward, impulse), true);
}
