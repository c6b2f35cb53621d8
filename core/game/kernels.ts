/**
 * A **kernel** is a WebAssembly function that works on a large world's columns with SIMD. A pass
 * asks for its kernels in each run, and without them runs plain code that gives the same bits.
 *
 * A module imports `env.memory`, has no data of its own, and may export `setStride`. That is told the
 * bytes from an `f64` column to the next field of the same component.
 *
 * @module
 */
import { ColumnSet } from "../ecs/component/column_set.ts";
import type { Columns, ColumnShape, ComponentType, Fields } from "../ecs/component/component.ts";
import { type ColumnArray, FIELD_KINDS } from "../ecs/component/field.ts";
import { layoutOf } from "../ecs/component/layout.ts";
import { refuse } from "../errors/checks.ts";
import type { World } from "./world.ts";
import { ecsOf } from "./layers.ts";
import type { KernelMemory } from "../ecs/kernel/kernel_memory.ts";
import { KernelModule } from "../ecs/kernel/kernel_module.ts";

/** A module's kernels in one world. It is good until structural changes apply. */
export interface Kernels<Exports> {
  /** The module's functions. */
  readonly run: Exports;
  /** The kernel memory. Its first 32 KiB are for arguments and results, and keep nothing. */
  readonly buffer: ArrayBuffer;
  /** The address of an `i32` for each row: its parent's row plus 1, or 0. */
  readonly parents: number;
  /** Where a column is in the memory. It must be one that kernels work on, or a scratch column. */
  readonly addressOf: (column: object) => number;
}

/** Has a module, given as base64, work on some column components. Call it from a feature. */
export function useKernels(
  world: World,
  module: string,
  types: readonly ColumnShape<object>[],
): void {
  const action = "use kernels";
  const { stores, parents } = ecsOf(world);
  const checked = KernelModule.of(action, module);
  if (!Array.isArray(types)) refuse(action, "types", "a list of column components", types);
  types.forEach((type, index) => {
    if (layoutOf(type)?.kind === "columns") return;
    refuse(action, `types[${index}]`, "a column component, and no tag, class or prefab", type);
  });
  const sets = types.map((type) => stores.of(type).columnSet);
  idleMemoryOf(action, world).share(module, checked, [parents.columnSet, ...sets]);
}

/** Sharing may replace arrays, which a running system or loop relies on. */
export function idleMemoryOf(action: string, world: World): KernelMemory {
  const { kernelMemory, changes } = ecsOf(world);
  if (!changes.deferring) return kernelMemory;
  throw new Error(
    `Cannot ${action} from inside a system, an observer or an each: do it in a feature`,
  );
}

/** The kernels of a module that `useKernels` was given, or `undefined` where plain code must run. */
export function kernelsOf<Exports>(world: World, module: string): Kernels<Exports> | undefined {
  const { kernelMemory: { buffer, modules, instances }, parents } = ecsOf(world);
  if (!modules.has(module)) {
    throw new Error("Cannot get a module's kernels: no feature has passed it to useKernels");
  }
  if (buffer === undefined) return undefined;
  function addressOf(column: object): number {
    if ((column as ColumnArray)?.buffer === buffer) return (column as ColumnArray).byteOffset;
    throw new Error(
      "Cannot get a column's address: it is not in the kernel memory. " +
        "Pass its component to useKernels, and fetch its arrays in each run",
    );
  }
  const run = instances.get(module) as Exports;
  return { run, buffer, parents: addressOf(parents.columnSet.arrays[0]), addressOf };
}

/** Data by row that a pass derives, and that its kernels can reach. No snapshot holds it. */
export class ScratchColumns<F extends Fields> {
  #columns!: Columns<F>;
  readonly #set: ColumnSet;
  readonly #world: World;

  /** Make it in a feature. */
  constructor(world: World, fields: F) {
    const action = "make scratch columns";
    const names = Object.keys(fields);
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
    this.#world = world;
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

  /**
   * Writes into an `i32` field whether each row has a component: bit `row & 31` of the value at
   * `row >> 5`. It is good until structural changes apply.
   */
  copyMembership(field: keyof F & string, type: ComponentType): void {
    const column: unknown = this.#columns[field];
    if (!(column instanceof Int32Array)) refuse("copy a membership", "the field", "an i32", field);
    column.set(ecsOf(this.#world).stores.of(type).members.words.subarray(0, column.length));
  }

  /** Sets one field to 0 in every reserved row. */
  clear(field: keyof F & string): void {
    this.#set.clear(Object.keys(this.#columns).indexOf(field));
  }
}
