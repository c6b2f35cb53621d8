/**
 * Moves an agent's box among the blocks. It only ever takes a place that it has tested, so it cannot
 * end up inside one. It climbs by rising beside a step until it can move on to it.
 *
 * @module
 */
import type { Member } from "../member.ts";
import { escape, freeHeightAt } from "./escape.ts";
import { NOTHING, SKIN, type Terrain } from "./terrain.ts";

/** In metres and seconds. */
const GRAVITY = 25;
const MAX_FALL_SPEED = 50;
const MAX_SINK_SPEED = 3;
const CLIMB_SPEED = 7;
const FLOAT_SPEED = 2;
/** An agent that moves this much faster than it walks was knocked back, and does not stop at an edge. */
const KNOCKED_SPEED = 1;
/** The least part of its heading that must point at a step or a corner for it to tackle that. */
const MIN_INTENT = 0.05;

export class Walker {
  /** The height of what is under the agent, and of the step that it is climbing or `NOTHING`. */
  #ground = 0.5;
  #step = 0.5;
  #isKnocked = false;

  constructor(readonly terrain: Terrain, readonly dt: number) {}

  /** Applies an agent's velocity and push, and leaves in its velocity what the blocks allowed. */
  walk(member: Member): void {
    const { terrain, dt } = this;
    const { x, y, z, radius, height } = member;
    let moveX = member.vx * dt + member.pushX, moveZ = member.vz * dt + member.pushZ;
    let length = Math.abs(moveX) + Math.abs(moveZ);
    const toAim = Math.abs(member.aimX - x) + Math.abs(member.aimZ - z);
    if (member.mayDrop && toAim < 2 * Math.min(length, member.speed * dt, radius / 2)) {
      // A body that just fits a hole only falls from its very middle.
      moveX = member.aimX - x;
      moveZ = member.aimZ - z;
      length = toAim;
    }
    const toX = x + moveX, toZ = z + moveZ;
    // Most agents are on level, dry ground, which takes one test.
    if (
      member.vy === 0 && length <= radius && !member.isWet &&
      terrain.highestTop(toX, toZ, radius, y - SKIN, y + height) === y &&
      this.#mayEnter(member, toX, y, toZ)
    ) {
      member.x = toX;
      member.z = toZ;
      return;
    }

    if (terrain.highestTop(x, z, radius, y, y + height) !== NOTHING) return escape(member, terrain);
    this.#ground = terrain.groundBelow(x, y, z, radius);
    this.#step = NOTHING;
    const knockedSpeed = member.speed + KNOCKED_SPEED;
    this.#isKnocked = member.vx * member.vx + member.vz * member.vz > knockedSpeed * knockedSpeed;
    // Short parts, so that it cannot pass through a thin block.
    const parts = Math.max(1, Math.ceil(length / radius));
    for (let part = 0; part < parts; part++) {
      const isFreeX = this.#tryMove(member, member.x + moveX / parts, member.z);
      const isFreeZ = this.#tryMove(member, member.x, member.z + moveZ / parts);
      if (isFreeX && isFreeZ) continue;
      const stoppedX = isFreeX ? 0 : moveX / parts, stoppedZ = isFreeZ ? 0 : moveZ / parts;
      if (this.#overcome(member, stoppedX, stoppedZ)) break;
      if (!isFreeX) moveX = member.vx = 0;
      if (!isFreeZ) moveZ = member.vz = 0;
    }
    this.#moveVertically(member);
  }

  /** Gets round a corner or up a step that has stopped a move, if the agent meant to go that way. */
  #overcome(member: Member, moveX: number, moveZ: number): boolean {
    const intentX = member.headingX * Math.sign(moveX);
    const intentZ = member.headingZ * Math.sign(moveZ);
    const intent = Math.max(intentX, intentZ);
    if (!member.isWalking || intent < MIN_INTENT) return false;
    const { x, z } = member;
    const laneX = Math.max(member.laneMinX, Math.min(member.laneMaxX, x));
    const laneZ = Math.max(member.laneMinZ, Math.min(member.laneMaxZ, z));
    if (laneX !== x || laneZ !== z) {
      // It sticks out of its lane, so it moves back in, and gives up the speed that took it out.
      const drift = Math.abs(member.vx * this.dt) + Math.abs(member.vz * this.dt);
      const limit = Math.min(member.radius, intent * member.speed * this.dt + drift);
      if (member.vx * (laneX - x) < 0) member.vx = 0;
      if (member.vz * (laneZ - z) < 0) member.vz = 0;
      const toX = towards(x, laneX, limit), toZ = towards(z, laneZ, limit);
      this.#tryStep(member, toX, z);
      this.#tryStep(member, member.x, toZ);
      const isInLane = member.x === laneX && member.z === laneZ;
      if (!isInLane && (member.x !== x || member.z !== z)) return false;
    }
    if (intentX >= MIN_INTENT && this.#tryStep(member, member.x + moveX, member.z)) return true;
    if (intentZ >= MIN_INTENT && this.#tryStep(member, member.x, member.z + moveZ)) return true;
    // A body that just fits its cell has to go right up to the side of it.
    this.#tryMove(member, upToCellSide(member.x, moveX, member.radius), member.z);
    this.#tryMove(member, member.x, upToCellSide(member.z, moveZ, member.radius));
    return false;
  }

  #tryStep(member: Member, x: number, z: number): boolean {
    return this.#tryMove(member, x, z) || this.#tryClimb(member, x, z);
  }

  /** Starts to rise, if a place is on a step that the agent can climb. */
  #tryClimb(member: Member, x: number, z: number): boolean {
    const limit = this.#ground + member.climb;
    const step = freeHeightAt(member, this.terrain, x, z, limit);
    const isClimbable = step > member.y && step <= limit && this.#mayEnter(member, x, step, z) &&
      this.#hasHeadroom(member, step);
    if (isClimbable) this.#step = Math.max(this.#step, step);
    return isClimbable;
  }

  #tryMove(member: Member, x: number, z: number): boolean {
    if (x === member.x && z === member.z) return true;
    if (!this.#isFree(member, x, member.y, z)) return false;
    const ground = this.terrain.groundBelow(x, member.y, z, member.radius);
    if (!this.#mayEnter(member, x, ground, z)) return false;
    if (ground < this.#ground && !this.#isKnocked) {
      // Being jostled never takes it down further than it can climb back.
      const isPlanned = member.isWalking && member.mayDrop;
      const limit = isPlanned ? member.drop : Math.min(member.drop, member.climb);
      if (ground === 0 || this.#ground - ground > limit) return false;
    }
    member.x = x;
    member.z = z;
    this.#ground = ground;
    return true;
  }

  #isFree({ radius, height }: Member, x: number, y: number, z: number): boolean {
    return this.terrain.highestTop(x, z, radius, y, y + height) === NOTHING;
  }

  /** Whether a place is loaded, and is not a fluid that the agent keeps out of. */
  #mayEnter(member: Member, x: number, y: number, z: number): boolean {
    const isSameCell = Math.floor(x) === Math.floor(member.x) &&
      Math.floor(z) === Math.floor(member.z);
    if (!isSameCell && !this.terrain.isLoaded(x, z)) return false;
    return member.swims || member.isWet || !this.terrain.isWet(x, y, z);
  }

  #moveVertically(member: Member): void {
    const { terrain, dt } = this;
    const { x, y, z } = member;
    if (this.#step !== NOTHING) {
      return this.#rise(member, Math.min(this.#step, y + CLIMB_SPEED * dt));
    }
    if (terrain.isSubmerged(x, y, z)) {
      return this.#rise(member, Math.min(Math.floor(y) + 1, y + FLOAT_SPEED * dt));
    }
    member.vy = Math.max(
      member.vy - GRAVITY * dt,
      member.isWet ? -MAX_SINK_SPEED : -MAX_FALL_SPEED,
    );
    const toY = y + member.vy * dt;
    if (toY <= this.#ground) {
      member.y = this.#ground;
      member.vy = 0;
    } else if (toY <= y || this.#hasHeadroom(member, toY)) member.y = toY;
    else member.vy = 0;
  }

  /** Rising gives no momentum, so an agent does not hop at the top of a step. */
  #rise(member: Member, toY: number): void {
    if (this.#hasHeadroom(member, toY)) member.y = toY;
    member.vy = 0;
  }

  #hasHeadroom({ x, y, z, radius, height }: Member, toY: number): boolean {
    return this.terrain.highestTop(x, z, radius, y, toY + height) === NOTHING;
  }
}

function towards(from: number, to: number, limit: number): number {
  return Math.abs(to - from) <= limit ? to : from + Math.sign(to - from) * limit;
}

/** Where a move along one axis ends, if it stops when the box reaches the side of a cell. */
function upToCellSide(from: number, move: number, radius: number): number {
  const side = move > 0 ? Math.ceil(from + radius) - radius : Math.floor(from - radius) + radius;
  return towards(from, side, Math.abs(move));
}
