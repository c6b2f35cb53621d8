/**
 * **Steering** reads from a route's searches which way an agent should go, how far it has left, and
 * whether it is at the end of its path. It takes no notice of other agents.
 *
 * @module
 */
import { lowestBit } from "../../chunk/chunk.ts";
import { ARRIVED, BLOCKED, MOVING } from "../crowd_agent.ts";
import { CUT_OFF, type Member, NO_DESTINATION, ON_PATH, UNGUIDED, WAITING } from "../member.ts";
import { SIXTEENTHS } from "../search/body.ts";
import { MOVE_X, MOVE_Z, movesAlong, NO_MOVE, STRAIGHT_COST } from "../search/moves.ts";
import { Place } from "../search/place.ts";
import type { Route } from "../search/route.ts";
import { anchorXOf, anchorZOf, type Search, WET_FACTOR } from "../search/search.ts";
import {
  ANCHOR,
  BEST_MOVES,
  CLOSED_MOVE_SHIFT,
  COST,
  IS_CUT_OFF,
  IS_REACHED,
  RESULT_STRIDE,
} from "../search/search_area.ts";
import { NONE } from "../search/tile.ts";
import { SKIN } from "./terrain.ts";
import { distanceToWall } from "./walls.ts";

/** How near to the end of its path an agent has to come. */
const END_DISTANCE = 0.1;
/** How much further away it can then be pushed without setting off again. */
const END_SLACK = 0.3;
/** A path from the middle of one cell to that of another can be this much longer than the real one. */
const PATH_SLACK = 1.5;
/** The longest path to the closest place from which an agent settles for a nearer part of the wall. */
const MAX_SPREAD = 32;
/** The blocked agents that fill the closest place. */
const FULL_COUNT = 3;

// Scratch space, which holds nothing from one call to the next.
const place = /* @__PURE__ */ new Place();

export function steer(member: Member): void {
  const { route, reach } = member;
  member.guidance = NO_DESTINATION;
  member.ending = MOVING;
  member.headingX = member.headingZ = member.remaining = 0;
  member.aimX = member.x;
  member.aimZ = member.z;
  member.laneMinX = member.laneMinZ = -Infinity;
  member.laneMaxX = member.laneMaxZ = Infinity;
  member.mayDrop = false;
  member.landingY = member.y;
  member.search = undefined;
  member.closedMove = NO_MOVE;
  member.wallDistance = NONE;
  if (!route) return;

  if (route.isToPoint && isAtPoint(member, route)) {
    member.guidance = ON_PATH;
    return approachPoint(member, route);
  }
  route.needsSearch = true;
  const search = findSearch(member, route);
  if (!search) {
    member.remaining = headFor(member, member.destinationX, member.destinationZ);
    member.mayDrop = member.guidance === UNGUIDED;
    if (member.guidance === UNGUIDED && isInReach(member, route, reach)) member.ending = ARRIVED;
    return;
  }

  const cost = place.page.results[place.node * RESULT_STRIDE + COST] / STRAIGHT_COST;
  const isCutOff = (place.flags & IS_CUT_OFF) !== 0;
  member.guidance = isCutOff ? CUT_OFF : ON_PATH;
  // It may be on the edge of something that is higher than its node.
  member.mayDrop = member.y * SIXTEENTHS > place.page.tile.heightOf(place.node);
  if (member.mayDrop) member.landingY = place.page.tile.heightOf(place.node) / SIXTEENTHS;
  if (isCutOff && cost > 0 && route.group.blockedCount >= FULL_COUNT) {
    // In one row, the agents would reach this far to each side of the closest place.
    const spread = Math.min(MAX_SPREAD, route.memberCount * member.radius);
    if (cost <= spread) member.wallDistance = distanceToWall(search, place);
  }
  if (member.wallDistance > 0) {
    member.remaining = headFor(member, member.destinationX, member.destinationZ);
  } else if (cost > 0 && member.wallDistance === NONE) followPath(member, route, search, cost);
  else if (isCutOff) approachClosestPlace(member, route, search);
  else approachDestination(member, route, search);

  if (isCutOff || !isInReach(member, route, reach)) return;
  // The path must be short too, or a target behind a wall would be within reach.
  const factor = place.page.tile.isWet(place.node) ? WET_FACTOR : 1;
  if (cost <= factor * (1.1 * reach + PATH_SLACK)) member.ending = ARRIVED;
}

/** The newest search that has reached an agent, with `place` set for it. Otherwise it sets `guidance`. */
function findSearch(member: Member, route: Route): Search | undefined {
  const { nearby, current, previous } = route;
  const { x, y, z, radius } = member;
  member.guidance = route.hasGivenUp ? UNGUIDED : WAITING;
  if (!current) return undefined;
  place.find(current, x, y, z, radius);
  if (!place.isPending) member.guidance = UNGUIDED;
  else if (!route.hasGivenUp) route.waiting.push(member);
  if (nearby) {
    place.find(nearby, x, y, z, radius);
    if (place.flags & IS_REACHED) return nearby;
    place.find(current, x, y, z, radius);
  }
  if (place.flags & IS_REACHED) return current;
  if (!previous || member.guidance === UNGUIDED) return undefined;
  place.find(previous, x, y, z, radius);
  return place.flags & IS_REACHED ? previous : undefined;
}

function followPath(member: Member, route: Route, search: Search, cost: number): void {
  const { goal } = search;
  const { page, node } = place;
  const middle = route.body.width / 2;
  const anchor = page.results[node * RESULT_STRIDE + ANCHOR];
  const toAnchorX = goal.x + anchorXOf(anchor) - place.x;
  const toAnchorZ = goal.z + anchorZOf(anchor) - place.z;
  const middleX = place.x + middle, middleZ = place.z + middle;
  const best = place.flags & BEST_MOVES;
  const wanted = movesAlong(toAnchorX, toAnchorZ);
  const dropMoves = page.tile.dropMoves[node];
  let alongX = Math.sign(toAnchorX), alongZ = Math.sign(toAnchorZ);
  const move = lowestBit(best & wanted || best);
  member.landingY = Math.min(member.landingY, page.tile.heightAfter(node, move) / SIXTEENTHS);
  if ((best & ~dropMoves & wanted) !== wanted) {
    member.mayDrop ||= (dropMoves >> move & 1) === 1;
    alongX = MOVE_X[move];
    alongZ = MOVE_Z[move];
    headFor(member, middleX + alongX, middleZ + alongZ);
  } else if (anchor === 0 && middle < 1 && isInGoalCell(member, search)) {
    const x = clampToCell(member.destinationX, goal.x, 1, member.radius);
    headFor(member, x, clampToCell(member.destinationZ, goal.z, 1, member.radius));
  } else {
    headFor(member, middleX + toAnchorX, middleZ + toAnchorZ);
    member.search = search;
    member.anchor = anchor;
    member.closedMove = place.flags >> CLOSED_MOVE_SHIFT;
    member.levelMoves = page.tile.openMoves[node] & ~dropMoves;
  }

  const margin = Math.max(0, middle - member.radius - SKIN);
  member.laneMinX = middleX - margin + Math.min(0, alongX);
  member.laneMinZ = middleZ - margin + Math.min(0, alongZ);
  member.laneMaxX = middleX + margin + Math.max(0, alongX);
  member.laneMaxZ = middleZ + margin + Math.max(0, alongZ);
  member.remaining = cost - (member.x - middleX) * member.headingX -
    (member.z - middleZ) * member.headingZ;
}

/** For an agent on a node that covers the goal. The destination may have moved on since the search. */
function approachDestination(member: Member, route: Route, search: Search): void {
  if (route.isToPoint && route.hasGoalOf(search)) return approachPoint(member, route);
  member.remaining = headFor(member, member.destinationX, member.destinationZ);
  // It is right beneath a target that flies, or beside one on a ledge.
  const near = member.radius + END_DISTANCE + (member.oldStatus === BLOCKED ? END_SLACK : 0);
  if (member.remaining < near + END_SLACK && route.hasGoalOf(search)) {
    const rise = member.destinationY - member.y;
    if (rise > member.height) member.ending = BLOCKED;
  }
}

function approachPoint(member: Member, route: Route): void {
  // A wide body cannot be sure to fit any nearer than where it covers the point.
  const margin = Math.min(0.5, member.radius);
  const x = clampToCell(member.destinationX, route.goal.x, 1, margin);
  const z = clampToCell(member.destinationZ, route.goal.z, 1, margin);
  const isLevel = Math.abs(member.y - member.destinationY) <= 0.5;
  const hasRoom = member.isPointClear && isLevel;
  member.remaining = hasRoom
    ? headFor(member, member.destinationX, member.destinationZ)
    : headFor(member, x, z);
  const slack = (member.oldStatus === ARRIVED ? END_SLACK : 0) +
    (hasRoom || route.body.width === 1 ? 0 : route.body.width * 0.75);
  if (member.remaining <= END_DISTANCE + slack) member.ending = ARRIVED;
}

/** Heads for the side of its node that is nearest to the destination. */
function approachClosestPlace(member: Member, route: Route, search: Search): void {
  const { width } = route.body;
  const x = clampToCell(member.destinationX, place.x, width, member.radius);
  const z = clampToCell(member.destinationZ, place.z, width, member.radius);
  member.remaining = headFor(member, x, z);
  const isThere = member.oldStatus === BLOCKED
    ? member.remaining <= END_DISTANCE + END_SLACK
    : member.remaining <= END_DISTANCE && route.hasGoalOf(search);
  if (isThere) member.ending = BLOCKED;
}

function clampToCell(value: number, cell: number, width: number, margin: number): number {
  return Math.max(cell + margin, Math.min(cell + width - margin, value));
}

/** Whether an agent stands in the cell of its point or right beside that, where it needs no search. */
function isAtPoint(member: Member, { goal }: Route): boolean {
  if (Math.abs(member.y - member.destinationY) > 0.5) return false;
  const x = member.destinationX - member.x, z = member.destinationZ - member.z;
  const near = END_DISTANCE + END_SLACK;
  return member.isPointClear && x * x + z * z <= near * near ||
    Math.floor(member.x) === goal.x && Math.floor(member.z) === goal.z;
}

function isInGoalCell(member: Member, { goal }: Search): boolean {
  return Math.floor(member.destinationX) === goal.x && Math.floor(member.destinationZ) === goal.z;
}

function isInReach(member: Member, route: Route, reach: number): boolean {
  if (route.isToPoint) return false;
  const x = member.destinationX - member.x, z = member.destinationZ - member.z;
  const rise = member.destinationY - member.y;
  const limit = Math.max(END_DISTANCE, reach) + (member.oldStatus === ARRIVED ? END_SLACK : 0);
  return x * x + z * z <= limit * limit && rise <= member.height + limit && rise >= -limit;
}

/** Sets an agent's heading towards a place, and gives the distance to it. */
function headFor(member: Member, x: number, z: number): number {
  const awayX = x - member.x, awayZ = z - member.z;
  const distance = Math.sqrt(awayX * awayX + awayZ * awayZ);
  const scale = distance > 1e-9 ? 1 / distance : 0;
  member.headingX = awayX * scale;
  member.headingZ = awayZ * scale;
  member.aimX = x;
  member.aimZ = z;
  return distance;
}
