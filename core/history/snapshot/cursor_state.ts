/**
 * A cursor is stored as its difference from the present: only what its reader has not seen yet. So
 * a system that has seen everything adds a few bytes, whatever the size of the world.
 *
 * @module
 */
import { Bitset } from "../../ecs/entity/bitset.ts";
import type { Entity } from "../../ecs/entity/entity.ts";
import type { TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { Cursor, Question } from "../../ecs/tracking/cursor.ts";
import { type SeenColumn, SeenColumns } from "../../ecs/tracking/seen_columns.ts";
import { SeenFields } from "../../ecs/tracking/seen_fields.ts";
import { NO_SPANS, setSimulatedRows, simulatedRows } from "./packing.ts";
import { listRows } from "./spans.ts";

export interface CursorState {
  /** An index in `systems`. */
  readonly system: number;
  readonly type: string;
  readonly isClass: boolean;
  readonly question: Question;
  /** The spans of the components that the system has not seen, or that were marked as changed. */
  readonly unknown: Int32Array;
  /** The spans of the rows whose values differ from those that it saw. */
  readonly different: Int32Array;
  /** Describes what was compared. If a later game compares something else, the old values are no use. */
  readonly layout: readonly string[];
  /** For columns: the values that it saw in those rows, one field after another. */
  readonly seen: Float64Array;
  /** Whether it has `ReplacedFields` instead, as a class or a relation does. */
  readonly hasFields: boolean;
  /** The fields of `Removals`, in ascending order. */
  readonly removed: Float64Array;
  readonly shortLived: Float64Array;
  readonly hasOverflowed: boolean;
  readonly isUnasked: boolean;
}

/**
 * The row, the name and the old value of each replaced field, in turn. They are in the
 * state's graph, because an old value may be an object that is still in use elsewhere.
 */
export interface ReplacedFields {
  readonly changed: unknown[];
  /** Fields whose new object has the same contents. Digests ignore identity, so they omit these. */
  readonly equal: unknown[];
}

export type Unseen = Omit<CursorState, "system" | "type" | "isClass" | "question">;

const NO_NUMBERS = new Float64Array(0);

/** It fills in `replaced`, and does not change the cursor. */
export function captureCursor(
  registry: TypeRegistry,
  cursor: Cursor,
  replaced: ReplacedFields,
): Unseen {
  const { values, known, removals } = cursor;
  const unknown = new Bitset();
  const different = new Bitset();
  cursor.eachUnknown((word, mask) => unknown.addBits(word, mask));
  if (values instanceof SeenFields) listReplacedFields(values, known, replaced, different);
  else values?.findDifferences(known, different, false);
  const differentSpans = spansOf(different);
  return {
    unknown: spansOf(unknown),
    different: differentSpans,
    layout: layoutOf(registry, cursor),
    seen: packSeen(fieldsOf(cursor), listRows(differentSpans)),
    hasFields: values instanceof SeenFields,
    removed: sorted(removals.known),
    shortLived: sorted([...removals.shortLived]),
    hasOverflowed: removals.hasOverflowed,
    isUnasked: cursor.isUnasked,
  };
}

/** Call it after the components were restored. It skips rows that no longer have the component. */
export function restoreCursor(
  registry: TypeRegistry,
  cursor: Cursor,
  saved: Unseen,
  replaced: ReplacedFields,
): void {
  const { values, known, removals } = cursor;
  seeEverything(cursor);
  forgetSpans(cursor, saved.unknown);
  const rows = listRows(saved.different);
  const fields = fieldsOf(cursor);
  if (JSON.stringify(saved.layout) !== JSON.stringify(layoutOf(registry, cursor))) {
    forgetSpans(cursor, saved.different);
  } else if (values instanceof SeenFields) {
    for (const list of [replaced.changed, replaced.equal]) {
      for (let at = 0; at < list.length; at += 3) {
        const row = list[at] as number;
        if (known.has(row)) values.setField(row, list[at + 1] as string, list[at + 2]);
      }
    }
  } else {
    fields.forEach(({ seen }, field) => {
      for (let index = 0; index < rows.length; index++) {
        if (known.has(rows[index])) seen[rows[index]] = saved.seen[field * rows.length + index];
      }
    });
  }
  removals.known = Array.from(saved.removed) as Entity[];
  removals.shortLived = new Set(saved.shortLived) as Set<Entity>;
  removals.hasOverflowed = saved.hasOverflowed;
  cursor.isUnasked = saved.isUnasked;
}

function seeEverything({ store, known, values }: Cursor): void {
  const spans = simulatedRows(store.members).sharedSpans();
  if (values instanceof SeenFields) known.eachWord((word, mask) => values.release(word, mask));
  setSimulatedRows(known, spans);
  if (values instanceof SeenFields) known.eachWord((word, mask) => values.copy(word, mask));
  else if (values instanceof SeenColumns && spans.length > 0) {
    values.copyRange(spans[0], spans[spans.length - 1]);
  }
}

function forgetSpans(cursor: Cursor, spans: Int32Array): void {
  for (const row of listRows(spans)) cursor.forget(row >> 5, 1 << row);
}

function listReplacedFields(
  values: SeenFields,
  known: Bitset,
  { changed, equal }: ReplacedFields,
  different: Bitset,
): void {
  for (const row of simulatedRows(known).rows(false)) {
    for (const { name, seen, isChange } of values.replacedFields(row)) {
      (isChange ? changed : equal).push(row, name, seen === 0 ? 0 : seen);
      if (isChange) different.add(row);
    }
  }
}

/** Adding 0 turns -0 into 0. The comparison treats them alike, so a digest must too. */
function packSeen(fields: readonly SeenColumn[], rows: readonly number[]): Float64Array {
  if (rows.length === 0) return NO_NUMBERS;
  const packed = new Float64Array(fields.length * rows.length);
  fields.forEach(({ seen }, field) => {
    for (let index = 0; index < rows.length; index++) {
      packed[field * rows.length + index] = seen[rows[index]] + 0;
    }
  });
  return packed;
}

function fieldsOf({ values }: Cursor): SeenColumn[] {
  return values instanceof SeenColumns ? values.listFields() : [];
}

function layoutOf(registry: TypeRegistry, cursor: Cursor): string[] {
  const versionOf = (type: object): number => registry.byType.get(type)?.version ?? 1;
  if (cursor.values instanceof SeenFields) return [`v${versionOf(cursor.store.type)}`];
  return fieldsOf(cursor)
    .map(({ store, field }) => `${field.name} ${field.kind} v${versionOf(store.type)}`);
}

function spansOf(rows: Bitset): Int32Array {
  return rows.version === 0 ? NO_SPANS : simulatedRows(rows).sharedSpans();
}

function sorted(entities: readonly Entity[]): Float64Array {
  return entities.length === 0 ? NO_NUMBERS : Float64Array.from(entities).sort();
}
