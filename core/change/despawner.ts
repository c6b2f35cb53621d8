import type { Stores } from "../component/stores.ts";
import type { Labels } from "../debug/labels.ts";
import { capacityFor, grown } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import type { Links } from "../entity/links.ts";
import type { Observers } from "./observers.ts";

/**
 * Applies despawns. Entities keep no list of their components, so the dead are gathered in a
 * bitset and swept from every store 32 rows at a time. Sweep before any user code runs.
 */
export class Despawner {
  readonly #entities: EntityTable;
  #dead: Int32Array = new Int32Array(2);
  readonly #deadWords: number[] = [];
  #deadWordCount = 0;
  readonly #family: number[] = [];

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
    if (this.observers.watchingRemoval.length > 0) this.#notify(row);
    this.#unlink(row);
    this.#kill(row);
  }

  sweep(): void {
    const count = this.#deadWordCount;
    if (count === 0) return;
    const dead = this.#dead, words = this.#deadWords, { present } = this.#entities;
    for (const store of this.stores.all) {
      if (store.members.words.length === 0) continue;
      for (let index = 0; index < count; index++) {
        store.deleteBits(words[index], dead[words[index]]);
      }
    }
    for (let index = 0; index < count; index++) {
      present.deleteBits(words[index], dead[words[index]]);
      dead[words[index]] = 0;
    }
    this.#deadWordCount = 0;
  }

  #despawnFamily(root: number): void {
    const family = this.#family, { parents, owners } = this;
    family.push(root);
    // The list is its own queue, so no depth can overflow the stack.
    const seen = owners.size > 0 ? new Set(family) : undefined;
    for (let index = 0; index < family.length; index++) {
      this.#entities.markDying(family[index]);
      this.#gather(parents, family[index], seen);
      this.#gather(owners, family[index], seen);
    }
    if (this.observers.watchingRemoval.length > 0) {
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
    for (const store of this.observers.watchingRemoval) {
      if (!store.members.has(row)) continue;
      this.sweep();
      this.observers.notify("onRemove", store, this.#entities.at(row), row);
    }
  }

  #unlink(row: number): void {
    if (this.parents.size > 0) this.parents.detach(row);
    if (this.owners.size > 0) this.owners.detach(row);
  }

  #kill(row: number): void {
    this.labels.remember(row);
    this.#entities.release(row);
    const word = row >> 5;
    if (word >= this.#dead.length) {
      this.#dead = grown(this.#dead, capacityFor(row, this.#dead.length << 5) >> 5);
    }
    if (this.#dead[word] === 0) this.#deadWords[this.#deadWordCount++] = word;
    this.#dead[word] |= 1 << row;
  }
}
