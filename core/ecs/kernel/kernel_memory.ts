/**
 * A world's **kernel memory** is one `WebAssembly.Memory` that holds all the columns which its
 * kernels work on. It never grows, since that would detach every array over it, and no part of it
 * is used twice. When a column outgrows it, all of them move to a new one. So a stale column array
 * writes only to memory that nothing reads.
 *
 * @module
 */
import type { ColumnSet } from "../component/column_set.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import { messageOf } from "../../errors/checks.ts";
import type { KernelModule } from "./kernel_module.ts";

/**
 * A world allocates no kernel memory below this many entities, since a process can have only a
 * limited number of memories.
 */
const LARGE_WORLD = 2048;

/**
 * The minimum capacity, in rows. Unwritten pages use no physical memory, and a larger start means
 * fewer moves.
 */
const MIN_CAPACITY = 8192;

/** The room at the start of the memory for a kernel's arguments and results. */
const WORKSPACE_BYTES = 32_768;

/** The gap after each column. Columns a power of two apart would compete for the same cache lines. */
const GAP_BYTES = 320;

const PAGE_BYTES = 65_536;

/** Up to this size, every address is a positive 32-bit integer. */
const MAX_BYTES = 2 ** 31;

export class KernelMemory {
  /** The memory's bytes, while the columns are in it. */
  buffer: ArrayBuffer | undefined;
  /** The modules that were shared, by their base64. */
  readonly modules: Map<string, KernelModule> = new Map();
  /** The exports of each of them, while the columns are in the memory. */
  readonly instances: Map<string, unknown> = new Map();
  readonly #sets = new Set<ColumnSet>();
  #isAllowed: boolean;

  constructor(readonly entities: EntityTable, isAllowed: boolean) {
    this.#isAllowed = isAllowed;
  }

  /** Allocates a memory if the world has become large. Call it only while changes apply. */
  openIfLarge(): void {
    if (this.buffer === undefined) this.#moveAll(0);
  }

  /** Adds a module and the columns that it works on, which may grow only while changes apply. */
  share(base64: string, module: KernelModule, sets: readonly ColumnSet[]): void {
    this.modules.set(base64, module);
    for (const set of sets) {
      this.#sets.add(set);
      set.makeRoom = (row) => this.#moveAll(row);
    }
    this.#moveAll(0);
  }

  holds(set: ColumnSet): boolean {
    return this.#sets.has(set);
  }

  /** Adds columns that may grow while a system runs, and so must never start a move themselves. */
  shareScratch(set: ColumnSet): void {
    this.#sets.add(set);
    set.makeRoom = (row) => {
      if (this.buffer === undefined) return false;
      throw new RangeError(`Cannot reserve row ${row}: it is past all of the kernels' columns`);
    };
    if (this.buffer !== undefined) this.#moveAll(0);
  }

  /** Moves every set into a new memory that has room for `row`, if the world should have one. */
  #moveAll(row: number): boolean {
    const { simulation, transient } = this.entities;
    const isLarge = simulation.used + transient.used >= LARGE_WORLD || this.buffer !== undefined;
    if (!isLarge || !this.#isAllowed || this.modules.size === 0) return false;
    const sets = [...this.#sets];
    // Make room for every entity, so that one large spawn causes only one move.
    const wanted = Math.max(row, simulation.nthRow(simulation.used - 1), MIN_CAPACITY - 1);
    const lastRow = Math.max(wanted, ...sets.map((set) => set.capacity - 1));
    const capacity = 1 << (32 - Math.clz32(lastRow));
    let bytes = WORKSPACE_BYTES;
    for (const set of sets) {
      for (const Kind of set.kinds) bytes += Kind.BYTES_PER_ELEMENT * capacity + GAP_BYTES;
    }
    const buffer = this.buffer = this.#open(bytes, 8 * capacity + GAP_BYTES);
    if (buffer === undefined) {
      this.#isAllowed = false;
      return false;
    }
    let address = WORKSPACE_BYTES;
    for (const set of sets) {
      set.moveTo(capacity, (Kind) => {
        const array = new Kind(buffer, address, capacity);
        address += array.byteLength + GAP_BYTES;
        return array;
      });
    }
    return true;
  }

  /**
   * Makes a memory and an instance of each module. `stride` is the distance between f64 columns.
   */
  #open(bytes: number, stride: number): ArrayBuffer | undefined {
    this.instances.clear();
    const canRun = [...this.modules.values()].every((module) => module.compile());
    if (!canRun || bytes > MAX_BYTES) return undefined;
    const pages = Math.ceil(bytes / PAGE_BYTES);
    try {
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      for (const [base64, module] of this.modules) {
        const { exports } = new WebAssembly.Instance(module.compile()!, { env: { memory } });
        (exports.setStride as ((bytes: number) => void) | undefined)?.(stride);
        this.instances.set(base64, exports);
      }
      return memory.buffer as ArrayBuffer;
    } catch (error) {
      // Do not throw: changes are partly applied at this point, and the plain passes give the same
      // results.
      const isOutOfMemory = error instanceof RangeError;
      if (!isOutOfMemory) {
        console.warn(`Cannot start a kernel, so SIMD is off: ${messageOf(error)}`);
      }
      return undefined;
    }
  }
}
