/**
 * An optimiser inlines a callback only at a call site that has never seen another. One shared loop
 * sees every system's, and pays a full call for each entity. So the loop over class components is
 * written several times over, and each of the first callbacks to meet a large query gets a copy,
 * a **lane**, to itself. The rest share the first. Which lane runs changes nothing but the speed.
 *
 * @module
 */
import type { Page } from "../component/store.ts";
import { BLOCK_ROWS, type Entity } from "../entity/entity.ts";
import { handleOf } from "../entity/entity_table.ts";

export type Visitor = (entity: Entity, ...values: unknown[]) => unknown;

/** Visits the rows from `row` up to `end`, which lie in one block, with two pages' instances. */
export type Lane = (
  visit: Visitor,
  slots: Int32Array,
  a: Page,
  b: Page,
  row: number,
  end: number,
) => void;

/** Below this many matches, finding a lane costs more than it saves. */
const LARGE = 1000;
const IN_BLOCK = BLOCK_ROWS - 1;

const LANES: readonly Lane[] = [
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
  (visit, slots, a, b, row, end) => {
    for (; row < end; row++) visit(handleOf(slots[row], row), a[row & IN_BLOCK], b[row & IN_BLOCK]);
  },
];

/** By source text, since an inline callback is a new object each time. */
const assigned = new Map<string, Lane>();

export function laneFor(visit: Visitor, matchCount: number): Lane {
  if (matchCount < LARGE) return LANES[0];
  const source = visit.toString();
  if (assigned.size + 1 < LANES.length && !assigned.has(source)) {
    assigned.set(source, LANES[assigned.size + 1]);
  }
  return assigned.get(source) ?? LANES[0];
}
