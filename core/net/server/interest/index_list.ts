import type { Catalog } from "./catalog.ts";

/** A list of indexes into the catalog. It keeps its storage when it is emptied. */
export class IndexList {
  indexes = new Int32Array(16);
  count = 0;

  /** Makes room for `capacity` indexes in all, and returns the storage. */
  reserve(capacity: number): Int32Array {
    if (capacity > this.indexes.length) {
      const indexes = new Int32Array(2 * capacity);
      indexes.set(this.indexes);
      this.indexes = indexes;
    }
    return this.indexes;
  }

  push(index: number): void {
    this.reserve(this.count + 1)[this.count++] = index;
  }

  /** Adds an index to an ascending list, unless it is there already. */
  insert(index: number): void {
    const indexes = this.reserve(this.count + 1);
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = low + high >> 1;
      if (indexes[middle] < index) low = middle + 1;
      else high = middle;
    }
    if (low < this.count && indexes[low] === index) return;
    indexes.copyWithin(low + 1, low, this.count++);
    indexes[low] = index;
  }

  /** Turns the last update's indexes into this update's, and drops those of removed entries. */
  renumber({ entries, previousEntries }: Catalog): void {
    if (previousEntries === entries) return;
    const { indexes, count } = this;
    this.count = 0;
    for (let at = 0; at < count; at++) {
      const { index } = previousEntries[indexes[at]];
      if (index >= 0) indexes[this.count++] = index;
    }
  }
}
