import type { Store } from "../component/store.ts";
import type { DespawnHooks } from "../component/store_hooks.ts";
import type { Stores } from "../component/stores.ts";
import { NO_ENTRY } from "../component/stores_by_word.ts";
import type { Labels } from "../debug/labels.ts";
import { capacityFor, grown } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import type { Links } from "../entity/links.ts";
import type { Observers } from "./observers.ts";

/**
 * Applies despawns. Entities keep no list of their components, so despawned rows are collected in a
 * bitset. `sweep` then removes them 32 rows at a time from the stores that have members among those
 * rows. Call `sweep` before any user code runs.
 */
export class Despawner {
  hooks: readonly DespawnHooks[] = [];
  readonly #entities: EntityTable;
  #dead: Int32Array = new Int32Array(2);
  readonly #deadWords: number[] = [];
  #deadWordCount = 0;
  readonly #subtree: number[] = [];
  /** The observed stores of the entity that is being despawned. */
  readonly #observed: Store[] = [];

  constructor(
    readonly stores: Stores,
    readonly parents: Links,
    readonly owners: Links,
    readonly observers: Observers,
    readonly labels: Labels,
  ) {
    this.#entities = stores.entities;
  }

  /** Despawns the entity in `row`, its children, what it owns and its dependents, recursively. */
  despawn(row: number): void {
    if (this.parents.firstChildRow(row) >= 0 || this.owners.firstChildRow(row) >= 0) {
      return this.#despawnSubtree(row);
    }
    const hasHooks = this.hooks.length > 0;
    if (hasHooks && this.#hasDependents(row)) return this.#despawnSubtree(row);
    if (this.observers.removalObservedCount > 0) this.#notify(row);
    if (hasHooks) this.#runHooks(row);
    this.#unlink(row);
    this.#markDead(row);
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

  #despawnSubtree(root: number): void {
    const subtree = this.#subtree;
    const { parents, owners } = this;
    subtree.push(root);
    // Breadth-first, with the list as the queue, so that a deep hierarchy cannot overflow the
    // stack.
    let seen = owners.size > 0 ? new Set(subtree) : undefined;
    for (let index = 0; index < subtree.length; index++) {
      this.#entities.markDespawning(subtree[index]);
      this.#collectChildren(parents, subtree[index], seen);
      this.#collectChildren(owners, subtree[index], seen);
      if (this.#hasDependents(subtree[index])) {
        this.#collectDependents(subtree[index], seen ??= new Set(subtree));
      }
    }
    if (this.observers.removalObservedCount > 0) {
      for (let index = subtree.length - 1; index >= 0; index--) this.#notify(subtree[index]);
    }
    for (let index = subtree.length - 1; index >= 0; index--) this.#runHooks(subtree[index]);
    for (const row of subtree) {
      this.#unlink(row);
      this.#markDead(row);
    }
    subtree.length = 0;
  }

  /**
   * An entity can be reached twice only through an owner or a dependent. `seen` is passed in that
   * case.
   */
  #collectChildren(links: Links, row: number, seen: Set<number> | undefined): void {
    for (let child = links.firstChildRow(row); child >= 0; child = links.nextSiblingRow(child)) {
      if (seen?.has(child)) continue;
      seen?.add(child);
      this.#subtree.push(child);
    }
  }

  #hasDependents(row: number): boolean {
    const { hooks } = this;
    for (let index = 0; index < hooks.length; index++) {
      if (hooks[index].hasDependents(row)) return true;
    }
    return false;
  }

  #collectDependents(row: number, seen: Set<number>): void {
    for (const hooks of this.hooks) {
      if (!hooks.hasDependents(row)) continue;
      for (const dependent of hooks.dependentsOf(row)) {
        if (seen.has(dependent)) continue;
        seen.add(dependent);
        this.#subtree.push(dependent);
      }
    }
  }

  #runHooks(row: number): void {
    const { hooks } = this;
    for (let index = 0; index < hooks.length; index++) hooks[index].beforeDespawn(row);
  }

  #notify(row: number): void {
    const count = this.#findObserved(row);
    if (count > 0) this.sweep();
    for (let index = 0; index < count; index++) {
      this.observers.notify("onRemove", this.#observed[index], this.#entities.at(row), row);
    }
  }

  /** Fills `#observed` with the row's stores that have an `onRemove`, in their order, and counts them. */
  #findObserved(row: number): number {
    const { all, byWord } = this.stores;
    const observed = this.#observed;
    let count = 0;
    let entry = byWord.firstEntry(row >> 5);
    for (; entry !== NO_ENTRY; entry = byWord.nextEntry(entry)) {
      const store = all[byWord.storeIndexAt(entry)];
      if (store.removalOrder < 0 || store.hooks || !store.members.has(row)) continue;
      let place = count++;
      for (; place > 0 && observed[place - 1].removalOrder > store.removalOrder; place--) {
        observed[place] = observed[place - 1];
      }
      observed[place] = store;
    }
    return count;
  }

  #unlink(row: number): void {
    if (this.parents.size > 0) this.parents.detach(row);
    if (this.owners.size > 0) this.owners.detach(row);
  }

  #markDead(row: number): void {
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
