import { instanceAt, type Page, type Store } from "../component/store.ts";
import { Cursor, RETURNED } from "../component/view.ts";
import { BLOCK_ROWS, BLOCK_SHIFT, type Entity } from "../entity/entity.ts";
import { type EntityTable, handleOf, tenancyOf } from "../entity/entity_table.ts";
import { laneFor, type Visitor } from "./lanes.ts";
import type { Matches } from "./matches.ts";

const NOTHING: Page = Array.from({ length: BLOCK_ROWS });

/** Calls `visit` with each match's values. With `until`, gives the entity at which it returned true. */
export function visitMatches(
  entities: EntityTable,
  matches: Matches,
  stores: readonly Store[],
  visit: Visitor,
  until: boolean,
): Entity | undefined {
  if (matches.count === 0) return undefined;
  // A spawn may replace the table's array, but it cannot change the slots of these rows.
  const { slots } = entities;
  if (!until && fitsLane(stores, visit)) {
    return void visitClasses(slots, matches, stores[0].pages, stores.at(1)?.pages, visit);
  }
  const cursor = new Cursor(entities, 0, RETURNED);
  try {
    return visitAny(slots, matches, stores, cursor, visit, until);
  } finally {
    cursor.tenancy = RETURNED;
  }
}

/** A lane always passes two values. A callback that names its only one does not notice the other. */
function fitsLane(stores: readonly Store[], visit: Visitor): boolean {
  if (stores.length === 1) return stores[0].isClass && visit.length === 2;
  return stores.length === 2 && stores[0].isClass && stores[1].isClass;
}

/** The commonest queries, of one or two classes, go a page at a time. */
function visitClasses(
  slots: Int32Array,
  { spans, spansLength, count }: Matches,
  first: readonly Page[],
  second: readonly Page[] | undefined,
  visit: Visitor,
): void {
  const lane = laneFor(visit, count);
  for (let span = 0; span < spansLength; span += 2) {
    for (let start = spans[span], end = spans[span + 1]; start < end;) {
      const block = start >> BLOCK_SHIFT, stop = Math.min(end, (block + 1) << BLOCK_SHIFT);
      lane(visit, slots, first[block], second === undefined ? NOTHING : second[block], start, stop);
      start = stop;
    }
  }
}

function visitAny(
  slots: Int32Array,
  { spans, spansLength }: Matches,
  stores: readonly Store[],
  cursor: Cursor,
  visit: Visitor,
  until: boolean,
): Entity | undefined {
  // Views follow the cursor, so only the instances are fetched for each row.
  const values: unknown[] = [], instances: number[] = [];
  for (const store of stores) {
    if (store.isClass) instances.push(values.length);
    values.push(store.viewOn(cursor));
  }
  for (let span = 0; span < spansLength; span += 2) {
    for (let row = spans[span], end = spans[span + 1]; row < end; row++) {
      const entity = handleOf(slots[row], row);
      cursor.row = row;
      cursor.tenancy = tenancyOf(slots[row]);
      for (let next = 0; next < instances.length; next++) {
        const position = instances[next];
        values[position] = instanceAt(stores[position].pages, row);
      }
      if (call(visit, entity, values) && until) return entity;
    }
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
