import { BLOCK_ROWS, BLOCK_SHIFT, capacityFor } from "../entity/entity.ts";
import type { ColumnArray, ColumnConstructor } from "./field.ts";

/**
 * Typed arrays that are indexed by row, and grow together. It touches only the blocks of rows that
 * were reserved, because the operating system commits a page of memory only when it is first
 * written.
 */
export class ColumnSet {
  /** Its entries are replaced when the set grows. */
  readonly arrays: ColumnArray[];
  capacity = 0;
  /** Called first when the set must grow. It returns true if it has made room for the row. */
  makeRoom: ((row: number) => boolean) | undefined;
  /** 1 for each block in which a row was reserved. */
  #usedBlocks = new Uint8Array(0);

  constructor(readonly kinds: readonly ColumnConstructor[], readonly onReplaced: () => void) {
    this.arrays = kinds.map((Kind) => new Kind(0));
  }

  /** Call it before writing to a row. */
  reserve(row: number): void {
    if (row >= this.capacity) this.#grow(row);
    this.#usedBlocks[row >> BLOCK_SHIFT] = 1;
  }

  /** Reserves the rows from `start` up to `end`. */
  reserveRange(start: number, end: number): void {
    this.reserve(end - 1);
    for (let row = start; row < end; row += BLOCK_ROWS) this.reserve(row);
  }

  /** Sets every value of one array to 0. */
  clear(index: number): void {
    this.#eachUsedRange((start, end) => this.arrays[index].fill(0, start, end));
  }

  /** Copies the values into new arrays. The old ones stay as they are, and nothing uses them again. */
  moveTo(capacity: number, allocate: (Kind: ColumnConstructor) => ColumnArray): void {
    this.kinds.map(allocate).forEach((larger, index) => {
      const old = this.arrays[index];
      this.#eachUsedRange((start, end) => larger.set(old.subarray(start, end), start));
      this.arrays[index] = larger;
    });
    const usedBlocks = new Uint8Array(Math.ceil(capacity / BLOCK_ROWS));
    usedBlocks.set(this.#usedBlocks);
    this.#usedBlocks = usedBlocks;
    this.capacity = capacity;
    this.onReplaced();
  }

  #grow(row: number): void {
    if (this.makeRoom?.(row)) return;
    const capacity = capacityFor(row, this.capacity);
    this.moveTo(capacity, (Kind) => new Kind(capacity));
  }

  #eachUsedRange(visit: (start: number, end: number) => void): void {
    this.#usedBlocks.forEach((isUsed, block) => {
      if (isUsed) visit(block << BLOCK_SHIFT, (block + 1) << BLOCK_SHIFT);
    });
  }
}
