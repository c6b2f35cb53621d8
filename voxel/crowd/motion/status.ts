import { ARRIVED, BLOCKED, hasStopped, IDLE, MOVING, QUEUED } from "../crowd_agent.ts";
import { CUT_OFF, type Member, NO_DESTINATION, UNGUIDED, WAITING } from "../member.ts";
import { NOTHING, type Terrain } from "./terrain.ts";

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
/** How far from an agent a block can be its obstacle. */
const OBSTACLE_REACH = 0.55;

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
    const isGoodPlace = member.turn >= NO_PROGRESS_TURN &&
        member.remaining <= groupRadius * (1 + TOLERANCE * heldUpFor) ||
      heldUpFor >= PATIENCE || hasStopped(oldStatus);
    if (member.isBehindStopped && isGoodPlace) return void (member.status = stopped);
    // An agent that only closes a gap in its group keeps its status, and so causes no new event.
    const isInGroup = oldStatus === stopped && member.remaining <= 1.5 * groupRadius + 1;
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
  member.heldUpFor = count(member.heldUpFor, member.isHeldUp ? dt : -dt, PATIENCE);
}

function count(seconds: number, change: number, limit: number): number {
  return Math.max(0, Math.min(limit + TIMER_SLACK, seconds + change));
}

/** Looks for a block between an agent and its destination. It is then the terrain's last hit. */
export function findObstacle(member: Member, terrain: Terrain): boolean {
  const { x, y, z, radius, height } = member;
  const awayX = member.destinationX - x, awayZ = member.destinationZ - z;
  const awayY = member.destinationY - y;
  const alongX = Math.abs(awayX), alongZ = Math.abs(awayZ);
  if (Math.abs(awayY) > 1 && Math.max(alongX, alongZ) < radius + 1) {
    const bottom = awayY < 0 ? y - OBSTACLE_REACH : y + height;
    if (isTouching(terrain, x, z, radius, bottom, bottom + OBSTACLE_REACH)) return true;
  }
  for (let attempt = 0; attempt < 2; attempt++) {
    const isAlongX = alongX >= alongZ === (attempt === 0);
    if ((isAlongX ? alongX : alongZ) <= radius) continue;
    const aheadX = isAlongX ? x + Math.sign(awayX) * OBSTACLE_REACH : x;
    const aheadZ = isAlongX ? z : z + Math.sign(awayZ) * OBSTACLE_REACH;
    // The block straight ahead comes before one that only a shoulder would touch.
    const frontX = isAlongX ? aheadX + Math.sign(awayX) * radius : x;
    const frontZ = isAlongX ? z : aheadZ + Math.sign(awayZ) * radius;
    if (terrain.highestTop(frontX, frontZ, 1e-6, y, y + height) !== NOTHING) return true;
    if (terrain.highestTop(aheadX, aheadZ, radius, y, y + height) !== NOTHING) return true;
  }
  return false;
}

function isTouching(
  terrain: Terrain,
  x: number,
  z: number,
  radius: number,
  bottom: number,
  top: number,
): boolean {
  return terrain.highestTop(x, z, 1e-6, bottom, top) !== NOTHING ||
    terrain.highestTop(x, z, radius, bottom, top) !== NOTHING;
}
