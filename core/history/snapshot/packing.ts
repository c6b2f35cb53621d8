import type { ColumnArray, Field } from "../../ecs/component/field.ts";
import type { Bitset } from "../../ecs/entity/bitset.ts";
import { isTransientBlock } from "../../ecs/entity/entity.ts";
import { Matches, SIMULATED } from "../../ecs/query/matches.ts";

/** Below this mean length of a span, copying row by row beats copying span by span. */
const LONG_SPAN = 48;

export const NO_SPANS: Int32Array = new Int32Array(0);

/** A bitset's simulation rows. Snapshots share one copy of their spans until the rows change. */
class SimulatedRows extends Matches {
  #copy: Int32Array = NO_SPANS;
  #copiedAt = -1;

  constructor(readonly members: Bitset) {
    super([members], [], SIMULATED);
  }

  /** A copy of the spans, which snapshots share. Never write to it. */
  sharedSpans(): Int32Array {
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

/** Sets a bitset's simulation rows to `spans`. If they are unchanged, queries stay cached. */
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

/** A copy of a column's values in `rows`. */
export function pack(rows: Matches, field: Field, column: ColumnArray): ColumnArray {
  const { spans, spansLength, count } = rows;
  if (spansLength === 2) return column.slice(spans[0], spans[1]);
  if (isScattered(rows)) {
    const packed = new field.Array(count);
    gather(rows.rows(false), asWords(column), asWords(packed));
    return packed;
  }
  // Made from the first span and what follows it, which saves filling a new array with zeroes.
  const packed = new field.Array(column.subarray(spans[0], spans[0] + count));
  for (let span = 2, at = spans[1] - spans[0]; span < spansLength; span += 2) {
    packed.set(column.subarray(spans[span], spans[span + 1]), at);
    at += spans[span + 1] - spans[span];
  }
  return packed;
}

export function unpack(rows: Matches, packed: ColumnArray, column: ColumnArray): void {
  const { spans, spansLength } = rows;
  if (spansLength === 2) return column.set(packed, spans[0]);
  if (isScattered(rows)) return scatter(rows.rows(false), asWords(column), asWords(packed));
  for (let span = 0, at = 0; span < spansLength; span += 2) {
    column.set(packed.subarray(at, at += spans[span + 1] - spans[span]), spans[span]);
  }
}

function isScattered({ count, spansLength }: Matches): boolean {
  return count <= LONG_SPAN * (spansLength >> 1);
}

function gather(rows: readonly number[], column: ColumnArray, packed: ColumnArray): void {
  for (let index = 0; index < rows.length; index++) packed[index] = column[rows[index]];
}

function scatter(rows: readonly number[], column: ColumnArray, packed: ColumnArray): void {
  for (let index = 0; index < rows.length; index++) column[rows[index]] = packed[index];
}

/** One kind of array for each width, since V8 slows down a loop that sees more than four kinds. */
function asWords(array: ColumnArray): ColumnArray {
  const isOther = array instanceof Float32Array || array instanceof Uint32Array;
  return isOther ? new Int32Array(array.buffer, array.byteOffset, array.length) : array;
}
