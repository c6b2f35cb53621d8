/**
 * A **patch** turns one array of packed floors into another. For each cell that differs, it has the
 * cell's index, its number of floors, and those floors. So one edited block takes a few bytes.
 *
 * @module
 */
import { areEqual, FLOOR_STRIDE, packFloors, SIDE, unpackFloors } from "./floors.ts";

/** More floors than the highest world has room for in one cell. */
const MAX_FLOORS = 1024;

export function patchBetween(from: Int16Array, to: Int16Array): Int16Array {
  const before = unpackFloors(from);
  const patch: number[] = [];
  unpackFloors(to).forEach((floors, cell) => {
    if (!areEqual(floors, before[cell])) patch.push(cell, floors.length / FLOOR_STRIDE, ...floors);
  });
  return new Int16Array(patch);
}

export function applyPatch(packed: Int16Array, patch: Int16Array): Int16Array {
  const cells = unpackFloors(packed);
  for (let at = 0; at < patch.length; at = endOfEntry(patch, at)) {
    cells[patch[at]] = Array.from(patch.subarray(at + 2, endOfEntry(patch, at)));
  }
  return packFloors(cells);
}

/** Whether something from a save is a patch. */
export function isPatch(patch: unknown): boolean {
  if (!(patch instanceof Int16Array)) return false;
  let at = 0;
  for (; at < patch.length; at = endOfEntry(patch, at)) {
    const isCell = patch[at] >= 0 && patch[at] < SIDE * SIDE;
    if (!(isCell && patch[at + 1] >= 0 && patch[at + 1] <= MAX_FLOORS)) return false;
  }
  return at === patch.length;
}

function endOfEntry(patch: Int16Array, at: number): number {
  return at + 2 + FLOOR_STRIDE * patch[at + 1];
}
