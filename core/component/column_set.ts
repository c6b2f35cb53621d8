import { capacityFor } from "../entity/entity.ts";
import type { ColumnArray, ColumnConstructor } from "./field.ts";

/** The 32-bit words in a page of memory, which the system provides only once it is written. */
const PAGE_WORDS = 1024;

/** Typed arrays that are indexed by row, and grow together. */
export class ColumnSet {
  /** Its entries are replaced when the set grows. */
  readonly arrays: ColumnArray[];
  capacity = 0;
  /** Asked first when the set must grow. It gives true if it has made room for the row. */
  grower: ((row: number) => boolean) | undefined;

  constructor(readonly kinds: readonly ColumnConstructor[], readonly onReplaced: () => void) {
    this.arrays = kinds.map((Kind) => new Kind(0));
  }

  reserve(row: number): void {
    if (row < this.capacity || this.grower?.(row)) return;
    const capacity = capacityFor(row, this.capacity);
    this.moveTo(capacity, (Kind) => new Kind(capacity));
  }

  /** Copies the values into new arrays. The old ones stay as they are, and nothing uses them again. */
  moveTo(capacity: number, allocate: (Kind: ColumnConstructor) => ColumnArray): void {
    this.kinds.map(allocate).forEach((larger, index) => {
      copyWrittenPages(wordsOf(this.arrays[index]), wordsOf(larger));
      this.arrays[index] = larger;
    });
    this.capacity = capacity;
    this.onReplaced();
  }
}

/** Capacities are multiples of 64, so every array is a whole number of words. */
function wordsOf({ buffer, byteOffset, byteLength }: ColumnArray): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}

/** Passes over pages of zeroes, so that rows which were never written cost no resident memory. */
function copyWrittenPages(from: Int32Array, to: Int32Array): void {
  for (let start = 0; start < from.length; start += PAGE_WORDS) {
    const end = Math.min(from.length, start + PAGE_WORDS);
    let word = start;
    while (word < end && from[word] === 0) word++;
    if (word < end) to.set(from.subarray(word, end), word);
  }
}
