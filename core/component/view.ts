import { type Entity, formatEntity } from "../entity/entity.ts";
import { type EntityTable, handleOf, tenancyOf } from "../entity/entity_table.ts";
import { reserveClass } from "../registry/user_class.ts";
import { BOOL, type ColumnArray, ENTITY, F32, F64, I32, U16, U32 } from "./field.ts";
import type { Layout } from "./layout.ts";

/** The tenancy of a cursor whose `each` has ended. No slot has it. */
export const RETURNED = -1;

/** The row that some views show. One `each` moves all of its views by moving their cursor. */
export class Cursor {
  constructor(readonly entities: EntityTable, public row: number, public tenancy: number) {}

  checkedRow(): number {
    if (tenancyOf(this.entities.slots[this.row]) !== this.tenancy) this.#refuse();
    return this.row;
  }

  #refuse(): never {
    const entity: Entity = handleOf(this.tenancy, this.row);
    throw new Error(
      this.tenancy === RETURNED
        ? "Cannot use a view after its each has returned: it was only borrowed. Keep world.copy instead"
        : `Cannot use a view of entity ${
          formatEntity(entity)
        }: it was despawned. Keep world.copy instead`,
    );
  }
}

export interface View {
  /** The store's own list, whose entries are replaced when the columns grow. */
  readonly $columns: readonly ColumnArray[];
  readonly $cursor: Cursor;
}

export type ViewClass = new (columns: readonly ColumnArray[], cursor: Cursor) => View;

/**
 * The optimiser specialises each function in the source to the arrays that it has seen. So every
 * kind of array has an accessor of its own; one shared accessor is ten times slower.
 */
function accessor(code: number, index: number): PropertyDescriptor & ThisType<View> {
  switch (code) {
    case F64:
    case ENTITY:
      return {
        get() {
          return this.$columns[index][this.$cursor.checkedRow()];
        },
        set(value: number) {
          this.$columns[index][this.$cursor.checkedRow()] = value;
        },
      };
    case F32:
      return {
        get() {
          return this.$columns[index][this.$cursor.checkedRow()];
        },
        set(value: number) {
          this.$columns[index][this.$cursor.checkedRow()] = value;
        },
      };
    case I32:
    case U32:
    case U16:
      return {
        get() {
          return this.$columns[index][this.$cursor.checkedRow()];
        },
        set(value: number) {
          this.$columns[index][this.$cursor.checkedRow()] = value;
        },
      };
    case BOOL:
      return {
        get() {
          return this.$columns[index][this.$cursor.checkedRow()] !== 0;
        },
        set(value: boolean) {
          this.$columns[index][this.$cursor.checkedRow()] = value ? 1 : 0;
        },
      };
    default:
      return {
        get() {
          return this.$columns[index][this.$cursor.checkedRow()];
        },
        set(value: number) {
          this.$columns[index][this.$cursor.checkedRow()] = value;
        },
      };
  }
}

const viewClasses = new WeakMap<Layout, ViewClass>();

/** The class of a layout's views. Worlds share it, so that code warmed by one is fast in all. */
export function viewClassOf(layout: Layout): ViewClass {
  let viewClass = viewClasses.get(layout);
  if (!viewClass) viewClasses.set(layout, viewClass = makeViewClass(layout));
  return viewClass;
}

function makeViewClass({ name, fields, methods }: Layout): ViewClass {
  class ColumnView implements View {
    declare readonly $columns: readonly ColumnArray[];
    declare readonly $cursor: Cursor;

    constructor(columns: readonly ColumnArray[], cursor: Cursor) {
      this.$columns = columns;
      this.$cursor = cursor;
    }

    toJSON(): object {
      return Object.fromEntries(fields.map(({ name }) => [name, Reflect.get(this, name)]));
    }

    [Symbol.for("nodejs.util.inspect.custom")](): object {
      return this.toJSON();
    }
  }
  const { prototype } = ColumnView;
  fields.forEach(({ name, code }, index) =>
    Object.defineProperty(prototype, name, accessor(code, index))
  );
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(methods));
  reserveClass(ColumnView, `It is a view. Pass ${name}(world.copy(entity, ${name}))`);
  return ColumnView;
}
