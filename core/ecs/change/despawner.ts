import type { Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import { NO_ENTRY } from "../component/stores_by_word.ts";
import type { Labels } from "../debug/labels.ts";
import { capacityFor, grown } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import type { Links } from "../entity/links.ts";
import type { Observers } from "./observers.ts";

/**
 * Applies despawns. Entities keep no list of their components, so the dead are gathered in a
 * bitset and swept 32 rows at a time, from the stores that have members among those rows. Sweep
 * before any user code runs.
 */
export class Despawner {
  readonly #entities: EntityTable;
  #dead: Int32Array = new Int32Array(2);
  readonly #deadWords: number[] = [];
  #deadWordCount = 0;
  readonly #family: number[] = [];
  /** The observed stores of the entity that is being despawned. */
  readonly #watched: Store[] = [];

  constructor(
    readonly stores: Stores,
    readonly parents: Links,
    readonly owners: Links,
    readonly observers: Observers,
    readonly labels: Labels,
  ) {
    this.#entities = stores.entities;
  }

  /** Despawns the entity in `row`, its children and what it owns, and so on down. */
  despawn(row: number): void {
    if (this.parents.firstChildRow(row) >= 0 || this.owners.firstChildRow(row) >= 0) {
      return this.#despawnFamily(row);
    }
    if (this.observers.watchingRemoval > 0) this.#notify(row);
    this.#unlink(row);
    this.#kill(row);
  }

  sweep(): void {
    const count = this.#deadWordCount;
    if (count === 0) return;
    const dead = this.#dead;
    const { present } = this.#entities;
    for (let index = 0; index < count; index++) {
      const word = this.#deadWords[index];
      this.#sweepWord(word, dead[word]);
      present.deleteBits(word, dead[word]);
      this.#entities.recycle(word, dead[word]);
      dead[word] = 0;
    }
    this.#deadWordCount = 0;
  }

  #sweepWord(word: number, deadRows: number): void {
    const { all, byWord } = this.stores;
    let previous = NO_ENTRY;
    let entry = byWord.firstEntry(word);
    while (entry !== NO_ENTRY) {
      const store = all[byWord.storeIndexAt(entry)];
      const next = byWord.nextEntry(entry);
      store.deleteBits(word, deadRows);
      if (store.members.words[word] === 0) {
        store.listedWords.delete(word);
        byWord.unlist(word, previous, entry);
      } else previous = entry;
      entry = next;
    }
  }

  #despawnFamily(root: number): void {
    const family = this.#family;
    const { parents, owners } = this;
    family.push(root);
    // The list is its own queue, so no depth can overflow the stack.
    const seen = owners.size > 0 ? new Set(family) : undefined;
    for (let index = 0; index < family.length; index++) {
      this.#entities.markDespawning(family[index]);
      this.#gather(parents, family[index], seen);
      this.#gather(owners, family[index], seen);
    }
    if (this.observers.watchingRemoval > 0) {
      for (let index = family.length - 1; index >= 0; index--) this.#notify(family[index]);
    }
    for (const row of family) {
      this.#unlink(row);
      this.#kill(row);
    }
    family.length = 0;
  }

  /** An entity can be reached twice only when ownership is in play, and then `seen` is given. */
  #gather(links: Links, row: number, seen: Set<number> | undefined): void {
    for (let child = links.firstChildRow(row); child >= 0; child = links.nextSiblingRow(child)) {
      if (seen?.has(child)) continue;
      seen?.add(child);
      this.#family.push(child);
    }
  }

  #notify(row: number): void {
    const count = this.#findWatched(row);
    if (count > 0) this.sweep();
    for (let index = 0; index < count; index++) {
      this.observers.notify("onRemove", this.#watched[index], this.#entities.at(row), row);
    }
  }

  /** Fills `#watched` with the row's stores that have an `onRemove`, in their order, and counts them. */
  #findWatched(row: number): number {
    const { all, byWord } = this.stores;
    const watched = this.#watched;
    let count = 0;
    let entry = byWord.firstEntry(row >> 5);
    for (; entry !== NO_ENTRY; entry = byWord.nextEntry(entry)) {
      const store = all[byWord.storeIndexAt(entry)];
      if (store.removalOrder < 0 || !store.members.has(row)) continue;
      let place = count++;
      for (; place > 0 && watched[place - 1].removalOrder > store.removalOrder; place--) {
        watched[place] = watched[place - 1];
      }
      watched[place] = store;
    }
    return count;
  }

  #unlink(row: number): void {
    if (this.parents.size > 0) this.parents.detach(row);
    if (this.owners.size > 0) this.owners.detach(row);
  }

  #kill(row: number): void {
    this.labels.remember(row);
    this.#entities.clearSlot(row);
    const word = row >> 5;
    if (word >= this.#dead.length) {
      this.#dead = grown(this.#dead, capacityFor(row, this.#dead.length << 5) >> 5);
    }
    if (this.#dead[word] === 0) this.#deadWords[this.#deadWordCount++] = word;
    this.#dead[word] |= 1 << row;
  }
}
