/**
 * A **pool** holds the particles of one effect in one game, with a column for each value. They are in
 * no order: the last particle takes the place of one that ends.
 *
 * @module
 */

import type { EffectSettings } from "./effect.ts";

const FIRST_CAPACITY = 64;

/** Below this, drag over one frame is too small to divide by. */
const LEAST_DAMPING = 1e-6;

/** A point that particles are measured from, and which moves with an entity. */
export type Anchor = Readonly<Record<"x" | "y" | "z", number>>;

export class Pool {
  count = 0;
  /** The particles before this index were there when the frame began. The rest do not age in it. */
  olderCount = 0;
  // In the world, or with `follow` measured from the entity. 32 bits would jitter far from the origin.
  x = new Float64Array(0);
  y = new Float64Array(0);
  z = new Float64Array(0);
  velocityX = new Float32Array(0);
  velocityY = new Float32Array(0);
  velocityZ = new Float32Array(0);
  /** The fraction of its life that has passed, which is below 1. */
  progress = new Float32Array(0);
  /** One over its life. */
  progressRate = new Float32Array(0);
  /** What the effect's size is multiplied by. */
  size = new Float32Array(0);
  /** The 0xRRGGBB that the effect's colour is multiplied by. */
  tint = new Int32Array(0);
  /** In turns: the angle at the start, and how much is added over the whole life. */
  angle = new Float32Array(0);
  angleChange = new Float32Array(0);
  /** What a mesh turns around, as three numbers for each particle. */
  axis = new Float32Array(0);
  /** With `follow`, where each particle's entity is. */
  readonly anchors: Anchor[] = [];

  constructor(readonly effect: EffectSettings) {}

  get capacity(): number {
    return this.x.length;
  }

  /** Makes room for `extra` more particles. */
  reserve(extra: number): void {
    let capacity = this.capacity || FIRST_CAPACITY;
    while (capacity < this.count + extra) capacity *= 2;
    if (capacity === this.capacity) return;
    this.x = copyInto(new Float64Array(capacity), this.x);
    this.y = copyInto(new Float64Array(capacity), this.y);
    this.z = copyInto(new Float64Array(capacity), this.z);
    this.velocityX = copyInto(new Float32Array(capacity), this.velocityX);
    this.velocityY = copyInto(new Float32Array(capacity), this.velocityY);
    this.velocityZ = copyInto(new Float32Array(capacity), this.velocityZ);
    this.progress = copyInto(new Float32Array(capacity), this.progress);
    this.progressRate = copyInto(new Float32Array(capacity), this.progressRate);
    this.size = copyInto(new Float32Array(capacity), this.size);
    this.tint = copyInto(new Int32Array(capacity), this.tint);
    this.angle = copyInto(new Float32Array(capacity), this.angle);
    this.angleChange = copyInto(new Float32Array(capacity), this.angleChange);
    if (this.effect.mesh) this.axis = copyInto(new Float32Array(3 * capacity), this.axis);
  }

  /** Ages and moves the older particles, and removes those that end. */
  advance(dt: number): void {
    const { x, y, z, velocityX, velocityY, velocityZ, progress, progressRate } = this;
    motion.seconds = dt;
    motion.solve(this.effect);
    const { keptSpeed, travel, fall, gainedSpeed } = motion;
    // Backwards, so that the particle which fills a gap needs no visit.
    for (let index = this.olderCount - 1; index >= 0; index--) {
      const reached = Math.fround(progress[index] + progressRate[index] * dt);
      if (reached >= 1) {
        this.#remove(index);
        continue;
      }
      progress[index] = reached;
      x[index] += velocityX[index] * travel;
      y[index] += velocityY[index] * travel + fall;
      z[index] += velocityZ[index] * travel;
      velocityX[index] *= keptSpeed;
      velocityY[index] = velocityY[index] * keptSpeed + gainedSpeed;
      velocityZ[index] *= keptSpeed;
    }
    this.olderCount = 0;
    if (this.effect.follow) this.anchors.length = this.count;
  }

  clear(): void {
    this.count = this.olderCount = this.anchors.length = 0;
  }

  #remove(index: number): void {
    const last = --this.count;
    this.x[index] = this.x[last];
    this.y[index] = this.y[last];
    this.z[index] = this.z[last];
    this.velocityX[index] = this.velocityX[last];
    this.velocityY[index] = this.velocityY[last];
    this.velocityZ[index] = this.velocityZ[last];
    this.progress[index] = this.progress[last];
    this.progressRate[index] = this.progressRate[last];
    this.size[index] = this.size[last];
    this.tint[index] = this.tint[last];
    this.angle[index] = this.angle[last];
    this.angleChange[index] = this.angleChange[last];
    if (this.effect.mesh) this.axis.copyWithin(3 * index, 3 * last, 3 * last + 3);
    if (this.effect.follow) this.anchors[index] = this.anchors[last];
  }
}

/** The exact result of drag and gravity over some time, so that a path is the same at any frame rate. */
class Motion {
  /** The input. It is a field, because V8 may allocate for a fraction that is an argument. */
  seconds = 0.5;
  /** What the velocity is multiplied by. */
  keptSpeed = 0.5;
  /** The distance covered for each m/s of the velocity at the start. */
  travel = 0.5;
  /** What gravity adds to y, and to the velocity along y. */
  fall = 0.5;
  gainedSpeed = 0.5;

  solve({ drag, acceleration }: EffectSettings): void {
    const { seconds } = this;
    if (drag * seconds < LEAST_DAMPING) {
      this.keptSpeed = 1;
      this.travel = seconds;
      this.fall = acceleration * seconds * seconds / 2;
    } else {
      const lostSpeed = -Math.expm1(-drag * seconds);
      this.keptSpeed = 1 - lostSpeed;
      this.travel = lostSpeed / drag;
      this.fall = acceleration * (seconds - this.travel) / drag;
    }
    this.gainedSpeed = acceleration * this.travel;
  }
}

/** Scratch space, which holds nothing from one use to the next. */
export const motion: Motion = new Motion();

function copyInto<T extends Float64Array | Float32Array | Int32Array>(larger: T, old: T): T {
  larger.set(old);
  return larger;
}
