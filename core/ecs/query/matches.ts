import { type Bitset, lowestBit } from "../entity/bitset.ts";
import { BLOCK_SHIFT, grown, isTransientBlock, type Row } from "../entity/entity.ts";

/** Which kinds of entity a query sees, as bit flags. */
export const SIMULATED = 1;
export const TRANSIENT = 2;

/** The rows that are in every required bitset and in no excluded one, cached. */
export class Matches {
  /** Ranges of consecutive rows, as pairs of start and end. */
  spans: Int32Array = new Int32Array(16);
  /** How much of `spans` is in use. */
  spansLength = 0;
  count = 0;
  #version = -1;
  #rows: Row[] = [];
  #rowsVersion = -1;
  #rowsAreKept = false;

  /** `required` is never empty. */
  constructor(
    readonly required: readonly Bitset[],
    readonly excluded: readonly Bitset[],
    readonly kinds: number,
  ) {}

  /** Brings `spans` and `count` up to date. */
  refresh(): this {
    // Versions only rise, so their sum changes whenever one does.
    const { required, excluded } = this;
    let version = 0;
    for (let index = 0; index < required.length; index++) version += required[index].version;
    for (let index = 0; index < excluded.length; index++) version += excluded[index].version;
    if (version !== this.#version) {
      this.#version = version;
      this.#findSpans();
    }
    return this;
  }

  /**
   * The rows as a list. The array is reused when the matches change, unless `keep` is set. That is
   * needed outside a system, where changes apply while the caller is still looping over the list.
   */
  rows(keep: boolean): readonly Row[] {
    if (this.#rowsVersion !== this.#version) {
      this.#rowsVersion = this.#version;
      this.#listRows();
    }
    if (keep) this.#rowsAreKept = true;
    return this.#rows;
  }

  includes(row: number): boolean {
    const { required, excluded } = this;
    if (row < 0 || !this.#seesBlock(row >> BLOCK_SHIFT)) return false;
    for (let index = 0; index < required.length; index++) {
      if (!required[index].has(row)) return false;
    }
    for (let index = 0; index < excluded.length; index++) {
      if (excluded[index].has(row)) return false;
    }
    return true;
  }

  #seesBlock(block: number): boolean {
    return (this.kinds & (isTransientBlock(block) ? TRANSIENT : SIMULATED)) !== 0;
  }

  #findSpans(): void {
    const { required, excluded } = this;
    this.spansLength = this.count = 0;
    let blocks = required[0].summary.length;
    for (const { summary } of required) blocks = Math.min(blocks, summary.length);
    for (let block = 0; block < blocks; block++) {
      if (!this.#seesBlock(block)) continue;
      let candidates = -1;
      for (let index = 0; index < required.length; index++) {
        candidates &= required[index].summary[block];
      }
      for (; candidates !== 0; candidates &= candidates - 1) {
        const word = (block << 5) + lowestBit(candidates);
        let bits = -1;
        for (let index = 0; index < required.length; index++) bits &= required[index].words[word];
        for (let index = 0; index < excluded.length; index++) {
          const { words } = excluded[index];
          if (word < words.length) bits &= ~words[word];
        }
        this.#appendRuns(word << 5, bits);
      }
    }
  }

  #appendRuns(firstRow: number, bits: number): void {
    if (this.spansLength + 32 > this.spans.length) {
      this.spans = grown(this.spans, 2 * this.spansLength + 32);
    }
    const { spans } = this;
    let length = this.spansLength;
    while (bits !== 0) {
      // Adding its lowest bit carries through the lowest run, and sets the bit just past it.
      const carried = (bits + (bits & -bits)) | 0;
      const start = firstRow + lowestBit(bits);
      const end = firstRow + (carried === 0 ? 32 : lowestBit(carried));
      if (length > 0 && spans[length - 1] === start) length--;
      else spans[length++] = start;
      spans[length++] = end;
      this.count += end - start;
      bits &= carried;
    }
    this.spansLength = length;
  }

  #listRows(): void {
    if (this.#rowsAreKept) this.#rows = [];
    this.#rowsAreKept = false;
    const { spans, spansLength } = this;
    const rows = this.#rows;
    let length = 0;
    for (let span = 0; span < spansLength; span += 2) {
      for (let row = spans[span], end = spans[span + 1]; row < end; row++) {
        rows[length++] = row as Row;
      }
    }
    if (rows.length !== length) rows.length = length;
  }
}
