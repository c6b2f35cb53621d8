import { type Hierarchy, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import { type Kernels, kernelsOf } from "@basalt/core/support";
import { Transform } from "../transform/transform.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";
import { compose, IDENTITY, newPose, updatePose } from "./pose.ts";
import {
  type LocalColumns,
  readLocal,
  readWorld,
  type WorldColumns,
  writeWorld,
} from "./pose_columns.ts";
import {
  LOCAL_BASELINE,
  MOVED,
  type PassCache,
  REFRESHED,
  WORLD_BASELINE,
} from "./transform_cache.ts";
import { WorldTransform } from "./world_transform.ts";

interface ComposeKernel {
  beginPass(
    locals: number,
    worlds: number,
    baselines: number,
    parents: number,
    stamps: number,
    lacksStaticChild: number,
    now: number,
  ): void;
  findChanges(start: Row, end: Row): void;
  composeRows(start: Row, end: Row, areStatic: number): Row;
}

/** How many moved rows the kernel has room to list. */
const KERNEL_ROWS = 1024;

// Scratch space, which holds nothing from one pass to the next.
const parentPose = /* @__PURE__ */ newPose();
const lastWorldPose = /* @__PURE__ */ newPose();
const local = /* @__PURE__ */ newPose();

/** Composes and stores world poses, for one run of a pass. `kernel.as.ts` repeats it on SIMD. */
export class RowComposer {
  /** The rows that have moved, and whose static children are still to be visited. */
  readonly moved: Row[] = [];
  readonly locals: LocalColumns;
  readonly worlds: WorldColumns;
  readonly #hierarchy: Hierarchy;
  readonly #kernel: ComposeKernel | undefined;
  /** The kernel's list of moved rows, after their number. */
  readonly #movedInKernel: Int32Array | undefined;
  /** Whose world pose `parentPose` holds. Siblings tend to come one after another. */
  #loadedParent: number = NO_ROW;

  /** Make it once the cache's pass has begun. Without static rows, it does not note what moved. */
  constructor(world: World, readonly cache: PassCache, readonly hasStatic: boolean) {
    this.locals = world.columns(Transform);
    this.worlds = world.columns(WorldTransform);
    this.#hierarchy = world.hierarchy;
    parentPose.set(IDENTITY);
    const kernels = kernelsOf<ComposeKernel>(world, KERNEL_WASM);
    this.#kernel = kernels?.run;
    this.#movedInKernel = kernels && new Int32Array(kernels.buffer, 0, 1 + KERNEL_ROWS);
    if (kernels) this.#beginKernelPass(kernels);
  }

  isVisited(row: Row): boolean {
    return row === NO_ROW || this.cache.hasVisited(row);
  }

  hasFlag(row: Row, flag: number): boolean {
    return row !== NO_ROW && (this.cache.columns.stamps[row] & flag) !== 0;
  }

  /** Clears the stamp of each dynamic row whose `Transform` changed. Call it before any row is visited. */
  findChanges(rows: Query): void {
    if (this.#kernel) return rows.spans(this.#kernel.findChanges);
    const listed = rows.rows();
    if (listed.length === 0) return;
    this.cache.reserve(listed[0], listed[listed.length - 1] + 1);
    this.cache.baseline.update(listed, this.cache.columns.stamps, 0);
  }

  /**
   * Visits adjoining rows that have a `Transform`: dynamic ones, or with `areStatic` static ones that
   * are due. It stops at, and gives, the first whose parent has not been visited, or else `end`.
   */
  composeRows(start: Row, end: Row, areStatic: boolean): Row {
    this.cache.reserve(start, end);
    if (this.#kernel) return this.#composeInKernel(this.#kernel, start, end, areStatic);
    const { columns: { stamps }, now } = this.cache;
    for (let row = start; row < end; row++) {
      if (stamps[row] >= now) continue;
      const parent = this.#hierarchy.parentRow(row);
      if (!this.isVisited(parent)) return row;
      if (areStatic || this.#isDue(row, parent)) {
        readLocal(this.locals, row, local);
        this.update(row, parent, local, areStatic ? 0 : LOCAL_BASELINE);
      } else stamps[row] = now | LOCAL_BASELINE;
    }
    return end;
  }

  /** Visits a dynamic row, given its local pose, which it overwrites. */
  updateIfChanged(row: Row, parent: Row, pose: Float64Array): void {
    const { cache } = this;
    if (cache.baseline.updateRow(row, pose) || this.#isDue(row, parent)) {
      this.update(row, parent, pose, LOCAL_BASELINE);
    } else cache.columns.stamps[row] = cache.now | LOCAL_BASELINE;
  }

  /** Composes a row from its local pose, stores the result and stamps the row. */
  update(row: Row, parent: Row, pose: Float64Array, baselineKind: number): void {
    const { columns: { stamps, lacksStaticChild }, now } = this.cache;
    this.composeUnder(parent, pose);
    stamps[row] = now | baselineKind | REFRESHED;
    const mayHaveStaticChild = this.hasStatic && lacksStaticChild[row] === 0;
    if (mayHaveStaticChild) {
      readWorld(this.worlds, row, lastWorldPose);
      if (updatePose(pose, lastWorldPose)) this.noteMoved(row);
    }
    writeWorld(this.worlds, row, pose);
  }

  /** Turns a local pose into a world pose, under a parent that has been visited. */
  composeUnder(parent: Row, pose: Float64Array): void {
    if (parent !== this.#loadedParent) {
      this.#loadedParent = parent;
      if (parent === NO_ROW) parentPose.set(IDENTITY);
      else if (this.hasFlag(parent, WORLD_BASELINE)) {
        readLocal(this.cache.baseline.columns, parent, parentPose);
      } else readWorld(this.worlds, parent, parentPose);
    }
    compose(parentPose, pose, pose);
  }

  noteMoved(row: Row): void {
    const { stamps, lacksStaticChild } = this.cache.columns;
    stamps[row] |= MOVED;
    if (lacksStaticChild[row] === 0) this.moved.push(row);
  }

  /** Whether a dynamic row must be composed, since it or its parent may have changed. */
  #isDue(row: Row, parent: Row): boolean {
    return !this.cache.hasBaseline(row, LOCAL_BASELINE) || this.hasFlag(parent, REFRESHED);
  }

  #beginKernelPass({ run, parents, addressOf }: Kernels<ComposeKernel>): void {
    const { baseline, columns, now } = this.cache;
    run.beginPass(
      addressOf(this.locals.x),
      addressOf(this.worlds.worldX),
      addressOf(baseline.columns.x),
      parents,
      addressOf(columns.stamps),
      this.hasStatic ? addressOf(columns.lacksStaticChild) : 0,
      now,
    );
  }

  #composeInKernel(kernel: ComposeKernel, start: Row, end: Row, areStatic: boolean): Row {
    const moved = this.#movedInKernel!;
    for (let row = start;;) {
      const chunkEnd = Math.min(end, row + KERNEL_ROWS) as Row;
      row = kernel.composeRows(row, chunkEnd, areStatic ? 1 : 0);
      for (let index = 1; index <= moved[0]; index++) this.moved.push(moved[index] as Row);
      if (row < chunkEnd || row === end) return row;
    }
  }
}
