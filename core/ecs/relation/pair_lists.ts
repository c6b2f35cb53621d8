import { capacityFor, grown } from "../entity/entity.ts";

/** Pairs are numbered from 1, so that the zeroes of a new array mean "none". */
export const NO_PAIR = 0;

/**
 * One direction of a relation's index: for each row, a doubly linked list of the pairs that have
 * the row at one end. The order of a list depends on past edits, so callers must sort what they
 * read.
 */
export class PairLists {
  /** By pair: the row whose list it is in. */
  rows: Int32Array = new Int32Array(0);
  /** By pair: the next pair in its list. */
  next: Int32Array = new Int32Array(0);
  /** By pair. A first pair's entry is the last pair, so that appending needs no walk. */
  #previous: Int32Array = new Int32Array(0);
  #firstByRow: Int32Array = new Int32Array(0);

  first(row: number): number {
    return row < this.#firstByRow.length ? this.#firstByRow[row] : NO_PAIR;
  }

  /** Makes room for the pairs that are numbered below `capacity`. */
  growTo(capacity: number): void {
    this.rows = grown(this.rows, capacity);
    this.next = grown(this.next, capacity);
    this.#previous = grown(this.#previous, capacity);
  }

  append(row: number, pair: number): void {
    if (row >= this.#firstByRow.length) {
      this.#firstByRow = grown(this.#firstByRow, capacityFor(row, this.#firstByRow.length));
    }
    const previous = this.#previous;
    const first = this.#firstByRow[row];
    this.rows[pair] = row;
    this.next[pair] = NO_PAIR;
    if (first === NO_PAIR) {
      this.#firstByRow[row] = previous[pair] = pair;
      return;
    }
    const last = previous[pair] = previous[first];
    this.next[last] = previous[first] = pair;
  }

  /** Empties every list. No pair from `end` on may be in use. */
  clear(end: number): void {
    for (let pair = 1; pair < end; pair++) this.#firstByRow[this.rows[pair]] = NO_PAIR;
  }

  remove(pair: number): void {
    const previous = this.#previous;
    const row = this.rows[pair];
    const first = this.#firstByRow[row];
    const after = this.next[pair];
    const before = previous[pair];
    previous[after === NO_PAIR ? first : after] = before;
    if (pair === first) this.#firstByRow[row] = after;
    else this.next[before] = after;
  }
}
