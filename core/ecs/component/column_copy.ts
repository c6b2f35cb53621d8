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

/** Up to this many rows, compiling a comparer would cost more than it saves. */
const FEW_ROWS = 256;

/** An earlier copy of a set of columns, by row. It starts as zeroes. */
export class ColumnCopy extends ColumnSet {
  #comparer: BlockComparer | undefined;
  /** The first arrays when the comparer was made. A set replaces all of its arrays together. */
  #comparedPresent: ColumnArray | undefined;
  #comparedCopy: ColumnArray | undefined;

  /** `comparedFields` are the indices of those that `findDifferences` looks at. */
  constructor(
    readonly present: ColumnSet,
    onReplaced: () => void,
    readonly comparedFields: readonly number[] = [...present.kinds.keys()],
  ) {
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
   * Adds to `found` each of `rows` in which a compared field differs. With `shouldUpdate`, it also
   * brings those fields up to date. The rows must have been copied before.
   */
  findDifferences(rows: Bitset, found: Bitset, shouldUpdate: boolean): void {
    const { summary, words } = rows;
    const compareBlock = this.#comparerOfArrays();
    for (let block = 0; block < summary.length; block++) {
      if (summary[block] !== 0) compareBlock(words, block, found, shouldUpdate);
    }
  }

  #comparerOfArrays(): BlockComparer {
    const { present, arrays, comparedFields } = this;
    if (this.#comparedPresent === present.arrays[0] && this.#comparedCopy === arrays[0]) {
      return this.#comparer!;
    }
    this.#comparedPresent = present.arrays[0];
    this.#comparedCopy = arrays[0];
    const columns = comparedFields.map((field) => present.arrays[field]);
    const copies = comparedFields.map((field) => arrays[field]);
    const generated = this.capacity > FEW_ROWS ? generateBlockComparer(columns, copies) : undefined;
    return this.#comparer = generated ?? plainComparer(columns, copies);
  }
}

/** For a small world, and for a page that forbids generated code. */
export function plainComparer(
  present: readonly ColumnArray[],
  copies: readonly ColumnArray[],
): BlockComparer {
  return (words, block, found, shouldUpdate) => {
    for (let word = block << 5; word < (block + 1) << 5; word++) {
      for (let left = words[word]; left !== 0; left &= left - 1) {
        const row = (word << 5) + lowestBit(left);
        for (let field = 0; field < present.length; field++) {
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
