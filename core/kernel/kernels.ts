/**
 * A **kernel** is a WebAssembly function that works on a large world's columns with SIMD. A pass
 * asks for its kernels in each run, and without them runs plain code that gives the same bits.
 *
 * A module imports `env.memory`, has no data of its own, and exports `setStride`. That is told the
 * bytes from an `f64` column to the next field of the same component.
 *
 * @module
 */
import { ColumnSet } from "../component/column_set.ts";
import type { Columns, ColumnShape, Fields } from "../component/component.ts";
import { type ColumnArray, FIELD_KINDS } from "../component/field.ts";
import type { World } from "../world/world.ts";
import { runtimeOf } from "../world/world_front.ts";

/** A module's kernels in one world. It is good until structural changes apply. */
export interface Kernels<Exports> {
  /** The module's functions. */
  readonly run: Exports;
  /** The kernel memory. Its first 32 KiB are for arguments and results, and keep nothing. */
  readonly buffer: ArrayBuffer;
  /** The address of an `i32` for each row: its parent's row plus 1, or 0. */
  readonly parents: number;
}

/** Has a module, given as base64, work on some column components. Call it from a feature. */
export function useKernels(
  world: World,
  module: string,
  types: readonly ColumnShape<object>[],
): void {
  const { kernelMemory, stores, parents } = runtimeOf(world);
  const sets = types.map((type) => stores.of(type).columnSet);
  kernelMemory.share(module, [parents.columnSet, ...sets]);
}

/** The kernels of a module that `useKernels` was given, or `undefined` where plain code must run. */
export function kernelsOf<Exports>(world: World, module: string): Kernels<Exports> | undefined {
  const { kernelMemory: { buffer, instances }, parents } = runtimeOf(world);
  const run = buffer && instances.get(module) as Exports | undefined;
  return run && { run, buffer, parents: parents.columnSet.arrays[0].byteOffset };
}

/** Where a column is in the kernel memory. */
export function addressOf(column: object): number {
  return (column as ColumnArray).byteOffset;
}

/** Writes a bit for each row into a scratch column of `i32`: whether the row has a component. */
export function copyMembership(world: World, type: ColumnShape<object>, into: object): void {
  (into as Int32Array).set(runtimeOf(world).stores.of(type).members.words);
}

/** Data by row that a pass derives, and that its kernels can reach. No snapshot holds it. */
export class ScratchColumns<F extends Fields> {
  #columns!: Columns<F>;
  readonly #set: ColumnSet;

  /** Make it in a feature. */
  constructor(world: World, fields: F) {
    const names = Object.keys(fields);
    const publish = (): void => {
      const entries = names.map((name, index) => [name, this.#set.arrays[index]]);
      this.#columns = Object.fromEntries(entries);
    };
    this.#set = new ColumnSet(names.map((name) => FIELD_KINDS[fields[name]].Array), publish);
    publish();
    runtimeOf(world).kernelMemory.shareScratch(this.#set);
  }

  /** The arrays, which start as zeroes. They are replaced by `reserve`, and when changes apply. */
  get columns(): Columns<F> {
    return this.#columns;
  }

  /** How many rows the arrays have. */
  get capacity(): number {
    return this.#set.capacity;
  }

  /**
   * Makes room for the rows from `start` up to `end`, and has their values kept when the arrays are
   * replaced. Each must have a parent, a child, or a component that kernels work on.
   */
  reserve(start: number, end: number): void {
    this.#set.reserveRange(start, end);
  }

  /** Sets one field to 0 in every reserved row. */
  clear(field: keyof F & string): void {
    this.#set.clear(Object.keys(this.#columns).indexOf(field));
  }
}
