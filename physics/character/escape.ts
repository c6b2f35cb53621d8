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
  fitsBlocks,
  nearestFreeSpace,
  type Room,
  SEARCH_RANGE,
  WAYS_OUT,
} from "../query/free_space.ts";
import { canCollide, type Tagged } from "../query/tagged.ts";
import type { Overlap } from "../query/results.ts";
import type { Space } from "../space/space.ts";
import { Walker } from "./crowd.ts";
import { shove } from "./shove.ts";
import { SKIN, type Surroundings } from "./surroundings.ts";
import type { Sweeper } from "./sweeper.ts";

/**
 * What something does to a character that is inside it. A loose body moves away by itself, a driven one
 * shoves it as far as there is room, and scenery puts it outside.
 */
type Force = "yields" | "shoves" | "expels";

export interface Escape {
  readonly feet: Vector;
  readonly isCrushed: boolean;
}

/** It is inside something, and does not merely brush it, from this depth on. */
const DEEP = 2 * SKIN;
const ROUNDS = 4;

export function forceOn(space: Space, character: Entity, { owner }: Tagged): Force {
  const other = space.bodies.get(owner);
  if (other?.role === "dynamic" && !other.frozen) return "yields";
  // Of two characters in one place only one gives way, or they would both step the same way.
  if (other?.role === "character") return owner > character ? "yields" : "shoves";
  if (other?.role !== "kinematic") return "expels";
  return space.world.tryGet(owner, RigidBody)?.options.shoves === false ? "yields" : "shoves";
}

/** Where it is clear of the blocks, or nothing if they bury it and leave no room nearby. */
export function leaveBlocks(surroundings: Surroundings, feet: Vector): Vector | undefined {
  const { blocks, walker, space } = surroundings;
  const { x, y, z } = feet;
  const room = roomOf(surroundings);
  for (const ground of space.manualGrounds.values()) {
    // Its colliders keep the skin, and are a little inexact.
    if (canCollide(walker, ground.record) && !fitsBlocks(ground.blocks, room, x, y, z, -DEEP)) {
      return leaveBurial(surroundings, ground.blocks, feet);
    }
  }
  if (!blocks || fitsBlocks(blocks, room, x, y, z, SKIN / 2)) return feet;
  if (fitsBlocks(blocks, room, x, y, z, 0)) {
    const nudge = { range: DEEP, gap: SKIN, upCost: 1, downCost: 1 };
    return nearestFreeSpace(blocks, room, feet, nudge) ?? feet;
  }
  return leaveBurial(surroundings, blocks, feet);
}

function leaveBurial(surroundings: Surroundings, blocks: Blocks, feet: Vector): Vector | undefined {
  const { walker, space } = surroundings;
  const { x, y, z } = feet;
  const room = roomOf(surroundings);
  // One who is buried climbs out rather than drop. One whose legs are free steps aside, and stays on its floor.
  const areLegsFree = fitsBlocks(blocks, { ...room, height: room.height / 3 }, x, y, z, 0);
  const free = nearestFreeSpace(blocks, room, feet, {
    range: SEARCH_RANGE,
    gap: SKIN,
    upCost: areLegsFree ? 2 : 0.9,
    downCost: areLegsFree ? 1 : 2,
    allows: (place) =>
      !(areLegsFree && hasFloorBetween(blocks, feet, place.y)) && !isInScenery(surroundings, place),
  });
  if (free && lengthOf(add(free, feet, -1)) > 1) markTeleported(space.world, walker.entity);
  return free;
}

/** Leaves colliders and other characters. */
export function leaveBodies(sweeper: Sweeper, start: Vector): Escape {
  const { surroundings } = sweeper;
  const { space, walker } = surroundings;
  let feet = start;
  for (let round = 0; round < ROUNDS; round++) {
    const overlaps = surroundings.overlaps(feet);
    if (overlaps.length === 0) return { feet, isCrushed: false };
    const forceOf = (record: Tagged): Force => forceOn(space, walker.entity, record);
    // At a seam the way out of one box leads into the next, so the most upward way goes first.
    const [first] = overlaps.filter(({ record }) => forceOf(record) !== "yields")
      .sort((a, b) => b.normal.y - a.normal.y || b.depth - a.depth);
    if (!first || !(lengthOf(first.normal) > 0.5)) return { feet, isCrushed: false };

    const push = scaled(first.normal, first.depth + SKIN / 2);
    const isScenery = forceOf(first.record) === "expels";
    if (isScenery && sweeper.isFloor(first) && fitsAt(surroundings, add(feet, push))) {
      feet = add(feet, push);
      continue;
    }
    const isInTheWay = (record: Tagged): boolean =>
      !(record instanceof Walker) && forceOf(record) !== "yields" &&
      (isScenery ? record !== first.record : record.owner !== first.record.owner);
    const isByCharacter = first.record instanceof Walker;
    const end = isScenery || isByCharacter
      ? surroundings.among(isInTheWay, () => sweeper.drift(feet, push)).end
      : shove(sweeper, feet, push, isInTheWay);
    if (first.depth - dot(add(end, feet, -1), first.normal) > DEEP) {
      if (isScenery) return leaveScenery(surroundings, start);
      return isByCharacter ? leaveCrowd(sweeper, end) : { feet: end, isCrushed: true };
    }
    feet = end;
  }
  if (isInScenery(surroundings, feet)) return leaveScenery(surroundings, start);
  return isInCrowd(surroundings, feet) ? leaveCrowd(sweeper, feet) : { feet, isCrushed: false };
}

/** For characters that push it back and forth. It goes past them to the nearest room, but through nothing else. */
function leaveCrowd(sweeper: Sweeper, feet: Vector): Escape {
  const { surroundings } = sweeper;
  const stride = Math.max(0.25, surroundings.walker.radius);
  const ways = new Set(WAYS_OUT.filter(({ y }) => y === 0));
  for (let distance = stride; distance <= SEARCH_RANGE; distance += stride) {
    for (const way of ways) {
      const { end, impact } = surroundings.among(
        (record) => !(record instanceof Walker),
        () => sweeper.sweep(feet, scaled(way, distance)),
      );
      if (!isInCrowd(surroundings, end)) return { feet: end, isCrushed: false };
      if (impact) ways.delete(way);
    }
  }
  return { feet, isCrushed: ways.size === 0 };
}

function isInCrowd(surroundings: Surroundings, feet: Vector): boolean {
  const { space, walker } = surroundings;
  return surroundings.overlaps(feet).some(({ record, depth }) =>
    depth > DEEP && record instanceof Walker && forceOn(space, walker.entity, record) === "shoves"
  );
}

/** For scenery that no push gets it out of. Under a roof that is too low, it stays, and can walk out. */
function leaveScenery(surroundings: Surroundings, feet: Vector): Escape {
  const { space, walker } = surroundings;
  const stride = Math.max(0.25, walker.radius);
  if (hasScenery(surroundings, surroundings.overlapsAtLegs(feet))) {
    for (let distance = stride; distance <= SEARCH_RANGE; distance += stride) {
      for (const way of WAYS_OUT) {
        const place = add(feet, way, distance);
        if (!fitsAt(surroundings, place) || isInScenery(surroundings, place)) continue;
        markTeleported(space.world, walker.entity);
        return { feet: place, isCrushed: false };
      }
    }
  }
  return { feet, isCrushed: true };
}

function isInScenery(surroundings: Surroundings, feet: Vector): boolean {
  return hasScenery(surroundings, surroundings.overlaps(feet));
}

function hasScenery({ space, walker }: Surroundings, overlaps: readonly Overlap[]): boolean {
  return overlaps.some(({ record, depth }) =>
    depth > DEEP && forceOn(space, walker.entity, record) === "expels"
  );
}

function fitsAt(surroundings: Surroundings, { x, y, z }: Vector): boolean {
  const { blocks } = surroundings;
  return !blocks || fitsBlocks(blocks, roomOf(surroundings), x, y, z, 0);
}

function roomOf({ walker: { radius, height } }: Surroundings): Room {
  return { halfX: radius, halfZ: radius, height, isRound: true };
}

function hasFloorBetween(blocks: Blocks, { x, y, z }: Vector, lower: number): boolean {
  for (let level = Math.floor(lower); level < Math.floor(y); level++) {
    if (blocks.isSolid(Math.floor(x), level, Math.floor(z))) return true;
  }
  return false;
}
