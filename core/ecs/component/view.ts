/**
 * A **view** shows one row of a column component or a prefab as an object with fields. Views keep
 * their own state under names that start with `$`, which no field may.
 *
 * @module
 */
import { formatEntity } from "../entity/entity.ts";
import { type EntityTable, handleOf, slotGeneration } from "../entity/entity_table.ts";
import { reserveClass } from "../registry/user_class.ts";
import { BOOL, type ColumnArray, type Field, writeField } from "./field.ts";
import { generateBorrowedView, generateEntityView, type ViewCode } from "./generated_code.ts";
import type { Layout } from "./layout.ts";

/**
 * A view that `each` moves from row to row. It needs no checks, because structural changes are
 * deferred during the loop.
 */
export interface BorrowedView {
  $row: number;
}

/** What an `EntityView` needs of a store. */
interface ViewedStore {
  /** Its entries are replaced when the columns grow. */
  readonly arrays: readonly ColumnArray[];
  readonly entities: EntityTable;
}

/** A view of one entity, as `get` returns. Each access checks that the entity still exists. */
export interface EntityView {
  readonly $store: ViewedStore;
  readonly $row: number;
  readonly $generation: number;
}

export type MakeBorrowedView = (columns: readonly ColumnArray[]) => BorrowedView;
export type MakeEntityView = (store: ViewedStore, row: number, generation: number) => EntityView;

/** The row of a view whose `each` has returned. Indexing a column with it throws. */
export const RETURNED = {
  [Symbol.toPrimitive](): never {
    throw new Error(
      "Cannot use a view after its each has returned: it was only borrowed. Keep world.copy instead",
    );
  },
} as unknown as number;

// Worlds share a layout's classes, so code that is optimised for one world is fast in all.
const borrowedViews = new WeakMap<Layout, MakeBorrowedView>();
const entityViews = new WeakMap<Layout, MakeEntityView>();

export function borrowedViewsOf(layout: Layout): MakeBorrowedView {
  if (!borrowedViews.has(layout)) {
    const code = generateBorrowedView<MakeBorrowedView>(layout.fields);
    borrowedViews.set(layout, finish(layout, code ?? plainBorrowedView(layout.fields)));
  }
  return borrowedViews.get(layout)!;
}

export function entityViewsOf(layout: Layout): MakeEntityView {
  if (!entityViews.has(layout)) {
    const code = generateEntityView<MakeEntityView>(layout.fields, refuseDespawned);
    entityViews.set(layout, finish(layout, code ?? plainEntityView(layout.fields)));
  }
  return entityViews.get(layout)!;
}

function refuseDespawned({ $generation, $row }: EntityView): never {
  const entity = formatEntity(handleOf($generation, $row));
  throw new Error(
    `Cannot use a view of entity ${entity}: it was despawned. Keep world.copy instead`,
  );
}

/** Defines the fields and methods on a view class. */
function finish<Make>({ name, fields, methods }: Layout, code: ViewCode<Make>): Make {
  const { prototype } = code.ViewClass;
  function toJSON(this: object): object {
    return Object.fromEntries(fields.map(({ name }) => [name, Reflect.get(this, name)]));
  }
  const printer = { value: toJSON, writable: true, configurable: true };
  Object.defineProperties(prototype, {
    toJSON: printer,
    [Symbol.for("nodejs.util.inspect.custom")]: printer,
  });
  fields.forEach(({ name }, index) =>
    Object.defineProperty(prototype, name, code.accessors[index])
  );
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(methods));
  reserveClass(code.ViewClass, `It is a view. Pass ${name}(world.copy(entity, ${name}))`);
  return code.make;
}

function plainBorrowedView(fields: readonly Field[]): ViewCode<MakeBorrowedView> {
  class ColumnView implements BorrowedView {
    $row = 0;
    constructor(readonly $columns: readonly ColumnArray[]) {}
  }
  return {
    ViewClass: ColumnView,
    make: (columns) => new ColumnView(columns),
    accessors: plainAccessors(fields, (view: ColumnView) => view.$columns),
  };
}

function plainEntityView(fields: readonly Field[]): ViewCode<MakeEntityView> {
  class ColumnView implements EntityView {
    constructor(
      readonly $store: ViewedStore,
      readonly $row: number,
      readonly $generation: number,
    ) {}
  }
  return {
    ViewClass: ColumnView,
    make: (store, row, generation) => new ColumnView(store, row, generation),
    accessors: plainAccessors(fields, checkedColumns),
  };
}

function checkedColumns(view: EntityView): readonly ColumnArray[] {
  const { entities, arrays } = view.$store;
  return slotGeneration(entities.slots[view.$row]) === view.$generation
    ? arrays
    : refuseDespawned(view);
}

function plainAccessors<RowView extends { readonly $row: number }>(
  fields: readonly Field[],
  columnsOf: (view: RowView) => readonly ColumnArray[],
): PropertyDescriptor[] {
  return fields.map(({ code }, index) => ({
    get(this: RowView): number | boolean {
      const stored = columnsOf(this)[index][this.$row];
      return code === BOOL ? stored !== 0 : stored;
    },
    set(this: RowView, value: number): void {
      const stored = code !== BOOL ? value : value ? 1 : 0;
      writeField(code, columnsOf(this)[index], this.$row, stored);
    },
  }));
}
