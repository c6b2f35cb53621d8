/**
 * The rules by which characters on paths pass each other.
 *
 * A character becomes a **follower** when another obstructs it, and gets the next **rank**. A follower
 * that walks into one of a later rank asks it to give way. That one **retreats** to the nearest place
 * off its **leader**'s route, waits, and then rejoins its own path. While it retreats it has its
 * leader's rank, so a whole queue backs out of a corridor. In a queue that goes one way, the best rank
 * moves to the front instead. A character that does not give way is walked round.
 *
 * @module
 */
import type { Entity } from "@basalt/core";
import type { PathPoint } from "@basalt/voxel";
import { type Follower, newTraffic } from "../character/traffic.ts";
import type { Vector } from "../math/isometry.ts";
import type { Space } from "../space/space.ts";
import { canSearch, footingOf, planRejoin, planRetreat, walkTo } from "./detours.ts";
import { plain } from "../character/vectors.ts";
import { distanceToSegment, levelDistance, samplesOf } from "./polyline.ts";
import { Walker } from "./walker.ts";

/** A character slides past one that it meets at a wider angle than this cosine gives. */
const HEAD_ON = 0.9;
/** Progress is this share of what it would walk in the time, on open ground. */
const PROGRESS_TIME = 0.1;
const PROGRESS_SHARE = 0.5;
/** How far from its line a character may be, and be sure to reach the line's end. */
const MAX_DRIFT = 0.15;
const TRAIL_SPACING = 0.4;
const ROUTE_POINTS = 16;
/** How much of a leader's route is searched for the place where it passes, in metres. */
const PASSING_RANGE = 8;
/** How near oncoming characters keep a follower waiting, and how near two goals are the same. */
const ONCOMING_RANGE = 3;
const SAME_GOAL = 0.5;

// In seconds.
/** How long it is stuck before it looks for another way. */
const PATIENCE = 0.2;
/** How long it is stuck before it takes the last rank, which ends any cycle of waiting. */
const DEMOTION_TIME = 3;
const RETRY_TIME = 0.5;
const MIN_WAIT = 0.2;
const MAX_WAIT = 5;
/** How long after its last obstruction it is still a follower. */
const MEMORY = 1.5;

/**
 * Takes part in the traffic for one step, and may change the start of `path`. It gives the points to
 * walk instead of the path, while the character gives way. `hasAdvanced` is whether it has just
 * reached a point of the path.
 */
export function giveWay(
  space: Space,
  entity: Entity,
  path: PathPoint[],
  speed: number,
  hasAdvanced: boolean,
): Vector[] | undefined {
  const walker = Walker.of(space, entity);
  if (!walker) return undefined;
  const blockers = walker.blockers();
  const asker = takeRequest(walker);
  if (!walker.follower) {
    if (!(path.length === 0 ? asker : isObstructed(walker, blockers, path))) return undefined;
    addFollower(walker);
  }
  const follower = walker.follower!;
  if (hasAdvanced) follower.anchor = plain(walker.at);
  keepTime(walker, follower, speed, blockers.length > 0);

  if (asker) answer(walker, follower, asker, path);
  if (follower.leaders.length > 0) continueRetreat(walker, follower, path);
  else if (path.length > 0) continuePath(walker, follower, blockers, path);
  for (const blocker of blockers) askToGiveWay(walker, follower, blocker);

  const isGivingWay = follower.leaders.length > 0;
  follower.route = (isGivingWay ? follower.retreat : path).slice(0, ROUTE_POINTS).map(plain);
  if (!isGivingWay && (path.length === 0 || follower.clearTime > MEMORY)) {
    space.traffic!.followers.delete(entity);
  }
  // If it walks straight at the other, it does not slide aside and over the edge.
  const [next] = follower.route;
  const beside = next &&
    blockers.find((other) => footingOf(walker).slidesToFall(walker.at, next, other.at));
  if (beside) return [{ ...plain(beside.at), y: walker.at.y }];
  return isGivingWay ? follower.retreat : undefined;
}

/** Whether walking straight on could fail. It does not if the character only brushes another. */
function isObstructed(walker: Walker, blockers: readonly Walker[], path: PathPoint[]): boolean {
  if (blockers.length === 0) return false;
  const { at, body, character } = walker;
  // One that has walked up to a character at its goal, as in a chase, has nowhere better to be.
  const isAtGoal = (other: Walker): boolean => other.isOn(path[path.length - 1], body, 0);
  if (blockers.some((other) => isAtGoal(other) && !other.follower)) return false;
  if (character.bumps.length > 1 || walker.headingTo(blockers[0].at) > HEAD_ON) return true;
  const footing = footingOf(walker);
  return footing.slidesToFall(at, path[0], blockers[0].at) || !footing.canWalk(at, path[0]);
}

function addFollower({ space, entity, at }: Walker): void {
  const traffic = space.traffic ??= newTraffic();
  traffic.followers.set(entity, {
    rank: traffic.nextRank++,
    anchor: plain(at),
    route: [],
    leaders: [],
    retreat: [],
    trail: [],
    waitTime: 0,
    progressMark: plain(at),
    stuckTime: 0,
    clearTime: 0,
    retryTime: 0,
    isStalled: false,
    idleTime: 0,
  });
}

function keepTime(walker: Walker, follower: Follower, speed: number, isTouching: boolean): void {
  const { at, space: { world } } = walker;
  const dt = world.clock.fixedDelta;
  follower.idleTime = 0;
  follower.retryTime = Math.max(0, follower.retryTime - dt);
  const isClear = !isTouching && follower.leaders.length === 0 && follower.stuckTime < PATIENCE;
  follower.clearTime = isClear ? follower.clearTime + dt : 0;
  follower.stuckTime += dt;
  if (levelDistance(at, follower.progressMark) < PROGRESS_SHARE * PROGRESS_TIME * speed) return;
  follower.progressMark = plain(at);
  follower.stuckTime = 0;
  follower.isStalled = false;
}

function takeRequest({ space, entity }: Walker): Walker | undefined {
  const asker = space.traffic?.requests.get(entity);
  if (asker === undefined) return undefined;
  space.traffic!.requests.delete(entity);
  const walker = Walker.of(space, asker);
  return walker?.follower && walker.character.bumps.includes(entity) ? walker : undefined;
}

/** Of several that ask one character, the best rank is heard. */
function askToGiveWay(walker: Walker, follower: Follower, blocker: Walker): void {
  if (blocker.follower) {
    if (!goesBefore(walker, blocker)) return;
  } else {
    // One whose path has ended is asked only if there is no way round it, and it keeps a shared goal.
    const goal = follower.route.at(-1);
    if (!follower.isStalled || !goal || blocker.isOn(goal, walker.body, 0)) return;
  }
  const { requests, followers } = walker.space.traffic!;
  const earlier = requests.get(blocker.entity);
  const rival = earlier !== undefined && followers.has(earlier) && Walker.of(walker.space, earlier);
  if (rival && rival.rank < walker.rank && rival.character.bumps.includes(blocker.entity)) return;
  requests.set(blocker.entity, walker.entity);
}

function goesBefore(one: Walker, other: Walker): boolean {
  const own = one.follower!;
  const others = other.follower!;
  if (own.leaders.includes(other.entity)) return false;
  if (own.isStalled) return false;
  if (others.isStalled) return own.leaders.length > 0 || !haveSameGoal(own, others);
  return one.rank <= other.rank;
}

function haveSameGoal({ route: one }: Follower, { route: other }: Follower): boolean {
  return one.length > 0 && other.length > 0 &&
    levelDistance(one[one.length - 1], other[other.length - 1]) < SAME_GOAL;
}

function answer(walker: Walker, follower: Follower, asker: Walker, path: PathPoint[]): void {
  const asking = asker.follower!;
  const hasArrived = path.length === 0 && follower.leaders.length === 0;
  if (!hasArrived && !goesBefore(asker, walker)) return;
  const isQueue = asking.leaders.length === 0 && follower.leaders.length === 0 && !hasArrived &&
    !follower.isStalled && walker.headingTo(asker.at) <= 0;
  if (isQueue) return swapRanks(follower, asking);
  const isOnItsWay = follower.leaders.includes(asker.entity) && follower.retreat.length > 0;
  if (isOnItsWay || follower.retryTime > 0 && !follower.isStalled) return;
  if (retreatFrom(walker, follower, [...asking.leaders, asker.entity])) asking.isStalled = false;
}

/** If it has nowhere to go, as in a dead end, it goes first instead. */
function retreatFrom(walker: Walker, follower: Follower, leaders: Entity[]): boolean {
  if (!canSearch(walker)) return false;
  const { space } = walker;
  const retreat = planRetreat(walker, leaders.flatMap((leader) => Walker.of(space, leader) ?? []));
  follower.stuckTime = 0;
  follower.isStalled = false;
  if (retreat) {
    follower.leaders = leaders;
    follower.retreat = retreat;
    follower.waitTime = 0;
    return true;
  }
  follower.retryTime = RETRY_TIME;
  const first = space.traffic!.followers.get(leaders[0]);
  if (first && first.rank < follower.rank) swapRanks(follower, first);
  if (follower.leaders.length > 0) {
    follower.retreat = [];
    follower.waitTime = MAX_WAIT;
  }
  return false;
}

function swapRanks(one: Follower, other: Follower): void {
  [one.rank, other.rank] = [other.rank, one.rank];
}

function continueRetreat(walker: Walker, follower: Follower, path: PathPoint[]): void {
  const { space } = walker;
  const leaders = follower.leaders.flatMap((leader) => Walker.of(space, leader) ?? []);
  for (const leader of leaders) if (leader.follower) leader.follower.clearTime = 0;
  extendTrail(walker, follower);
  const isNeeded = leaders.some((leader) => isApproaching(leader, walker.at));
  if (follower.retreat.length > 0) {
    if (follower.stuckTime < RETRY_TIME) return;
    if (isNeeded) return void retreatFrom(walker, follower, follower.leaders);
  } else {
    follower.waitTime += space.world.clock.fixedDelta;
    if (follower.waitTime < MIN_WAIT) return;
    if (follower.waitTime < MAX_WAIT && (isNeeded || hasOncoming(walker, follower, path))) return;
  }
  if (!canSearch(walker)) return;
  follower.leaders = [];
  follower.retreat = [];
  follower.stuckTime = 0;
  if (path.length === 0) path.push(walkTo(follower.anchor));
  if (!planRejoin(walker, path)) {
    path.unshift(...[follower.anchor, ...follower.trail].reverse().map(walkTo));
    follower.anchor = plain(walker.at);
  }
  follower.trail = [];
}

/** It cuts out any loop, so that a trail is no longer than the way back. */
function extendTrail(walker: Walker, { trail }: Follower): void {
  const { at, body } = walker;
  const near = trail.findIndex((place) =>
    levelDistance(place, at) < TRAIL_SPACING && Math.abs(place.y - at.y) < 1.5
  );
  if (near >= 0) {
    trail.length = near + 1;
    return;
  }
  const floor = footingOf(walker).floorAt(at.x, at.y, at.z, body.radius);
  trail.push({ x: at.x, y: Number.isNaN(floor) ? at.y : floor, z: at.z });
}

/** Whether a character has yet to come as near to a place as it will. */
function isApproaching(walker: Walker, place: Vector): boolean {
  if (walker.follower?.isStalled) return false;
  const distance = levelDistance(walker.at, place);
  return samplesOf(walker.route, 0.25, PASSING_RANGE)
    .some((sample) => levelDistance(sample, place) < distance);
}

/** Those behind a leader pass in the same turn, which saves a corridor from being emptied for each. */
function hasOncoming(walker: Walker, { anchor }: Follower, path: readonly PathPoint[]): boolean {
  return path.length > 0 &&
    walker.neighbours(ONCOMING_RANGE).some((other) =>
      !other.follower?.leaders.length && other.character.bumps.length === 0 &&
      other.headingTo(walker.at) > 0 && other.headingAlong(anchor, path[0]) < -0.5
    );
}

function continuePath(
  walker: Walker,
  follower: Follower,
  blockers: readonly Walker[],
  path: PathPoint[],
): void {
  const { space, at } = walker;
  const isStuck = follower.stuckTime >= PATIENCE;
  if (follower.stuckTime > DEMOTION_TIME && !follower.isStalled) {
    follower.rank = space.traffic!.nextRank++;
    follower.stuckTime = 0;
  }
  if (follower.retryTime > 0 || !canSearch(walker)) return;
  // Only one that is nearer to their goal counts, or two could keep each other stalled for ever.
  const goal = path[path.length - 1];
  const unmoving = blockers.filter(({ follower: other, at: otherAt }) =>
    !other || other.isStalled && haveSameGoal(follower, other) &&
      levelDistance(otherAt, goal) < levelDistance(at, goal)
  );
  if (unmoving.length === 0) follower.isStalled = false;
  const hasDrifted = blockers.length === 0 &&
    distanceToSegment(at, follower.anchor, path[0]) > MAX_DRIFT;
  if (hasDrifted && footingOf(walker).canWalk(at, path[0])) follower.anchor = plain(at);
  else if (hasDrifted || isStuck && (unmoving.length > 0 || blockers.length === 0)) {
    const isPassable = unmoving.every((other) => !other.follower) && planRejoin(walker, path);
    follower.isStalled = !isPassable && unmoving.length > 0;
    follower.retryTime = isPassable ? PATIENCE : RETRY_TIME;
    if (!follower.isStalled) return;
    // One that walks this way and follows no path, such as a player, is not going to turn back.
    const pusher = unmoving.find((other) =>
      !other.follower && other.headingTo(at) > 0.5 && !other.isOn(goal, walker.body, 0)
    );
    if (pusher) retreatFrom(walker, follower, [pusher.entity]);
  }
}
