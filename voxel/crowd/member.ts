import type { Row } from "@basalt/core";
import type { Group, Route } from "./search/route.ts";
import type { Search } from "./search/search.ts";

/** How an agent knows its way in this step. */
export const NO_DESTINATION = 0;
/** Its search has not reached it yet. */
export const WAITING = 1;
export const ON_PATH = 2;
/** Its path ends at the closest place, since none leads to its destination. */
export const CUT_OFF = 3;
/** No search covers it, so it heads straight for its destination. */
export const UNGUIDED = 4;

/**
 * A **member** is the working copy of one simulated agent during a step. The objects are reused, and
 * each step sets every field before it reads it. The fractions make V8 store those fields as floats.
 */
export class Member {
  row = 0 as Row;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  radius = 0.5;
  height = 0.5;
  speed = 0.5;
  climb = 0.5;
  drop = 0.5;
  reach = 0.5;
  swims = true;
  isWet = false;
  route: Route | undefined = undefined;
  group: Group | undefined = undefined;
  /** Where its target is, or its point. */
  destinationX = 0.5;
  destinationY = 0.5;
  destinationZ = 0.5;
  /** Whether it would fit at its point. That is only tested once it is near. */
  isPointClear = true;
  /** Its status, its timers and its velocity before this step. */
  oldStatus = 0;
  heldUpFor = 0.5;
  stuckFor = 0.5;
  oldVx = 0.5;
  oldVz = 0.5;

  // Steering sets these.
  guidance = NO_DESTINATION;
  /** The direction that it wants to go in, of length 1 or 0. */
  headingX = 0.5;
  headingZ = 0.5;
  /** The place that it is heading for. */
  aimX = 0.5;
  aimZ = 0.5;
  /** The length of the rest of its path. */
  remaining = 0.5;
  /** `ARRIVED` or `BLOCKED` if it is at the end of its path, and otherwise `MOVING`. */
  ending = 0;
  /** Its **lane** is where its centre can be for its box to cover only the cells of its next move. */
  laneMinX = 0.5;
  laneMinZ = 0.5;
  laneMaxX = 0.5;
  laneMaxZ = 0.5;
  /** Whether it means to go down further than it can climb back up. */
  mayDrop = false;
  /** The height of its feet, or of the lower floor that it is about to land on. */
  landingY = 0.5;
  /** If it is heading for an anchor, the search that says so. */
  search: Search | undefined = undefined;
  anchor = 0;
  /** The move that is closed at that anchor, or `NO_MOVE` if it is heading for no corner. */
  closedMove = 0;
  /** A bit for each move from its node that is open and is no drop. */
  levelMoves = 0;
  /** If it heads straight for the wall that cuts it off, how far that is. Otherwise `NONE`. */
  wallDistance = 0.5;

  // Avoidance sets these.
  /** Whether another agent is close enough to be what stops it. */
  isCrowded = false;
  /** Whether it touches an agent that has stopped ahead of it, and goes to the same place. */
  isBehindStopped = false;
  /** Whether such an agent is near enough to be in its way. */
  isAtGroup = false;
  /** Whether it is, or a slow one is that has been held up for longer. */
  isHeldUp = false;
  /** A bit for each sector in which a stopped or slow agent is in its way. */
  closedSectors = 0;
  /** How close the nearest agent that goes its way is on each side, from 0 for none to 1 for touching. */
  leftCloseness = 0.5;
  rightCloseness = 0.5;
  /** How many sectors it has to turn from its heading. */
  turn = 0;
  /** Its heading, turned to go round those. */
  directionX = 0.5;
  directionZ = 0.5;
  status = 0;
  /** Whether it tries to move. */
  isWalking = false;
  vx = 0.5;
  vy = 0.5;
  vz = 0.5;
  /** How far the agents that it overlaps move it. */
  pushX = 0.5;
  pushZ = 0.5;
}
