/**
 * Of two agents that are close, one is the **leader**, and the other gives way: it closes the gap no
 * faster than the leader opens it. The leader is the one with less of its path left. So the front of a
 * crowd is never held up by those behind it, no pressure builds up, and a door cannot jam.
 *
 * @module
 */
import { hasStopped, MOVING } from "../crowd_agent.ts";
import type { Member } from "../member.ts";
import { WET_FACTOR } from "../search/search.ts";
import { NONE } from "../search/tile.ts";
import { noteBeside } from "./corners.ts";
import { closeSectors } from "./detours.ts";
import {
  GAP,
  LEAVING,
  MAX_PRESSING,
  type Neighbours,
  NORMAL_X,
  NORMAL_Z,
  NOTICE_GAP,
  PAIR_STRIDE,
  RETREAT,
} from "./neighbours.ts";

/** The seconds in which an agent makes up most of the difference to the velocity that it wants. */
const RESPONSE_TIME = 0.12;
const BRAKING_TIME = 0.03;
/** The speed to which it slows as it nears its point, in metres per second. */
const MIN_APPROACH_SPEED = 0.1;
/** An agent closes a gap no faster than it would in this many seconds. */
const CLOSING_TIME = 0.12;
/** The seconds in which most of an overlap is undone, and the part of that which moves the leader. */
const SEPARATION_TIME = 0.05;
const LEADER_SHARE = 0.2;
/** An overlap of this much is left alone, so that a packed crowd comes to rest. */
const ALLOWED_OVERLAP = 0.02;
/** The fastest that overlaps move an agent, in metres per second. */
const MAX_PUSH_SPEED = 4;
/** The gap within which an agent has caught up with one that has stopped, and that at which it has lost it. */
const TOUCH_GAP = 0.15;
const RELEASE_GAP = 0.3;
/** Giving way to one leader can run into another, so the pairs are visited this many times. */
const PASSES = 2;
/** The part of its speed at which a leader presses into a follower. */
const PRESSING_SPEED = 0.12;
/** An agent tries to pass one that goes its way at less than this part of its own speed. */
const PASSING_SPEED = 0.7;
/** Agents whose reaches differ by more stop in separate rings, so one ring lets the other through. */
const SIMILAR_REACH = 1.5;
/** A slower agent has stopped, in metres per second. */
const REST_SPEED = 0.01;

/** Finds what is in each agent's way, among the agents that go to the same place. */
export function findQueues(members: readonly Member[], neighbours: Neighbours): void {
  const { pairs, contacts, pairCount } = neighbours;
  for (let pair = 0; pair < pairCount; pair++) {
    const one = members[pairs[2 * pair]];
    const other = members[pairs[2 * pair + 1]];
    one.isCrowded = other.isCrowded = true;
    if (!areTogether(one, other)) continue;
    const isOneAhead = one.ending !== other.ending
      ? hasStopped(one.ending)
      : leadOver(one, other) > 0;
    const ahead = isOneAhead ? one : other;
    const behind = isOneAhead ? other : one;
    const at = pair * PAIR_STRIDE;
    const gap = contacts[at + GAP];
    noteBeside(one, contacts[at + NORMAL_X], contacts[at + NORMAL_Z], gap);
    noteBeside(other, -contacts[at + NORMAL_X], -contacts[at + NORMAL_Z], gap);
    if (hasStopped(ahead.oldStatus)) {
      behind.isAtGroup = behind.isHeldUp = true;
      if (gap <= (hasStopped(behind.oldStatus) ? RELEASE_GAP : TOUCH_GAP)) {
        behind.isBehindStopped = true;
      }
    } else {
      const pace = ahead.oldVx * behind.headingX + ahead.oldVz * behind.headingZ;
      if (pace >= PASSING_SPEED * behind.speed) continue;
      if (ahead.heldUpFor > behind.heldUpFor) behind.isHeldUp = true;
    }
    const sign = isOneAhead ? -1 : 1;
    closeSectors(behind, sign * contacts[at + NORMAL_X], sign * contacts[at + NORMAL_Z], gap);
  }
}

/** Sets an agent's velocity to what it would be with no others about. */
export function accelerate(member: Member, dt: number): void {
  let speed = member.isWalking ? member.speed : 0;
  if (member.isWet) speed /= WET_FACTOR;
  if (member.isWalking && member.route!.isToPoint) {
    const x = member.destinationX - member.x, z = member.destinationZ - member.z;
    const distance = Math.max(member.remaining, Math.sqrt(x * x + z * z));
    speed = Math.min(speed, distance / Math.max(dt, 2 * RESPONSE_TIME) + MIN_APPROACH_SPEED);
  }
  const rate = Math.min(1, dt / RESPONSE_TIME);
  member.vx = member.oldVx + (member.directionX * speed - member.oldVx) * rate;
  member.vz = member.oldVz + (member.directionZ * speed - member.oldVz) * rate;
  if (hasStopped(member.ending)) {
    // It brakes harder than a knock wears off, so that it does not run past the end of its path.
    const onwards = member.vx * member.headingX + member.vz * member.headingZ;
    const braking = Math.max(0, Math.min(member.speed, onwards)) * Math.min(1, dt / BRAKING_TIME);
    member.vx -= member.headingX * braking;
    member.vz -= member.headingZ * braking;
  }
  if (speed === 0 && Math.abs(member.vx) + Math.abs(member.vz) < REST_SPEED) {
    member.vx = member.vz = 0;
  }
}

/** Changes the velocities so that agents give way, and sets the pushes that undo overlaps. */
export function avoid(
  members: readonly Member[],
  count: number,
  neighbours: Neighbours,
  dt: number,
): void {
  separate(members, neighbours, dt);
  const { velocities } = neighbours;
  for (let index = 0; index < count; index++) {
    velocities[2 * index] = members[index].vx;
    velocities[2 * index + 1] = members[index].vz;
  }
  for (let pass = 0; pass < PASSES; pass++) giveWay(neighbours, dt);
  for (let index = 0; index < count; index++) {
    members[index].vx = velocities[2 * index];
    members[index].vz = velocities[2 * index + 1];
  }
}

/** Also puts the follower first in each pair, and notes all that `giveWay` needs to know of the two. */
function separate(members: readonly Member[], neighbours: Neighbours, dt: number): void {
  const { pairs, contacts, pairCount } = neighbours;
  const separation = Math.min(0.5, dt / SEPARATION_TIME);
  const turnRate = Math.min(1, dt / RESPONSE_TIME);
  for (let pair = 0; pair < pairCount; pair++) {
    const at = pair * PAIR_STRIDE;
    const first = pairs[2 * pair];
    if (leads(members[first], members[pairs[2 * pair + 1]])) {
      pairs[2 * pair] = pairs[2 * pair + 1];
      pairs[2 * pair + 1] = first;
      contacts[at + NORMAL_X] *= -1;
      contacts[at + NORMAL_Z] *= -1;
    }
    const follower = members[pairs[2 * pair]];
    const leader = members[pairs[2 * pair + 1]];
    const normalX = contacts[at + NORMAL_X], normalZ = contacts[at + NORMAL_Z];
    const gap = contacts[at + GAP];
    const isTogether = areTogether(follower, leader);
    const leaving = leader.oldVx * normalX + leader.oldVz * normalZ;
    // It backs away only from a leader that is going somewhere else.
    contacts[at + LEAVING] = leader.isWalking && !isTogether ? leaving : Math.max(0, leaving);
    contacts[at + RETREAT] = Math.max(0, -follower.oldVx * normalX - follower.oldVz * normalZ);
    contacts[at + MAX_PRESSING] = PRESSING_SPEED * leader.speed;
    if (!isTogether) {
      const weight = turnRate * Math.min(1, 2 * (1 - gap / NOTICE_GAP));
      stepAside(follower, leader, normalX, normalZ, weight);
    }
    if (gap >= -ALLOWED_OVERLAP) continue;
    const push = (-gap - ALLOWED_OVERLAP / 2) * separation;
    const share = leader.isWalking || follower.isWalking ? LEADER_SHARE : 0.5;
    follower.pushX -= normalX * push * (1 - share);
    follower.pushZ -= normalZ * push * (1 - share);
    leader.pushX += normalX * push * share;
    leader.pushZ += normalZ * push * share;
  }
}

function giveWay(neighbours: Neighbours, dt: number): void {
  const { pairs, contacts, pairCount, velocities } = neighbours;
  const closingRate = 1 / Math.max(dt, CLOSING_TIME);
  for (let pair = 0; pair < pairCount; pair++) {
    const at = pair * PAIR_STRIDE;
    const follower = 2 * pairs[2 * pair];
    const leader = 2 * pairs[2 * pair + 1];
    const normalX = contacts[at + NORMAL_X], normalZ = contacts[at + NORMAL_Z];
    const closing = Math.max(0, contacts[at + GAP]) * closingRate;
    const excess = velocities[follower] * normalX + velocities[follower + 1] * normalZ - closing -
      contacts[at + LEAVING];
    if (excess > 0) {
      velocities[follower] -= excess * normalX;
      velocities[follower + 1] -= excess * normalZ;
    }
    // A leader that walks into a follower slows down, so that the follower has time to make room.
    const pressing = -velocities[leader] * normalX - velocities[leader + 1] * normalZ - closing -
      contacts[at + RETREAT] - contacts[at + MAX_PRESSING];
    if (pressing <= 0) continue;
    velocities[leader] += pressing * normalX;
    velocities[leader + 1] += pressing * normalZ;
  }
}

/** Keeps an agent from going faster than it can walk, or than it was knocked, and limits its push. */
export function limitMotion(member: Member, dt: number): void {
  const squared = member.vx * member.vx + member.vz * member.vz;
  const limit = Math.max(
    member.speed * member.speed,
    member.oldVx * member.oldVx + member.oldVz * member.oldVz,
  );
  if (squared > limit) {
    const scale = Math.sqrt(limit / squared);
    member.vx *= scale;
    member.vz *= scale;
  }
  const push = member.pushX * member.pushX + member.pushZ * member.pushZ;
  const pushLimit = MAX_PUSH_SPEED * dt;
  if (push > pushLimit * pushLimit) {
    const scale = pushLimit / Math.sqrt(push);
    member.pushX *= scale;
    member.pushZ *= scale;
  }
}

/** Whether two agents go to the same place. One that is cut off from its destination does not. */
function areTogether(one: Member, other: Member): boolean {
  return one.group === other.group && one.guidance === other.guidance &&
    Math.abs(one.reach - other.reach) <= SIMILAR_REACH;
}

/** An agent that stands about gives way to one that is going somewhere else. */
function leads(one: Member, other: Member): boolean {
  if (!areTogether(one, other)) {
    if (one.isWalking !== other.isWalking) return one.isWalking;
    if ((one.status === MOVING) !== (other.status === MOVING)) return one.status === MOVING;
  }
  const lead = leadOver(one, other);
  return lead !== 0 ? lead > 0 : one.row < other.row;
}

/** Positive if an agent has less far to go. One that heads for a wall has no path to measure that by. */
function leadOver(one: Member, other: Member): number {
  return one.wallDistance === NONE && other.wallDistance === NONE
    ? other.remaining - one.remaining
    : squaredDistanceLeft(other) - squaredDistanceLeft(one);
}

function squaredDistanceLeft({ x, z, destinationX, destinationZ }: Member): number {
  return (destinationX - x) * (destinationX - x) + (destinationZ - z) * (destinationZ - z);
}

/** Turns some of the speed at which a follower would meet its leader into speed past it. */
function stepAside(
  follower: Member,
  leader: Member,
  normalX: number,
  normalZ: number,
  weight: number,
): void {
  const speed = follower.isWalking ? follower.speed : 0;
  const meetingX = follower.headingX * speed - leader.oldVx;
  const meetingZ = follower.headingZ * speed - leader.oldVz;
  const closing = meetingX * normalX + meetingZ * normalZ;
  if (closing <= 0) return;
  const side = meetingZ * normalX - meetingX * normalZ >= 0 ? 1 : -1;
  follower.vx -= side * normalZ * closing * weight;
  follower.vz += side * normalX * closing * weight;
}
