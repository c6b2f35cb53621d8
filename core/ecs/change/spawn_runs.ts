/**
 * A **run** is a sequence of spawns that are consecutive in the buffer and in their rows. They have
 * the same tags and columns, and no links or observers. A run is applied one column at a time,
 * which is several times as fast as one entity at a time.
 *
 * @module
 */
import { type ColumnArray, writeField } from "../component/field.ts";
import type { Stores } from "../component/stores.ts";
import { NO_ENTITY } from "../entity/entity.ts";
import { slotGeneration } from "../entity/entity_table.ts";
import { KIND_BITS, SPAWN } from "./change_buffer.ts";

/** The longest run, so that its records stay in the processor's cache from column to column. */
const MAX_RUN = 256;

// Offsets in a `SPAWN` record.
const GENERATION = 1;
const END = 2;
const PARENT = 3;
const OWNER = 4;
const PARTS = 5;

/** Applies the run that starts at a record, if one does, and returns the index after it. */
export function applySpawnRun(
  stores: Stores,
  numbers: Float64Array,
  at: number,
  end: number,
): number {
  const size = (numbers[at + END] | 0) - at;
  const firstRow = numbers[at] >> KIND_BITS;
  const count = measureRun(stores, numbers, at, end, size);
  if (count < 2) return at;
  stores.entities.present.addRange(firstRow, firstRow + count);
  for (let part = at + PARTS; part < at + size;) {
    const { ownFields, columnSet, members } = stores.all[numbers[part++] | 0];
    if (ownFields.length > 0) columnSet.reserveRange(firstRow, firstRow + count);
    for (let field = 0; field < ownFields.length; field++) {
      const { code } = ownFields[field];
      const column: ColumnArray = columnSet.arrays[field];
      for (let index = 0; index < count; index++) {
        writeField(code, column, firstRow + index, numbers[part + index * size]);
      }
      part++;
    }
    members.addRange(firstRow, firstRow + count);
  }
  return at + count * size;
}

function measureRun(
  stores: Stores,
  numbers: Float64Array,
  at: number,
  end: number,
  size: number,
): number {
  const { slots } = stores.entities;
  const firstRow = numbers[at] >> KIND_BITS;
  const isNext = (count: number): boolean => {
    const record = at + count * size;
    const row = firstRow + count;
    return record < end && numbers[record] === (row << KIND_BITS | SPAWN) &&
      numbers[record + GENERATION] === slotGeneration(slots[row]) &&
      numbers[record + END] === record + size &&
      numbers[record + PARENT] === NO_ENTITY && numbers[record + OWNER] === NO_ENTITY;
  };
  if (!isNext(0) || !isNext(1)) return 0;
  // The parts are checked against the second record before any more records are looked at.
  let count = 2;
  if (matchParts(stores, numbers, at, size, count) < count) return 0;
  while (count < MAX_RUN && isNext(count)) count++;
  return matchParts(stores, numbers, at, size, count);
}

/** How many of `count` records have the first one's components. 0 if one of those rules out a run. */
function matchParts(
  stores: Stores,
  numbers: Float64Array,
  at: number,
  size: number,
  count: number,
): number {
  for (let part = at + PARTS; part < at + size;) {
    const store = stores.all[numbers[part] | 0];
    if (store.isClass || store.observed || store.hooks) return 0;
    for (let index = 1; index < count; index++) {
      if (numbers[part + index * size] !== store.index) count = index;
    }
    part += 1 + store.ownFields.length;
  }
  return count;
}
