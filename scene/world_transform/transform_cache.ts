/**
 * What one pass remembers for the next, so as to skip work. Forgetting any of it at any time
 * changes no result.
 *
 * @module
 */
import { type Columns, isTransient, type Row, type World } from "@basalt/core";
import { ColumnBaseline, ScratchColumns } from "@basalt/core/support";
import { Transform, type TransformFields } from "../transform/transform.ts";

// A row's stamp is the number of the last pass that visited it, with these flags in the low bits.

/** Its baseline is its `Transform`. */
export const LOCAL_BASELINE = 1;
/** Its baseline is its world pose, for which it has no component. */
export const WORLD_BASELINE = 2;
/** Its children must be composed, unless they are `Static`. Setting it needlessly is harmless. */
export const REFRESHED = 4;
/** Its `Static` children must be composed. That can show, so it never depends on a baseline. */
export const MOVED = 8;

const PASS_STEP = 16;
/** Stamps stay small integers, which engines do not box. */
const LAST_PASS = (1 << 30) - PASS_STEP;

const EXTRA_FIELDS = {
  stamps: "i32",
  /** 1 where a row is known to have no `Static` child, but for new ones, which are marked. */
  lacksStaticChild: "u8",
} as const;

/** The cache of one pass, by row. */
export class PassCache {
  /** The stamp of the running pass, without flags. */
  now: number = PASS_STEP;
  /** The pose that each row had in the last pass. Its stamp says which pose that is. */
  readonly baseline: ColumnBaseline<TransformFields>;
  readonly #rows: ScratchColumns<typeof EXTRA_FIELDS>;
  /** The range that was reserved last. */
  #reservedStart = 0;
  #reservedEnd = 0;

  constructor(world: World) {
    this.baseline = new ColumnBaseline(world, Transform);
    this.#rows = new ScratchColumns(world, EXTRA_FIELDS);
  }

  get columns(): Columns<typeof EXTRA_FIELDS> {
    return this.#rows.columns;
  }

  beginPass(): void {
    if (this.now >= LAST_PASS) this.clear();
    this.now += PASS_STEP;
  }

  reserve(start: number, end: number): void {
    if (start >= this.#reservedStart && end <= this.#reservedEnd) return;
    // Rounded outwards, since most calls are for a single row beside the last one.
    this.#reservedStart = start & ~63;
    this.#reservedEnd = (end + 63) & ~63;
    this.baseline.reserve(this.#reservedStart, this.#reservedEnd);
    this.#rows.reserve(this.#reservedStart, this.#reservedEnd);
  }

  /** Whether this pass has visited the row. */
  hasVisited(row: Row): boolean {
    return row < this.#rows.capacity && this.columns.stamps[row] >= this.now;
  }

  /** Whether the pass just before this one left the row's baseline, and of that kind. */
  hasBaseline(row: Row, kind: number): boolean {
    return (this.columns.stamps[row] & ~(REFRESHED | MOVED)) === this.now - PASS_STEP + kind;
  }

  forget(row: Row): void {
    if (row < this.#rows.capacity) this.columns.stamps[row] = 0;
  }

  clear(): void {
    this.#rows.clear("stamps");
    this.#rows.clear("lacksStaticChild");
    this.now = PASS_STEP;
  }
}

/** The caches of a game's two passes, as a resource. */
export class TransformCache {
  static readonly transient = true;
  readonly ofSimulation: PassCache;
  readonly ofTransients: PassCache;

  constructor(world: World) {
    this.ofSimulation = new PassCache(world);
    this.ofTransients = new PassCache(world);
  }

  /** Has the next pass compose a row, whether or not its `Transform` changed. */
  forget(row: Row): void {
    (isTransient(row) ? this.ofTransients : this.ofSimulation).forget(row);
  }

  /** Forgets everything. Call it when the world was changed without its observers knowing. */
  invalidate(): void {
    this.ofSimulation.clear();
    this.ofTransients.clear();
  }
}
