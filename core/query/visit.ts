import { instanceAt, type Page, type Store } from "../component/store.ts";
import { Cursor, RETURNED } from "../component/view.ts";
import type { Entity, Row } from "../entity/entity.ts";
import { type EntityTable, handleOf, tenancyOf } from "../entity/entity_table.ts";

export type Visitor = (entity: Entity, ...values: unknown[]) => unknown;

/** Calls `visit` with each row's values. With `until`, gives the entity at which it returned true. */
export function visitRows(
  entities: EntityTable,
  rows: readonly Row[],
  stores: readonly Store[],
  visit: Visitor,
  until: boolean,
): Entity | undefined {
  if (rows.length === 0) return undefined;
  // A spawn may replace the table's array, but it cannot change the slots of these rows.
  const { slots } = entities;
  if (!until && stores.every(isClassStore)) {
    if (stores.length === 1) return void visitOneClass(slots, rows, stores[0].pages, visit);
    if (stores.length === 2) {
      return void visitTwoClasses(slots, rows, stores[0].pages, stores[1].pages, visit);
    }
  }
  const cursor = new Cursor(entities, 0, RETURNED);
  try {
    return visitAny(slots, rows, stores, cursor, visit, until);
  } finally {
    cursor.tenancy = RETURNED;
  }
}

function isClassStore(store: Store): boolean {
  return store.isClass;
}

function visitOneClass(slots: Int32Array, rows: readonly Row[], a: Page[], visit: Visitor): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    visit(handleOf(slots[row], row), instanceAt(a, row));
  }
}

function visitTwoClasses(
  slots: Int32Array,
  rows: readonly Row[],
  a: Page[],
  b: Page[],
  visit: Visitor,
): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    visit(handleOf(slots[row], row), instanceAt(a, row), instanceAt(b, row));
  }
}

function visitAny(
  slots: Int32Array,
  rows: readonly Row[],
  stores: readonly Store[],
  cursor: Cursor,
  visit: Visitor,
  until: boolean,
): Entity | undefined {
  // Views follow the cursor, so only the instances are fetched for each row.
  const values: unknown[] = stores.map((store) => store.viewOn(cursor));
  const instances = stores.flatMap((store, position) => store.isClass ? [position] : []);
  for (let index = 0; index < rows.length; index++) {
    const row = cursor.row = rows[index], entity = handleOf(slots[row], row);
    cursor.tenancy = tenancyOf(slots[row]);
    for (let next = 0; next < instances.length; next++) {
      const position = instances[next];
      values[position] = instanceAt(stores[position].pages, row);
    }
    if (call(visit, entity, values) && until) return entity;
  }
  return undefined;
}

/** Spreading costs several times a plain call, so the usual counts are written out. */
function call(visit: Visitor, entity: Entity, values: unknown[]): unknown {
  switch (values.length) {
    case 0:
      return visit(entity);
    case 1:
      return visit(entity, values[0]);
    case 2:
      return visit(entity, values[0], values[1]);
    case 3:
      return visit(entity, values[0], values[1], values[2]);
    case 4:
      return visit(entity, values[0], values[1], values[2], values[3]);
    default:
      return visit(entity, ...values);
  }
}
