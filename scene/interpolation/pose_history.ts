/**
 * The **history** says how each `Transform` changed in the last fixed step. Of a position it keeps the
 * motion and not the start, so that a write between steps shows at once.
 *
 * @module
 */
import type { Row, World } from "@basalt/core";
import { addressOf, kernelsOf, ScratchColumns } from "@basalt/core/support";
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

export function presentArrays(world: World): PoseArrays {
  return world.columns(Transform) as unknown as PoseArrays;
}

export class PoseHistory {
  static readonly transient = true;
  /** False before the first step, during one, and after a restore. */
  isWhole = false;
  /** The rows that came or jumped since the step began, or since `past` was last read. */
  readonly jumps: Row[] = [];
  readonly #past: ScratchColumns<TransformFields>;

  constructor(readonly world: World) {
    this.#past = new ScratchColumns(world, Transform.fields);
  }

  /** `x`, `y` and `z` hold the step's motion, and the rest what they were before it. */
  get past(): PoseArrays {
    return this.#past.columns as unknown as PoseArrays;
  }

  beginStep(): void {
    this.isWhole = false;
    this.jumps.length = 0;
    const now = this.#fit(), { past } = this;
    const kernels = kernelsOf<HistoryKernels>(this.world, KERNEL_WASM);
    this.#eachRange((start, end) => {
      if (kernels) return kernels.run.keepPoses(addressOf(now.x), addressOf(past.x), start, end);
      for (const field of FIELDS) past[field].set(now[field].subarray(start, end), start);
    });
  }

  endStep(): void {
    const now = this.#fit(), { past } = this;
    const kernels = kernelsOf<HistoryKernels>(this.world, KERNEL_WASM);
    this.#eachRange((start, end) => {
      if (kernels) kernels.run.measureMotion(addressOf(now.x), addressOf(past.x), start, end);
      else for (const field of MOVED) subtractFrom(now[field], past[field], start, end);
    });
    this.isWhole = true;
  }

  /** Call before reading `past`. */
  settle(): void {
    const now = this.#fit();
    if (this.jumps.length === 0) return;
    for (const field of FIELDS) {
      const past = this.past[field], present = now[field], isMotion = MOVED.includes(field);
      for (const row of this.jumps) past[row] = isMotion ? 0 : present[row];
    }
    this.jumps.length = 0;
  }

  /** Makes `past` as long as the present arrays, and gives those. */
  #fit(): PoseArrays {
    const now = presentArrays(this.world);
    this.#past.reserve(now.x.length - 1);
    return now;
  }

  /** Covers the rows that have a `Transform` with a few ranges, each from an even row to an even row. */
  #eachRange(visit: (start: number, end: number) => void): void {
    let first = 0, last = 0;
    this.world.query(Transform).spans((start, end) => {
      if (last === 0 || start - last >= SHORT_GAP) {
        if (last > 0) visit(first, last);
        first = start & ~1;
      }
      last = (end + 1) & ~1;
    });
    if (last > 0) visit(first, last);
  }
}

function subtractFrom(now: Float64Array, past: Float64Array, start: number, end: number): void {
  for (let row = start; row < end; row++) past[row] = now[row] - past[row];
}
