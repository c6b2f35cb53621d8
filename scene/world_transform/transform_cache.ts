/**
 * What one pass remembers for the next, so as to skip work. Forgetting any of it at any time
 * changes no result.
 *
 * @module
 */
import { isTransient, type Row } from "@basalt/core";
import { POSE_LENGTH } from "./pose.ts";

// A row's stamp is the number of the last pass that visited it, with these flags in the low bits.

/** Its shadow holds its `Transform`. */
export const SHADOWS_LOCAL = 1;
/** Its shadow holds its world pose, for which it has no component. */
export const SHADOWS_WORLD = 2;
/** Its children must be composed, unless they are `Static`. Setting it needlessly is harmless. */
export const REFRESHED = 4;
/** Its `Static` children must be composed. That can show, so it never depends on a shadow. */
export const MOVED = 8;

const PASS_STEP = 16;
/** Stamps stay small integers, which engines do not box. */
const LAST_PASS = (1 << 30) - PASS_STEP;

/** The cache of one pass, by row. */
export class PassCache {
  /** A pose for each row. */
  shadows: Float64Array = new Float64Array(0);
  stamps: Int32Array = new Int32Array(0);
  /** 1 where a row is known to have no `Static` child, but for new ones, which are marked. */
  lacksStaticChild: Uint8Array = new Uint8Array(0);
  /** The stamp of the running pass, without flags. */
  now: number = PASS_STEP;

  beginPass(): void {
    if (this.now >= LAST_PASS) this.clear();
    this.now += PASS_STEP;
  }

  /** Whether the pass just before this one left the row's shadow, and of that kind. */
  isShadowed(row: Row, kind: number): boolean {
    return (this.stamps[row] & ~(REFRESHED | MOVED)) === this.now - PASS_STEP + kind;
  }

  reserve(row: number): void {
    const { shadows, stamps, lacksStaticChild } = this;
    if (row < stamps.length) return;
    const length = row + 64 + (row >> 2);
    (this.shadows = new Float64Array(length * POSE_LENGTH)).set(shadows);
    (this.stamps = new Int32Array(length)).set(stamps);
    (this.lacksStaticChild = new Uint8Array(length)).set(lacksStaticChild);
  }

  clear(): void {
    this.stamps.fill(0);
    this.lacksStaticChild.fill(0);
    this.now = PASS_STEP;
  }
}

/** The caches of a game's two passes, as a resource. */
export class TransformCache {
  static readonly transient = true;
  readonly ofSimulation: PassCache = new PassCache();
  readonly ofTransients: PassCache = new PassCache();

  /** Has the next pass compose a row, whether or not its `Transform` changed. */
  forget(row: Row): void {
    const { stamps } = isTransient(row) ? this.ofTransients : this.ofSimulation;
    if (row < stamps.length) stamps[row] = 0;
  }

  /** Forgets everything. Call it when the world was changed without its observers knowing. */
  invalidate(): void {
    this.ofSimulation.clear();
    this.ofTransients.clear();
  }
}
