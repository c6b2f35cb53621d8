import { capacityFor, grown } from "../entity/entity.ts";

/** What `firstEntry` and `nextEntry` return at the end of a list. */
export const NO_ENTRY = 0;

/**
 * For each bitset word of 32 rows, a list of the stores that have a member there. With it a despawn
 * visits only the component types of the entity and its neighbours, however many the world has. A
 * store stays listed after its last member is removed, until a despawn finds it empty.
 */
export class StoresByWord {
  #firstEntries: Int32Array = new Int32Array(0);
  /** Two numbers for each entry: a store's index, and the next entry. */
  #entries: Int32Array = new Int32Array(64);
  #end = 2;
  #firstFree = NO_ENTRY;

  /** The store must not be listed for the word already. */
  list(word: number, storeIndex: number): void {
    if (word >= this.#firstEntries.length) {
      const rows = capacityFor(word << 5, this.#firstEntries.length << 5);
      this.#firstEntries = grown(this.#firstEntries, rows >> 5);
    }
    const entry = this.#takeEntry();
    this.#entries[entry] = storeIndex;
    this.#entries[entry + 1] = this.#firstEntries[word];
    this.#firstEntries[word] = entry;
  }

  firstEntry(word: number): number {
    return word < this.#firstEntries.length ? this.#firstEntries[word] : NO_ENTRY;
  }

  nextEntry(entry: number): number {
    return this.#entries[entry + 1];
  }

  storeIndexAt(entry: number): number {
    return this.#entries[entry];
  }

  /** Removes an entry, given the one before it or `NO_ENTRY`. */
  unlist(word: number, previous: number, entry: number): void {
    const next = this.nextEntry(entry);
    if (previous === NO_ENTRY) this.#firstEntries[word] = next;
    else this.#entries[previous + 1] = next;
    this.#entries[entry + 1] = this.#firstFree;
    this.#firstFree = entry;
  }

  #takeEntry(): number {
    const free = this.#firstFree;
    if (free !== NO_ENTRY) {
      this.#firstFree = this.nextEntry(free);
      return free;
    }
    if (this.#end === this.#entries.length) this.#entries = grown(this.#entries, 2 * this.#end);
    this.#end += 2;
    return this.#end - 2;
  }
}
