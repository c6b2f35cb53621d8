import type { Observers } from "../change/observers.ts";
import type { Relation } from "../component/component.ts";
import type { Store } from "../component/store.ts";
import type { DespawnHooks, StoreHooks } from "../component/store_hooks.ts";
import { type Entity, NO_ENTITY, rowOf } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";
import { NO_PAIR } from "./pair_lists.ts";
import { PairTable } from "./pair_table.ts";

/** What a relation needs of its world in order to apply changes. */
export interface RelationHost {
  readonly observers: Observers;
  /** Completes the despawns that have applied so far. Call it before any observer. */
  sweep(): void;
  /** Requests a despawn. */
  despawn(entity: Entity): void;
}

/**
 * One relation in one world. It keeps the tag's store and the table of pairs in step, and calls
 * observers once for each pair.
 */
export class RelationStore implements StoreHooks, DespawnHooks {
  readonly type: Relation;
  readonly pairs: PairTable;
  readonly despawnsSources: boolean;
  readonly #entities: EntityTable;
  readonly #host: RelationHost;
  /** The target rows that the current spawn or bundle has added, whose `onAdd` is still due. */
  readonly #unannounced: number[] = [];
  /** Whether `beforeAdd` has called `onRemove` for the exclusive pair that is about to be replaced. */
  #isRemovalAnnounced = false;

  constructor(readonly store: Store, host: RelationHost) {
    this.type = store.layout!.relation!;
    this.pairs = new PairTable(this.type.exclusive);
    this.despawnsSources = this.type.onTargetDespawn === "despawn";
    this.#entities = store.entities;
    this.#host = host;
  }

  has(source: Entity, target: Entity): boolean {
    return this.#entities.holds(source) && this.#entities.holds(target) &&
      this.pairs.find(rowOf(source), rowOf(target)) !== NO_PAIR;
  }

  /** Adds a pair that does not exist, and calls no observer. */
  link(source: number, target: number): void {
    this.pairs.add(source, target);
    if (!this.store.members.has(source)) this.store.members.add(source);
  }

  /** Deletes a pair by its number, and calls no observer. */
  unlink(pair: number): void {
    const { pairs } = this;
    const source = pairs.bySource.rows[pair];
    pairs.delete(pair);
    if (pairs.bySource.first(source) === NO_PAIR) this.store.deleteBits(source >> 5, 1 << source);
  }

  beforeAdd(row: number, target: Entity): void {
    const { pairs } = this;
    if (!pairs.exclusive || !this.store.observed || this.#isRemovalAnnounced) return;
    const old = pairs.bySource.first(row);
    if (old === NO_PAIR || this.#entities.at(pairs.byTarget.rows[old]) === target) return;
    this.#announceRemoval(old);
    this.#isRemovalAnnounced = true;
  }

  add(row: number, target: Entity): boolean {
    const { pairs } = this;
    const targetRow = rowOf(target);
    if (!this.#entities.holds(target) || !this.#entities.present.has(targetRow)) {
      this.#addDespawnedTarget(row);
      return false;
    }
    if (pairs.find(row, targetRow) !== NO_PAIR) return true;
    const replaced = pairs.exclusive ? pairs.bySource.first(row) : NO_PAIR;
    if (replaced !== NO_PAIR) {
      this.#announceRemoval(replaced);
      // The tag stays, so queries keep their matches, and change detection sees no removal.
      pairs.delete(replaced);
    }
    this.link(row, targetRow);
    if (this.store.observed) this.#unannounced.push(targetRow);
    return true;
  }

  afterAdd(row: number): void {
    const targets = this.#unannounced;
    for (const target of targets) this.#notify("onAdd", row, target);
    targets.length = 0;
  }

  remove(row: number, target: Entity): void {
    if (target === NO_ENTITY) return this.#removeTargets(row);
    const pair = this.#entities.holds(target) ? this.pairs.find(row, rowOf(target)) : NO_PAIR;
    if (pair !== NO_PAIR) this.#removePair(pair);
  }

  hasDependents(row: number): boolean {
    return this.despawnsSources && this.pairs.byTarget.first(row) !== NO_PAIR;
  }

  dependentsOf(row: number): number[] {
    return this.#copyListed(this.pairs.listSources(row));
  }

  beforeDespawn(row: number): void {
    if (this.pairs.size === 0) return;
    this.#removeTargets(row);
    this.#removeSources(row);
  }

  /** Gives the result that there would be if the target had been despawned just after the add. */
  #addDespawnedTarget(row: number): void {
    if (this.pairs.exclusive) this.#removeTargets(row);
    if (this.despawnsSources) this.#host.despawn(this.#entities.at(row));
  }

  #removeTargets(source: number): void {
    const { pairs } = this;
    const { bySource } = pairs;
    if (bySource.first(source) === NO_PAIR) return;
    if (!this.store.observed || pairs.exclusive) {
      while (bySource.first(source) !== NO_PAIR) this.#removePair(bySource.first(source));
      return;
    }
    for (const target of this.#copyListed(pairs.listTargets(source))) {
      this.#removePair(pairs.find(source, target));
    }
  }

  #removeSources(target: number): void {
    const { pairs } = this;
    const { byTarget } = pairs;
    if (byTarget.first(target) === NO_PAIR) return;
    if (!this.store.observed) {
      while (byTarget.first(target) !== NO_PAIR) this.unlink(byTarget.first(target));
      return;
    }
    for (const source of this.#copyListed(pairs.listSources(target))) {
      this.#removePair(pairs.find(source, target));
    }
  }

  #removePair(pair: number): void {
    this.#announceRemoval(pair);
    this.unlink(pair);
  }

  #announceRemoval(pair: number): void {
    if (!this.store.observed) return;
    const { bySource, byTarget } = this.pairs;
    if (this.#isRemovalAnnounced) this.#isRemovalAnnounced = false;
    // A later part of one bundle has replaced an exclusive pair, so neither observer sees that pair.
    else if (this.#unannounced.length > 0) this.#unannounced.length = 0;
    else this.#notify("onRemove", bySource.rows[pair], byTarget.rows[pair]);
  }

  #notify(hook: "onAdd" | "onRemove", source: number, target: number): void {
    const entities = this.#entities;
    this.#host.sweep();
    this.#host.observers.notify(hook, this.store, entities.at(source), source, entities.at(target));
  }

  /** An observer that looks up pairs would overwrite the table's own list. */
  #copyListed(count: number): number[] {
    const rows: number[] = [];
    for (let index = 0; index < count; index++) rows.push(this.pairs.listed[index]);
    return rows;
  }
}
