/**
 * A raw column write tells the engine nothing. So whoever needs to know what changed keeps a
 * **baseline**: its own copy of a component's columns, to compare them with.
 *
 * @module
 */
import { ColumnCopy } from "../ecs/component/column_copy.ts";
import type { Column, Columns, ColumnShape } from "../ecs/component/component.ts";
import type { ColumnArray, Field } from "../ecs/component/field.ts";
import { generateRowUpdater, type RowUpdater } from "../ecs/component/generated_code.ts";
import { layoutOf } from "../ecs/component/layout.ts";
import type { Row } from "../ecs/entity/entity.ts";
import { refuse } from "../errors/checks.ts";
import { differs } from "../math/differs.ts";
import { idleMemoryOf } from "./kernels.ts";
import { ecsOf } from "./layers.ts";
import type { World } from "./world.ts";

/**
 * An earlier copy of a component's columns, by row. No snapshot holds it, and it does not know when
 * a row gets another entity. Comparing treats NaN as equal to itself, and -0 as equal to 0.
 *
 * ```ts
 * import { columns, Game, rowOf } from "@basalt/core";
 * import { ColumnBaseline } from "@basalt/core/support";
 * import { assertEquals } from "@std/assert";
 *
 * const Health = columns("Health", { hp: "i32" });
 * const { world } = Game.boot();
 * const baseline = new ColumnBaseline(world, Health);
 * const hero = world.spawn([Health({ hp: 3 })]);
 * const changedAt = new Int32Array(rowOf(hero) + 1);
 * baseline.update(world.query(Health).rows(), changedAt, 1);
 * baseline.update(world.query(Health).rows(), changedAt, 2);
 * assertEquals(changedAt[rowOf(hero)], 1);
 * ```
 *
 * @internal
 */
export class ColumnBaseline<F> {
  #columns!: Columns<F>;
  readonly #copy: ColumnCopy;
  readonly #updateRow: RowUpdater;

  /** Make it in a feature. After `useKernels` was given the same component, kernels can reach it. */
  constructor(world: World, type: ColumnShape<F>) {
    const action = "make a baseline";
    const layout = layoutOf(type);
    if (layout?.kind !== "columns") {
      refuse(action, "the type", "a column component, and no tag, class or prefab", type);
    }
    const memory = idleMemoryOf(action, world);
    const publish = (): void => {
      const entries = layout.fields.map(({ name }, index) => [name, this.#copy.arrays[index]]);
      this.#columns = Object.fromEntries(entries);
    };
    this.#copy = new ColumnCopy(ecsOf(world).stores.of(layout.type).columnSet, publish);
    this.#updateRow = rowUpdaterOf(layout.fields);
    publish();
    if (memory.holds(this.#copy.present)) memory.shareScratch(this.#copy);
  }

  /** The copy, which starts as zeroes. Its arrays are replaced when it grows, and when changes apply. */
  get columns(): Columns<F> {
    return this.#columns;
  }

  /** Makes room for the rows from `start` up to `end`. Call it before you or a kernel write them. */
  reserve(start: number, end: number): void {
    this.#copy.reserveRange(start, end);
  }

  /** Copies the rows from `start` up to `end`, without comparing them. */
  copy(start: number, end: number): void {
    this.#copy.copyRange(start, end);
  }

  /**
   * Compares some rows with the copy, and brings the copy up to date. For each row that changed, it
   * sets `marks[row]` to `mark`. The rows must have the component, and be in ascending order.
   */
  update(rows: ArrayLike<Row>, marks: Column | Int32Array, mark: number): void {
    this.#copy.update(rows, marks as Int32Array, mark);
  }

  /**
   * Like `update`, for one reserved row whose values were computed and are in no column. They are in
   * the order of the component's fields. It returns whether the row changed.
   */
  updateRow(row: Row, values: Float64Array): boolean {
    return this.#updateRow(this.#columns, row, values);
  }
}

/** All baselines of a component share one function, so that their callers can inline it. */
const rowUpdaters = new WeakMap<readonly Field[], RowUpdater>();

function rowUpdaterOf(fields: readonly Field[]): RowUpdater {
  if (!rowUpdaters.has(fields)) {
    rowUpdaters.set(fields, generateRowUpdater(fields) ?? plainRowUpdater(fields));
  }
  return rowUpdaters.get(fields)!;
}

function plainRowUpdater(fields: readonly Field[]): RowUpdater {
  return (columns, row, values) => {
    let changed = false;
    for (let field = 0; field < fields.length; field++) {
      const column = (columns as Record<string, ColumnArray>)[fields[field].name];
      changed ||= differs(column[row], values[field]);
      column[row] = values[field];
    }
    return changed;
  };
}
