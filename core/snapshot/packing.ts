import type { ColumnArray } from "../component/field.ts";
import type { Bitset } from "../entity/bitset.ts";
import { isTransientBlock } from "../entity/entity.ts";
import { Matches, SIMULATED } from "../query/matches.ts";

/** Below this mean length of a span, copying row by row beats copying span by span. */
const LONG_SPAN = 48;

export const NO_SPANS: Int32Array = new Int32Array(0);

/** A bitset's simulation rows. Snapshots share one copy of their spans for as long as they hold. */
class SimulatedRows extends Matches {
  #copy: Int32Array = NO_SPANS;
  #copiedAt = -1;

  constructor(readonly members: Bitset) {
    super([members], [], SIMULATED);
  }

  /** Never write to it. */
  keptSpans(): Int32Array {
    if (this.#copiedAt !== this.members.version) this.#copy = this.spans.slice(0, this.spansLength);
    this.#copiedAt = this.members.version;
    return this.#copy;
  }
}

const simulated = new WeakMap<Bitset, SimulatedRows>();

export function simulatedRows(members: Bitset): SimulatedRows {
  let rows = simulated.get(members);
  if (!rows) simulated.set(members, rows = new SimulatedRows(members));
  return rows.refresh();
}

/** Makes the simulation's rows in a bitset those of `spans`. If they already are, queries stay cached. */
export function setSimulatedRows(members: Bitset, spans: Int32Array): Matches {
  const present = simulatedRows(members);
  let same = present.spansLength === spans.length;
  for (let index = 0; same && index < spans.length; index++) {
    same = present.spans[index] === spans[index];
  }
  if (same) return present;
  for (let block = 0; block < members.summary.length; block++) {
    if (!isTransientBlock(block)) members.clearBlock(block);
  }
  for (let span = 0; span < spans.length; span += 2) members.addRange(spans[span], spans[span + 1]);
  return present.refresh();
}

type Direction = "pack" | "unpack";

/** Copies the values of `rows` between a column and its packed form. */
export function transfer(
  direction: Direction,
  rows: Matches,
  column: ColumnArray,
  packed: ColumnArray,
): void {
  const { spans, spansLength, count } = rows;
  if (count < LONG_SPAN) return copyFew(direction, rows.rows(false), column, packed);
  if (count < LONG_SPAN * (spansLength >> 1)) {
    return (direction === "pack" ? gather : scatter)(
      rows.rows(false),
      asWords(column),
      asWords(packed),
    );
  }
  for (let span = 0, at = 0; span < spansLength; span += 2) {
    const start = spans[span], length = spans[span + 1] - start;
    if (direction === "pack") packed.set(column.subarray(start, start + length), at);
    else column.set(packed.subarray(at, at + length), start);
    at += length;
  }
}

/** A loop of its own, since asking a small array for its buffer costs more than copying it. */
function copyFew(
  direction: Direction,
  rows: readonly number[],
  column: ColumnArray,
  packed: ColumnArray,
): void {
  for (let index = 0; index < rows.length; index++) {
    if (direction === "pack") packed[index] = column[rows[index]];
    else column[rows[index]] = packed[index];
  }
}

function gather(rows: readonly number[], column: ColumnArray, packed: ColumnArray): void {
  for (let index = 0; index < rows.length; index++) packed[index] = column[rows[index]];
}

function scatter(rows: readonly number[], column: ColumnArray, packed: ColumnArray): void {
  for (let index = 0; index < rows.length; index++) column[rows[index]] = packed[index];
}

/** One kind of array for each width, since a loop that meets more than four kinds turns slow. */
function asWords(array: ColumnArray): ColumnArray {
  const isOther = array instanceof Float32Array || array instanceof Uint32Array;
  return isOther ? new Int32Array(array.buffer, array.byteOffset, array.length) : array;
}
