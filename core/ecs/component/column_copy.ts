/**
 * A raw column write tells the engine nothing, so the only way to find one is to compare the columns
 * with an earlier copy. `ColumnBaseline` and change detection both do that here.
 *
 * @module
 */
import { differs } from "../../math/differs.ts";
import { type Bitset, lowestBit } from "../entity/bitset.ts";
import type { Row } from "../entity/entity.ts";
import { ColumnSet } from "./column_set.ts";
import type { ColumnArray } from "./field.ts";
import { type BlockComparer, generateBlockComparer } from "./generated_code.ts";

/** An earlier copy of a set of columns, by row. It starts as zeroes. */
export class ColumnCopy extends ColumnSet {
  constructor(readonly present: ColumnSet, onReplaced: () => void = () => {}) {
    super(present.kinds, onReplaced);
  }

  /** Copies the rows from `start` up to `end`, without comparing them. */
  copyRange(start: number, end: number): void {
    this.reserveRange(start, end);
    const present = this.present.arrays;
    const copies = this.arrays;
    for (let field = 0; field < copies.length; field++) {
      copies[field].set(present[field].subarray(start, end), start);
    }
  }

  /** Brings some ascending rows up to date, and sets `marks[row]` to `mark` for each that differed. */
  update(rows: ArrayLike<Row>, marks: Int32Array, mark: number): void {
    if (rows.length === 0) return;
    this.reserveRange(rows[0], rows[rows.length - 1] + 1);
    const present = this.present.arrays;
    const copies = this.arrays;
    // One column at a time, so that no loop depends on the shape of a component.
    for (let field = 0; field < copies.length; field++) {
      const update = copies[field] instanceof Float64Array ? updateFloat64 : updateOtherKind;
      update(present[field], copies[field], rows, marks, mark);
    }
  }

  /**
   * Adds to `found` each of `rows` in which one of `fields` differs. With `shouldUpdate`, it also
   * brings those fields up to date. The rows must have been copied before.
   */
  findDifferences(
    comparer: BlockComparer,
    rows: Bitset,
    found: Bitset,
    shouldUpdate: boolean,
  ): void {
    const { summary, words } = rows;
    for (let block = 0; block < summary.length; block++) {
      if (summary[block] === 0) continue;
      comparer(this.present.arrays, this.arrays, words, block, found, shouldUpdate);
    }
  }
}

/** The comparers of all worlds, by the kinds and positions of the fields that they compare. */
const comparers = new Map<string, BlockComparer>();

/** The function that compares some fields of a set, given by their indices. */
export function comparerOf({ kinds }: ColumnSet, fields: readonly number[]): BlockComparer {
  const signature = fields.map((field) => `${field} ${kinds[field].name}`).join();
  if (!comparers.has(signature)) {
    comparers.set(signature, generateBlockComparer(fields) ?? plainComparer(fields));
  }
  return comparers.get(signature)!;
}

/** For a page that forbids generated code. Tests check the generated version against it. */
export function plainComparer(fields: readonly number[]): BlockComparer {
  return (present, copies, words, block, found, shouldUpdate) => {
    for (let word = block << 5; word < (block + 1) << 5; word++) {
      for (let left = words[word]; left !== 0; left &= left - 1) {
        const row = (word << 5) + lowestBit(left);
        for (const field of fields) {
          if (!differs(copies[field][row], present[field][row])) continue;
          found.add(row);
          if (shouldUpdate) copies[field][row] = present[field][row];
        }
      }
    }
  };
}

// The loop is written twice because V8 slows down an access that has seen many kinds of array.
// That must not reach the f64 columns, which hold every transform.

function updateFloat64(
  present: ColumnArray,
  copy: ColumnArray,
  rows: ArrayLike<Row>,
  marks: Int32Array,
  mark: number,
): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const value = present[row];
    if (!differs(copy[row], value)) continue;
    copy[row] = value;
    marks[row] = mark;
  }
}

function updateOtherKind(
  present: ColumnArray,
  copy: ColumnArray,
  rows: ArrayLike<Row>,
  marks: Int32Array,
  mark: number,
): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const value = present[row];
    if (!differs(copy[row], value)) continue;
    copy[row] = value;
    marks[row] = mark;
  }
}
