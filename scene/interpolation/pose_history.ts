/**
 * The **history** says how each `Transform` changed in the last fixed step. Of a position it keeps the
 * motion and not the start, so that a write between steps shows at once.
 *
 * @module
 */
import type { Row, World } from "@basalt/core";
import { Transform, type TransformFields } from "../transform/transform.ts";

type Field = keyof TransformFields;
export type PoseArrays = Record<Field, Float64Array>;

const MOVED: readonly Field[] = ["x", "y", "z"];
const KEPT: readonly Field[] = ["qx", "qy", "qz", "qw", "scaleX", "scaleY", "scaleZ"];
const FIELDS = [...MOVED, ...KEPT];

export function presentArrays(world: World): PoseArrays {
  return world.columns(Transform) as unknown as PoseArrays;
}

export class PoseHistory {
  static readonly transient = true;
  /** `x`, `y` and `z` hold the step's motion, and the rest what they were before it. */
  past: PoseArrays = arraysOf(0);
  /** False before the first step, during one, and after a restore. */
  isWhole = false;
  /** The rows that came or jumped since the step began, or since `past` was last read. */
  readonly jumps: Row[] = [];

  beginStep(now: PoseArrays): void {
    this.isWhole = false;
    this.jumps.length = 0;
    this.#fit(now);
    for (const field of FIELDS) this.past[field].set(now[field]);
  }

  endStep(now: PoseArrays): void {
    this.#fit(now);
    for (const field of MOVED) subtractFrom(now[field], this.past[field]);
    this.isWhole = true;
  }

  /** Call before reading `past`. */
  settle(now: PoseArrays): void {
    this.#fit(now);
    if (this.jumps.length === 0) return;
    for (const field of FIELDS) {
      const past = this.past[field], present = now[field], isMotion = MOVED.includes(field);
      for (const row of this.jumps) past[row] = isMotion ? 0 : present[row];
    }
    this.jumps.length = 0;
  }

  #fit({ x: { length } }: PoseArrays): void {
    if (length <= this.past.x.length) return;
    const larger = arraysOf(length);
    for (const field of FIELDS) larger[field].set(this.past[field]);
    this.past = larger;
  }
}

/** Staggered, since twenty arrays that start alike in their pages would fight for the same lines of the cache. */
function arraysOf(length: number): PoseArrays {
  const arrayFor = (index: number): Float64Array =>
    new Float64Array(new ArrayBuffer(8 * length + 4096), 320 * (index + 1), length);
  return Object.fromEntries(FIELDS.map((field, index) => [field, arrayFor(index)])) as PoseArrays;
}

function subtractFrom(end: Float64Array, start: Float64Array): void {
  for (let row = 0; row < end.length; row++) start[row] = end[row] - start[row];
}
