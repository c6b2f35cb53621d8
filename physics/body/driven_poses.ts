/**
 * Reads the `Transform`s of driven bodies at the start of a step.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import { isRerunning } from "@basalt/core/support";
import { CullState, markTeleported, placeInWorld, type Placement } from "@basalt/scene";
import { Character } from "../character/character.ts";
import {
  add,
  apply,
  combine,
  invert,
  isometryOf,
  lengthOf,
  type Vector,
} from "../math/isometry.ts";
import { type BodyRecord, isFixed, type Space } from "../space/space.ts";
import { forgetChangedExtents, TOP_SPEED } from "./extent.ts";
import { isValidPlacement, newPlacementOf, placeBody, rotateParts, targetOf } from "./placing.ts";
import { placeDescendants } from "./teleport.ts";

/** What a step knows of motion that has yet to happen in Rapier. */
export interface Motions {
  /** The kinematic bodies that will move, and from where. */
  readonly kinematic: Map<BodyRecord, Placement>;
  /** All of them, in the order in which they move. */
  readonly characters: readonly BodyRecord[];
  /** For each character that has a parent, the body whose motion moves it. */
  readonly carriers: Map<BodyRecord, BodyRecord>;
}

/** A parent's rotation comes from Rapier's 32-bit floats, so a child's pose is this inexact. */
const PARENT_ROUNDING = 1e-4;

/** Rules may move a character by writing its `Transform`, and clients interpolate a shorter move. */
const TELEPORT_METRES = 1;

const motions = new WeakMap<Space, Motions>();

/** Those of the step that is running. */
export function motionsOf(space: Space): Motions {
  return motions.get(space)!;
}

/** A kinematic body moves to its `Transform`, and a character jumps there. Gives those that could not. */
export function readDrivenPoses(space: Space): BodyRecord[] {
  const invalid: BodyRecord[] = [];
  const characters: BodyRecord[] = [];
  const kinematic = new Map<BodyRecord, Placement>();
  motions.set(space, { kinematic, characters, carriers: new Map() });
  const read = (record: BodyRecord): Placement | undefined => {
    const placement = newPlacementOf(space, record);
    if (!placement || isValidPlacement(placement)) return placement;
    invalid.push(record);
    placeInWorld(space.world, record.entity, record.placed);
    return undefined;
  };

  for (const record of space.driven) {
    if (record.role === "character") {
      characters.push(record);
      continue;
    }
    const placement = read(record);
    if (!placement) continue;
    kinematic.set(record, record.placed);
    const { position, rotation } = targetOf(record, record.placed = placement);
    record.body.setNextKinematicTranslation(position);
    record.body.setNextKinematicRotation(rotation);
  }

  let siblings: Map<Entity | undefined, BodyRecord[]> | undefined;
  for (const record of characters) {
    const placement = read(record);
    const parent = space.world.parentOf(record.entity);
    if (parent === undefined) {
      if (placement) placeCharacter(space, record, placement, 1e-9);
      continue;
    }
    siblings ??= Map.groupBy(kinematic.keys(), ({ entity }) => space.world.parentOf(entity));
    readChildCharacter(space, record, placement ?? record.placed, siblings.get(parent) ?? []);
  }
  forgetChangedExtents(space);
  return invalid;
}

/**
 * Its parent's motion is already in its pose, while Rapier has yet to move the platform under it. So that motion is
 * taken out again, and the character is carried as any rider is.
 */
function readChildCharacter(
  space: Space,
  record: BodyRecord,
  placement: Placement,
  movingSiblings: readonly BodyRecord[],
): void {
  const { world } = space;
  const { kinematic, carriers } = motionsOf(space);
  const beforeMoveOf = (body: BodyRecord): Vector => {
    const from = kinematic.get(body);
    if (!from) return placement;
    return apply(combine(isometryOf(from), invert(isometryOf(body.placed))), placement);
  };
  const movesWithIt = (body: BodyRecord): boolean =>
    kinematic.has(body) && distance(beforeMoveOf(body), record.placed) < PARENT_ROUNDING;

  const { ground } = world.get(record.entity, Character);
  const platform = space.bodies.get(space.colliderOf.get(ground!)?.owner!);
  const carrier = (platform && movesWithIt(platform) ? platform : undefined) ??
    movingAncestorOf(space, record.entity) ?? movingSiblings.find(movesWithIt);
  const start = carrier ? beforeMoveOf(carrier) : placement;
  const isCarried = carrier && world.tryGet(record.entity, CullState)?.isActive !== false &&
    distance(start, placement) <= TOP_SPEED * world.dt;
  if (isCarried) carriers.set(record, carrier);
  const { x, y, z } = isCarried ? start : placement;
  placeCharacter(space, record, { ...placement, x, y, z }, isCarried ? PARENT_ROUNDING : 1e-9);
}

function movingAncestorOf({ world, bodies }: Space, entity: Entity): BodyRecord | undefined {
  for (let above = world.parentOf(entity); above !== undefined; above = world.parentOf(above)) {
    const body = bodies.get(above);
    if (body && !isFixed(body)) return body;
  }
  return undefined;
}

function placeCharacter(
  space: Space,
  record: BodyRecord,
  placement: Placement,
  tolerance: number,
): void {
  if (distance(placement, record.placed) <= tolerance) {
    rotateParts(space, record, placement);
    const { x, y, z } = record.placed;
    record.placed = { ...placement, x, y, z };
    return;
  }
  // In a rerun, the write is a client's correction.
  if (distance(placement, record.placed) > TELEPORT_METRES && !isRerunning(space.world)) {
    markTeleported(space.world, record.entity);
  }
  placeBody(space, record, placement);
  placeDescendants(space, record.entity);
}

function distance(a: Vector, b: Vector): number {
  return lengthOf(add(a, b, -1));
}
