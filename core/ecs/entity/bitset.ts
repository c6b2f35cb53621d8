import { BLOCK_ROWS, BLOCK_SHIFT, capacityFor, grown } from "./entity.ts";

/** The index of the lowest set bit. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export function countBits(bits: number): number {
  let count = 0;
  for (; bits !== 0; bits &= bits - 1) count++;
  return count;
}

/** A set of rows. One summary word covers a block, so that searches skip what is empty. */
export class Bitset {
  /** A bit for each row. Always a whole number of blocks long. */
  words: Int32Array = new Int32Array(0);
  /** A bit for each word that is not 0. */
  summary: Int32Array = new Int32Array(0);
  /** Increases with every change, which is how caches know that they are stale. */
  version = 0;

  /** `onWordUsed` is called for each word that gains its first row. */
  constructor(readonly onWordUsed?: (word: number) => void) {}

  has(row: number): boolean {
    const word = row >> 5;
    return word < this.words.length && (this.words[word] & (1 << row)) !== 0;
  }

  add(row: number): void {
    this.addBits(row >> 5, 1 << row);
  }

  /** Adds from 1 to 32 rows of one word. */
  addBits(word: number, mask: number): void {
    if (word >= this.words.length) this.reserve(word << 5);
    const before = this.words[word];
    this.words[word] = before | mask;
    this.version++;
    if (before !== 0) return;
    this.summary[word >> 5] |= 1 << word;
    this.onWordUsed?.(word);
  }

  /** Adds the rows from `start` up to `end`. */
  addRange(start: number, end: number): void {
    this.reserve(end - 1);
    for (let row = start; row < end; row = (row | 31) + 1) {
      const count = Math.min(end, (row | 31) + 1) - row;
      this.addBits(row >> 5, (-1 >>> (32 - count)) << row);
    }
  }

  clearBlock(block: number): void {
    if (this.summary[block] === 0) return;
    this.words.fill(0, block << 5, (block + 1) << 5);
    this.summary[block] = 0;
    this.version++;
  }

  delete(row: number): void {
    this.deleteBits(row >> 5, 1 << row);
  }

  /** Deletes up to 32 rows of one word, and returns the bits that were set. */
  deleteBits(word: number, mask: number): number {
    if (word >= this.words.length) return 0;
    const before = this.words[word];
    const deleted = before & mask;
    if (deleted === 0) return 0;
    this.words[word] = before ^ deleted;
    if (before === deleted) this.summary[word >> 5] &= ~(1 << word);
    this.version++;
    return deleted;
  }

  /** The lowest row in `block` or a later one, or -1. */
  firstFrom(block: number): number {
    for (const { summary } = this; block < summary.length; block++) {
      if (summary[block] === 0) continue;
      const word = (block << 5) + lowestBit(summary[block]);
      return (word << 5) + lowestBit(this.words[word]);
    }
    return -1;
  }

  /** Visits each word that has a row, in ascending order. `visit` may delete that word's rows. */
  eachWord(visit: (word: number, mask: number) => void): void {
    const { summary, words } = this;
    for (let block = 0; block < summary.length; block++) {
      for (let left = summary[block]; left !== 0; left &= left - 1) {
        const word = (block << 5) + lowestBit(left);
        visit(word, words[word]);
      }
    }
  }

  clear(): void {
    this.words.fill(0);
    this.summary.fill(0);
    this.version++;
  }

  reserve(row: number): void {
    if (row >> 5 < this.words.length) return;
    const rows = Math.max(BLOCK_ROWS, capacityFor(row, this.words.length << 5));
    this.words = grown(this.words, rows >> 5);
    this.summary = grown(this.summary, rows >> BLOCK_SHIFT);
  }
}
