import { ARRIVED, BLOCKED, hasStopped, IDLE, MOVING, QUEUED } from "../crowd_agent.ts";
import { CUT_OFF, type Member, NO_DESTINATION, UNGUIDED, WAITING } from "../member.ts";
import { WET_FACTOR } from "../search/search.ts";
import { NONE } from "../search/tile.ts";

/** The area of a group, as a multiple of the area of its agents. */
const PACKING = 1.4;
/** How much further out an agent accepts a place for each second that it has looked, as a part of the radius. */
const TOLERANCE = 0.1;
/** The seconds after which it accepts any place. */
const PATIENCE = 5;
/** An agent that has to turn by this many sectors comes no closer by walking on. */
const NO_PROGRESS_TURN = 8;
/** The seconds without progress after which an agent is blocked, whatever its search says. */
const STUCK_TIME = 1;
/** An agent that advances at less than this part of its speed makes no progress. */
const MIN_PROGRESS = 0.1;
/** How far the timers count past their limits, which is how long they take to count down again. */
const TIMER_SLACK = 0.25;
/** How deep a group stands along a wall, as a part of the radius that it would have in the open. */
const WALL_DEPTH = 0.3;
/** How many times as long an agent looks for a place there, while it is free to walk. */
const WALL_PATIENCE = 3;

/** Sets `status` and `isWalking`. */
export function decideStatus(member: Member): void {
  const { guidance, oldStatus, route, heldUpFor, reach } = member;
  member.isWalking = false;
  if (guidance === NO_DESTINATION) member.status = IDLE;
  else if (member.ending !== MOVING) member.status = member.ending;
  else if (guidance === WAITING) member.status = oldStatus === BLOCKED ? BLOCKED : MOVING;
  else if (guidance === UNGUIDED || member.stuckFor >= STUCK_TIME) {
    member.status = member.stuckFor >= STUCK_TIME ? BLOCKED : MOVING;
    // It keeps trying, since it would not learn of a change in any other way.
    member.isWalking = true;
  } else {
    const stopped = guidance === CUT_OFF ? BLOCKED : route!.isToPoint ? ARRIVED : QUEUED;
    const hole = stopped === QUEUED ? reach : 0;
    const groupRadius = Math.sqrt(PACKING * route!.group.squaredRadii + hole * hole) +
      member.radius;
    const isByWall = member.wallDistance !== NONE;
    const depth = isByWall ? member.wallDistance / WALL_DEPTH : member.remaining;
    const isGoodPlace = member.turn >= NO_PROGRESS_TURN &&
        depth <= groupRadius * (1 + TOLERANCE * heldUpFor) ||
      heldUpFor >= PATIENCE || hasStopped(oldStatus);
    if (member.isBehindStopped && isGoodPlace) return void (member.status = stopped);
    // An agent that only closes a gap in its group keeps its status, and so causes no new event.
    const isInGroup = oldStatus === stopped && (isByWall || depth <= 1.5 * groupRadius + 1);
    member.status = isInGroup && stopped !== QUEUED ? stopped : MOVING;
    member.isWalking = true;
  }
}

/** Counts an agent's timers up or down, now that it has come `progress` metres nearer to its aim. */
export function updateTimers(member: Member, progress: number, dt: number): void {
  if (!member.isWalking) return void (member.heldUpFor = member.stuckFor = 0);
  const isStuck = progress < MIN_PROGRESS * member.speed * dt && member.remaining > 0.5 &&
    (member.guidance === UNGUIDED || !member.isCrowded);
  member.stuckFor = count(member.stuckFor, isStuck ? dt : -dt, STUCK_TIME);
  const { vx, vz } = member;
  const speed = member.isWet ? member.speed / WET_FACTOR : member.speed;
  const isGoingAlongWall = member.wallDistance !== NONE && vx * vx + vz * vz > speed * speed / 4;
  const waited = isGoingAlongWall ? dt / WALL_PATIENCE : dt;
  member.heldUpFor = count(member.heldUpFor, member.isHeldUp ? waited : -dt, PATIENCE);
}

function count(seconds: number, change: number, limit: number): number {
  return Math.max(0, Math.min(limit + TIMER_SLACK, seconds + change));
}
