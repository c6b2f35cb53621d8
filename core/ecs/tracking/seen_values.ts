import type { Bitset } from "../entity/bitset.ts";

/** One cursor's copy of a component's values, as its reader last saw them. */
export interface SeenValues {
  /**
   * Adds to `found` each of `rows` whose value differs from the copy. With `shouldUpdate`, it also
   * brings the copy of those rows up to date.
   */
  findDifferences(rows: Bitset, found: Bitset, shouldUpdate: boolean): void;
  /** Copies the rows of one bitset word that are set in `mask`. */
  copy(word: number, mask: number): void;
  /** Releases what it holds for the rows of one bitset word that are set in `mask`. */
  release(word: number, mask: number): void;
  /** Returns a function that puts one row of the copy back as it is now. */
  keepRow(row: number): () => void;
}
