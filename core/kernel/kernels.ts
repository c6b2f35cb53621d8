/**
 * A **kernel** is a WebAssembly function that works on a large world's columns with SIMD. A pass
 * asks for its kernels in each run, and without them runs plain code that gives the same bits.
 *
 * A module imports `env.memory`, has no data of its own, and may export `setStride`. That is told the
 * bytes from an `f64` column to the next field of the same component.
 *
 * @module
 */
import { ColumnSet } from "../component/column_set.ts";
import type { Columns, ColumnShape, Fields } from "../component/component.ts";
import { type ColumnArray, FIELD_KINDS } from "../component/field.ts";
import { layoutOf } from "../component/layout.ts";
import { refuse } from "../errors/checks.ts";
import type { World } from "../world/world.ts";
import { runtimeOf } from "../world/world_front.ts";
import type { KernelMemory } from "./kernel_memory.ts";

const WASM_IN_BASE64 = /^AGFzbQ[\w+/]*=*$/;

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
  const action = "use kernels", { stores, parents } = runtimeOf(world);
  if (typeof module !== "string" || !WASM_IN_BASE64.test(module)) {
    refuse(action, "the module", "the bytes of a .wasm file, as base64", module);
  }
  if (!Array.isArray(types) || types.some((type) => layoutOf(type)?.kind !== "columns")) {
    refuse(action, "types", "a list of column components", types);
  }
  const sets = types.map((type) => stores.of(type).columnSet);
  idleMemoryOf(action, world).share(module, [parents.columnSet, ...sets]);
}

/** Sharing may replace arrays, which a running system or loop relies on. */
function idleMemoryOf(action: string, world: World): KernelMemory {
  const { kernelMemory, changes } = runtimeOf(world);
  if (!changes.deferring) return kernelMemory;
  throw new Error(
    `Cannot ${action} from inside a system, an observer or an each: do it in a feature`,
  );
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
    const action = "make scratch columns", names = Object.keys(fields);
    for (const name of names) {
      if (!Object.hasOwn(FIELD_KINDS, fields[name])) {
        refuse(action, name, "a field kind", fields[name]);
      }
    }
    const publish = (): void => {
      const entries = names.map((name, index) => [name, this.#set.arrays[index]]);
      this.#columns = Object.fromEntries(entries);
    };
    this.#set = new ColumnSet(names.map((name) => FIELD_KINDS[fields[name]].Array), publish);
    publish();
    idleMemoryOf(action, world).shareScratch(this.#set);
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
