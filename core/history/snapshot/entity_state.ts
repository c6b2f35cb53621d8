import {
  BLOCK_ROWS,
  capacityFor,
  type Entity,
  grown,
  isTransient,
  type Row,
} from "../../ecs/entity/entity.ts";
import { type EntityTable, handleOf, LAST_GENERATION } from "../../ecs/entity/entity_table.ts";
import type { Links } from "../../ecs/entity/links.ts";
import { setSimulatedRows } from "./packing.ts";

/** Simulation rows come in runs of seven blocks, with a transient block after each. */
const RUN = 7 * BLOCK_ROWS;
const STRIDE = 8 * BLOCK_ROWS;

/** Where a simulation row is in a state's `slots`. */
export function slotIndexOf(row: number): number {
  return row - Math.floor(row / STRIDE) * BLOCK_ROWS;
}

export function rowOfSlot(index: number): number {
  return index + Math.floor(index / RUN) * BLOCK_ROWS;
}

export function entityAt({ slots }: { readonly slots: Int32Array }, row: number): Entity {
  return handleOf(slots[slotIndexOf(row)], row);
}

/** The slots last captured from a table, or restored to it. Snapshots share them until one changes. */
const knownSlots = new WeakMap<EntityTable, { version: number; packed: Int32Array }>();

/** It increases with every spawn and despawn. */
function versionOf({ recycleCount, present }: EntityTable): number {
  return recycleCount + present.version;
}

export function captureSlots(table: EntityTable): Int32Array {
  const { slots, simulation: { used } } = table;
  const version = versionOf(table);
  const known = knownSlots.get(table);
  if (known?.version === version) return known.packed;
  const packed = new Int32Array(slots.subarray(0, used));
  for (let index = RUN, row = STRIDE; index < used; index += RUN, row += STRIDE) {
    packed.set(slots.subarray(row, row + Math.min(RUN, used - index)), index);
  }
  knownSlots.set(table, { version, packed });
  return packed;
}

export function restoreSlots(table: EntityTable, packed: Int32Array, living: Int32Array): void {
  const known = knownSlots.get(table);
  if (known?.version === versionOf(table) && known.packed === packed) return;
  const pool = table.simulation;
  const used = packed.length;
  const end = used === 0 ? 0 : rowOfSlot(used - 1) + 1;
  if (end > table.slots.length) {
    table.slots = grown(table.slots, capacityFor(end - 1, table.slots.length));
  }
  const { slots } = table;
  for (let index = 0, row = 0; index < Math.max(used, pool.used); index += RUN, row += STRIDE) {
    const part = packed.subarray(index, index + RUN);
    if (part.length > 0) slots.set(part, row);
    slots.fill(0, row + part.length, row + Math.max(0, Math.min(RUN, pool.used - index)));
  }
  setSimulatedRows(table.present, living);
  pool.used = used;
  pool.clearFreeRows();
  // The free rows are the gaps between the living entities.
  for (let span = 0, row = 0; span <= living.length; row = living[span + 1], span += 2) {
    for (const stop = span < living.length ? living[span] : end; row < stop; row++) {
      if (isTransient(row as Row)) row |= BLOCK_ROWS - 1;
      else if (slots[row] >> 2 !== LAST_GENERATION) pool.freeRow(row);
    }
  }
  knownSlots.set(table, { version: versionOf(table), packed });
}

/**
 * The pairs last captured from some links, or restored to them, which are valid until the links
 * change.
 */
const knownPairs = new WeakMap<Links, { version: number; pairs: Int32Array }>();

export function captureLinks(links: Links): Int32Array {
  const known = knownPairs.get(links);
  if (known?.version === links.version) return known.pairs;
  const pairs = Int32Array.from(listLinks(links, false));
  knownPairs.set(links, { version: links.version, pairs });
  return pairs;
}

/** Replaces the links of simulation entities. Transient ones keep theirs. */
export function restoreLinks(links: Links, pairs: Int32Array): void {
  const known = knownPairs.get(links);
  if (known?.version === links.version && known.pairs === pairs) return;
  const transient = listLinks(links, true);
  links.clear();
  for (const list of [pairs, transient]) {
    for (let index = 0; index < list.length; index += 2) links.attach(list[index], list[index + 1]);
  }
  knownPairs.set(links, { version: links.version, pairs });
}

function listLinks(links: Links, ofTransientChildren: boolean): number[] {
  const pairs: number[] = [];
  for (let parent = 0, end = links.size > 0 ? links.end : 0; parent < end; parent++) {
    for (let child = links.firstChildRow(parent); child >= 0; child = links.nextSiblingRow(child)) {
      if (isTransient(child) === ofTransientChildren) pairs.push(child, parent);
    }
  }
  return pairs;
}
