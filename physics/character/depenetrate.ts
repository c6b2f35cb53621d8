/**
 * Gets a character out of whatever has moved into it, or it was put in.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import { markTeleported } from "@basalt/scene";
import { RigidBody } from "../body/rigid_body.ts";
import { add, dot, lengthOf, scaled, type Vector } from "../math/isometry.ts";
import type { Blocks } from "../query/block_ground.ts";
import {
  ESCAPE_DIRECTIONS,
  fitsBlocks,
  type Footprint,
  nearestFreeSpace,
  SEARCH_RANGE,
} from "../query/free_space.ts";
import { canCollide, type ColliderInfo } from "../query/collider_info.ts";
import type { Overlap } from "../query/results.ts";
import type { Space } from "../space/space.ts";
import { Controller } from "./controllers.ts";
import { shove } from "./shove.ts";
import { type Obstacles, SKIN } from "./obstacles.ts";
import type { Sweeper } from "./sweeper.ts";

/**
 * What something does to a character that is inside it. A dynamic body moves away by itself, a driven one
 * shoves it as far as there is room, and a fixed collider moves it outside.
 */
type OverlapResponse = "yields" | "shoves" | "expels";

export interface Escape {
  readonly feet: Vector;
  readonly isCrushed: boolean;
}

/** It is inside something, and does not merely brush it, from this depth on. */
const MIN_PENETRATION = 2 * SKIN;
const ROUNDS = 4;

export function responseTo(
  space: Space,
  character: Entity,
  { owner }: ColliderInfo,
): OverlapResponse {
  const other = space.bodies.get(owner);
  if (other?.role === "dynamic" && !other.frozen) return "yields";
  // Of two characters in one place only one gives way, or they would both step the same way.
  if (other?.role === "character") return owner > character ? "yields" : "shoves";
  if (other?.role !== "kinematic") return "expels";
  return space.world.tryGet(owner, RigidBody)?.options.shoves === false ? "yields" : "shoves";
}

/** Where it is clear of the blocks, or nothing if they bury it and leave no room nearby. */
export function leaveBlocks(obstacles: Obstacles, feet: Vector): Vector | undefined {
  const { blocks, controller, space } = obstacles;
  const { x, y, z } = feet;
  const footprint = footprintOf(obstacles);
  for (const ground of space.manualGrounds.values()) {
    // Its colliders keep the skin, and are a little inexact.
    if (
      canCollide(controller, ground.record) &&
      !fitsBlocks(ground.blocks, footprint, x, y, z, -MIN_PENETRATION)
    ) {
      return escapeBurial(obstacles, ground.blocks, feet);
    }
  }
  if (!blocks || fitsBlocks(blocks, footprint, x, y, z, SKIN / 2)) return feet;
  if (fitsBlocks(blocks, footprint, x, y, z, 0)) {
    const nudge = { range: MIN_PENETRATION, gap: SKIN, upCost: 1, downCost: 1 };
    return nearestFreeSpace(blocks, footprint, feet, nudge) ?? feet;
  }
  return escapeBurial(obstacles, blocks, feet);
}

function escapeBurial(obstacles: Obstacles, blocks: Blocks, feet: Vector): Vector | undefined {
  const { controller, space } = obstacles;
  const { x, y, z } = feet;
  const footprint = footprintOf(obstacles);
  // A buried character climbs out rather than drop. One whose legs are free steps aside, and stays on its floor.
  const areLegsFree = fitsBlocks(
    blocks,
    { ...footprint, height: footprint.height / 3 },
    x,
    y,
    z,
    0,
  );
  const free = nearestFreeSpace(blocks, footprint, feet, {
    range: SEARCH_RANGE,
    gap: SKIN,
    upCost: areLegsFree ? 2 : 0.9,
    downCost: areLegsFree ? 1 : 2,
    allows: (place) =>
      !(areLegsFree && hasFloorBetween(blocks, feet, place.y)) &&
      !isInFixedCollider(obstacles, place),
  });
  if (free && lengthOf(add(free, feet, -1)) > 1) markTeleported(space.world, controller.entity);
  return free;
}

/** Leaves colliders and other characters. */
export function leaveBodies(sweeper: Sweeper, start: Vector): Escape {
  const { obstacles } = sweeper;
  const { space, controller } = obstacles;
  let feet = start;
  for (let round = 0; round < ROUNDS; round++) {
    const overlaps = obstacles.overlaps(feet);
    if (overlaps.length === 0) return { feet, isCrushed: false };
    const responseOf = (record: ColliderInfo): OverlapResponse =>
      responseTo(space, controller.entity, record);
    // At a seam the way out of one box leads into the next, so the most upward way goes first.
    const [first] = overlaps.filter(({ record }) => responseOf(record) !== "yields")
      .sort((a, b) => b.normal.y - a.normal.y || b.depth - a.depth);
    if (!first || !(lengthOf(first.normal) > 0.5)) return { feet, isCrushed: false };

    const push = scaled(first.normal, first.depth + SKIN / 2);
    const isFixedCollider = responseOf(first.record) === "expels";
    if (isFixedCollider && sweeper.isFloor(first) && fitsAt(obstacles, add(feet, push))) {
      feet = add(feet, push);
      continue;
    }
    const isInTheWay = (record: ColliderInfo): boolean =>
      !(record instanceof Controller) && responseOf(record) !== "yields" &&
      (isFixedCollider ? record !== first.record : record.owner !== first.record.owner);
    const isByCharacter = first.record instanceof Controller;
    const end = isFixedCollider || isByCharacter
      ? obstacles.withFilter(isInTheWay, () => sweeper.slide(feet, push)).end
      : shove(sweeper, feet, push, isInTheWay);
    if (first.depth - dot(add(end, feet, -1), first.normal) > MIN_PENETRATION) {
      if (isFixedCollider) return leaveFixedColliders(obstacles, start);
      return isByCharacter ? leaveCharacters(sweeper, end) : { feet: end, isCrushed: true };
    }
    feet = end;
  }
  if (isInFixedCollider(obstacles, feet)) return leaveFixedColliders(obstacles, start);
  return isInCharacter(obstacles, feet)
    ? leaveCharacters(sweeper, feet)
    : { feet, isCrushed: false };
}

/** For characters that push it back and forth. It goes past them to the nearest room, but through nothing else. */
function leaveCharacters(sweeper: Sweeper, feet: Vector): Escape {
  const { obstacles } = sweeper;
  const stride = Math.max(0.25, obstacles.controller.radius);
  const directions = new Set(ESCAPE_DIRECTIONS.filter(({ y }) => y === 0));
  for (let distance = stride; distance <= SEARCH_RANGE; distance += stride) {
    for (const offset of directions) {
      const { end, impact } = obstacles.withFilter(
        (record) => !(record instanceof Controller),
        () => sweeper.sweep(feet, scaled(offset, distance)),
      );
      if (!isInCharacter(obstacles, end)) return { feet: end, isCrushed: false };
      if (impact) directions.delete(offset);
    }
  }
  return { feet, isCrushed: directions.size === 0 };
}

function isInCharacter(obstacles: Obstacles, feet: Vector): boolean {
  const { space, controller } = obstacles;
  return obstacles.overlaps(feet).some(({ record, depth }) =>
    depth > MIN_PENETRATION && record instanceof Controller &&
    responseTo(space, controller.entity, record) === "shoves"
  );
}

/** For fixed colliders that no push gets it out of. Under a roof that is too low, it stays, and can walk out. */
function leaveFixedColliders(obstacles: Obstacles, feet: Vector): Escape {
  const { space, controller } = obstacles;
  const stride = Math.max(0.25, controller.radius);
  if (hasFixedCollider(obstacles, obstacles.overlapsAtLegs(feet))) {
    for (let distance = stride; distance <= SEARCH_RANGE; distance += stride) {
      for (const offset of ESCAPE_DIRECTIONS) {
        const place = add(feet, offset, distance);
        if (!fitsAt(obstacles, place) || isInFixedCollider(obstacles, place)) continue;
        markTeleported(space.world, controller.entity);
        return { feet: place, isCrushed: false };
      }
    }
  }
  return { feet, isCrushed: true };
}

function isInFixedCollider(obstacles: Obstacles, feet: Vector): boolean {
  return hasFixedCollider(obstacles, obstacles.overlaps(feet));
}

function hasFixedCollider({ space, controller }: Obstacles, overlaps: readonly Overlap[]): boolean {
  return overlaps.some(({ record, depth }) =>
    depth > MIN_PENETRATION && responseTo(space, controller.entity, record) === "expels"
  );
}

function fitsAt(obstacles: Obstacles, { x, y, z }: Vector): boolean {
  const { blocks } = obstacles;
  return !blocks || fitsBlocks(blocks, footprintOf(obstacles), x, y, z, 0);
}

function footprintOf({ controller: { radius, height } }: Obstacles): Footprint {
  return { halfX: radius, halfZ: radius, height, isRound: true };
}

function hasFloorBetween(blocks: Blocks, { x, y, z }: Vector, lower: number): boolean {
  const cellX = Math.floor(x), cellZ = Math.floor(z);
  for (let level = Math.floor(lower); level < y; level++) {
    for (const { min, max } of blocks.solidAt(cellX, level, cellZ) ?? []) {
      const top = level + max[1];
      const isUnderfoot = min[0] <= x - cellX && x - cellX <= max[0] &&
        min[2] <= z - cellZ && z - cellZ <= max[2];
      if (isUnderfoot && top > lower && top <= y) return true;
    }
  }
  return false;
}
