/**
 * The **history** says how each `Transform` changed in the last fixed step. Of a position it keeps the
 * motion and not the start, so that a write between steps shows at once.
 *
 * @module
 */
import type { Row, World } from "@basalt/core";
import { ColumnBaseline, kernelsOf, type MotionLink, motionLinkOf } from "@basalt/core/support";
import { Transform, type TransformFields } from "../transform/transform.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";

type Field = keyof TransformFields;
export type PoseArrays = Record<Field, Float64Array>;

/** What a drawn pose is worked out from. */
export interface Blend {
  readonly now: PoseArrays;
  readonly past: PoseArrays;
  /** The part of the last step that wall time has yet to reach. */
  readonly lag: number;
}

interface HistoryKernels {
  keepPoses(now: number, past: number, start: number, end: number): void;
  measureMotion(now: number, past: number, start: number, end: number): void;
}

const MOVED: readonly Field[] = ["x", "y", "z"];
const KEPT: readonly Field[] = ["qx", "qy", "qz", "qw", "scaleX", "scaleY", "scaleZ"];
const FIELDS = [...MOVED, ...KEPT];

/** Copying across a gap of fewer rows than this is quicker than starting again after it. */
const SHORT_GAP = 256;

export function currentArrays(world: World): PoseArrays {
  return world.columns(Transform) as unknown as PoseArrays;
}

export class PoseHistory {
  static readonly transient = true;
  /** False before the first step, during one, and after a restore. */
  isComplete = false;
  /** Whether the timeline is visiting the past, whose steps are never drawn. */
  isInPast = false;
  /** The rows that came or jumped since the step began, or since `past` was last read. */
  readonly jumps: Row[] = [];
  readonly link: MotionLink;
  readonly #past: ColumnBaseline<TransformFields>;
  #isInStep = false;

  constructor(readonly world: World) {
    this.link = motionLinkOf(world);
    this.#past = new ColumnBaseline(world, Transform);
  }

  /** `x`, `y` and `z` hold the step's motion, and the rest what they were before it. */
  get past(): PoseArrays {
    return this.#past.columns as unknown as PoseArrays;
  }

  beginStep(): void {
    if (this.isInPast) return;
    this.isComplete = false;
    this.#isInStep = true;
    this.jumps.length = 0;
    const now = currentArrays(this.world);
    const kernels = kernelsOf<HistoryKernels>(this.world, KERNEL_WASM);
    this.#eachRange((past, start, end) => {
      if (kernels) {
        return kernels.run.keepPoses(
          kernels.addressOf(now.x),
          kernels.addressOf(past.x),
          start,
          end,
        );
      }
      this.#past.copy(start, end);
    });
  }

  endStep(): void {
    if (this.isInPast) return;
    const now = currentArrays(this.world);
    const kernels = kernelsOf<HistoryKernels>(this.world, KERNEL_WASM);
    this.#eachRange((past, start, end) => {
      if (kernels) {
        kernels.run.measureMotion(kernels.addressOf(now.x), kernels.addressOf(past.x), start, end);
      } else for (const field of MOVED) subtractFrom(now[field], past[field], start, end);
    });
    this.isComplete = true;
    this.#isInStep = false;
  }

  /** Call before reading `past`. During a step the jumps wait, because `past` holds no motion yet. */
  applyJumps(): void {
    if (this.#isInStep || this.jumps.length === 0) return;
    const now = currentArrays(this.world);
    // An entity without a `Transform` may be marked too.
    const rows = this.jumps.filter((row) => row < now.x.length);
    for (const row of rows) this.#past.reserve(row, row + 1);
    for (const field of FIELDS) {
      const past = this.past[field];
      const present = now[field];
      const isMotion = MOVED.includes(field);
      for (const row of rows) past[row] = isMotion ? 0 : present[row];
    }
    this.jumps.length = 0;
  }

  /** Covers the rows that have a `Transform` with a few ranges, whose ends are multiples of 8. */
  #eachRange(visit: (past: PoseArrays, start: number, end: number) => void): void {
    let first = 0;
    let last = 0;
    const finishRange = (): void => {
      if (last === 0) return;
      this.#past.reserve(first, last);
      visit(this.past, first, last);
    };
    this.world.query(Transform).spans((start, end) => {
      if (last === 0 || start - last >= SHORT_GAP) {
        finishRange();
        first = start & ~7;
      }
      last = (end + 7) & ~7;
    });
    finishRange();
  }
}

function subtractFrom(now: Float64Array, past: Float64Array, start: number, end: number): void {
  for (let row = start; row < end; row++) past[row] = now[row] - past[row];
}
