import { instanceAt, type Store } from "../component/store.ts";
import type { Stores } from "../component/stores.ts";
import { type Entity, NO_ENTITY, rowOf } from "../entity/entity.ts";
import { type EntityTable, slotGeneration } from "../entity/entity_table.ts";
import { Links } from "../entity/links.ts";
import type { KernelMemory } from "../kernel/kernel_memory.ts";
import {
  ADD,
  type ChangeBuffer,
  DESPAWN,
  FOREVER,
  KIND_BITS,
  REMOVE,
  REMOVE_PAIR,
  SPAWN,
} from "./change_buffer.ts";
import { Despawner } from "./despawner.ts";
import type { Observers } from "./observers.ts";
import type { RemovalTimers } from "./removal_timers.ts";
import { applySpawnRun } from "./spawn_runs.ts";

/** How many rounds of observers may respond to changes with more changes. */
const MAX_ROUNDS = 1_000_000;

const KIND_MASK = (1 << KIND_BITS) - 1;

/** Applies buffered changes in order, and then those that their observers made. */
export class Applier {
  readonly parents: Links = new Links();
  readonly owners: Links = new Links();
  readonly despawner: Despawner;
  readonly #stores: Stores;
  readonly #entities: EntityTable;
  /** The observed stores that the current record has added to. */
  readonly #added: Store[] = [];

  constructor(
    readonly buffer: ChangeBuffer,
    readonly observers: Observers,
    readonly timers: RemovalTimers,
    readonly kernelMemory: KernelMemory,
  ) {
    this.#stores = buffer.stores;
    this.#entities = buffer.stores.entities;
    this.despawner = new Despawner(
      this.#stores,
      this.parents,
      this.owners,
      observers,
      observers.labels,
    );
  }

  /** Empties the buffer, even when an observer throws. The caller must be deferring changes. */
  applyAll(): void {
    const { buffer, observers } = this;
    for (let at = 0, round = 0; at < buffer.length; round++) {
      if (round === MAX_ROUNDS) {
        observers.silenced = true;
        observers.fail(
          new Error(
            `Cannot finish applying changes: observers have set each other off ${MAX_ROUNDS} times over. ` +
              "Look for an onAdd and an onRemove that undo each other",
          ),
        );
      }
      at = this.#applyRecords(at, buffer.length);
    }
    observers.silenced = false;
    this.despawner.sweep();
    buffer.clear();
    this.kernelMemory.openIfLarge();
    observers.throwAnyFailure();
  }

  #applyRecords(at: number, end: number): number {
    // An observer may replace the buffer's array, but the old one still holds these records.
    const { numbers } = this.buffer;
    const entities = this.#entities;
    while (at < end) {
      const header = numbers[at] | 0;
      const row = header >> KIND_BITS;
      const kind = header & KIND_MASK;
      const exists = slotGeneration(entities.slots[row]) === (numbers[at + 1] | 0);
      if (kind === SPAWN) {
        const afterRun = applySpawnRun(this.#stores, numbers, at, end);
        if (afterRun === at && exists) this.#spawn(row, numbers, at);
        at = afterRun === at ? numbers[at + 2] | 0 : afterRun;
      } else if (kind === DESPAWN) {
        if (exists) this.despawner.despawn(row);
        at += 2;
      } else if (kind === ADD) {
        if (exists && this.observers.removalObservedCount > 0) {
          this.#beforeReplacing(row, numbers, at);
        }
        if (exists) this.#addParts(row, numbers, at + 4, numbers[at + 2] | 0, numbers[at + 3]);
        at = numbers[at + 2] | 0;
      } else if (kind === REMOVE_PAIR) {
        const { hooks } = this.#stores.all[numbers[at + 2] | 0];
        if (exists) hooks!.remove(row, numbers[at + 3] as Entity);
        at += 4;
      } else {
        if (exists && kind === REMOVE) this.#remove(row, this.#stores.all[numbers[at + 2] | 0]);
        else if (exists) this.#reparent(entities.at(row), numbers[at + 2] as Entity);
        at += 3;
      }
    }
    return at;
  }

  #spawn(row: number, numbers: Float64Array, at: number): void {
    const parent = numbers[at + 3] as Entity;
    const owner = numbers[at + 4] as Entity;
    if ((parent !== NO_ENTITY || owner !== NO_ENTITY) && !this.#link(row, parent, owner)) return;
    this.#entities.present.add(row);
    this.#addParts(row, numbers, at + 5, numbers[at + 2] | 0, FOREVER);
  }

  /**
   * If the parent or owner is already despawned, the entity would have been too, so the spawn is
   * dropped.
   */
  #link(row: number, parent: Entity, owner: Entity): boolean {
    const entities = this.#entities;
    if (
      (parent !== NO_ENTITY && !entities.holds(parent)) ||
      (owner !== NO_ENTITY && !entities.holds(owner))
    ) {
      entities.release(row);
      return false;
    }
    if (parent !== NO_ENTITY) this.parents.attach(row, rowOf(parent));
    if (owner !== NO_ENTITY) this.owners.attach(row, rowOf(owner));
    return true;
  }

  #addParts(
    row: number,
    numbers: Float64Array,
    at: number,
    end: number,
    removeAfter: number,
  ): void {
    const { all } = this.#stores;
    while (at < end) {
      const store = all[numbers[at++] | 0];
      if (store.isClass) {
        const instance = this.buffer.instances[numbers[at++] | 0]!;
        if (store.observed) this.#beforeAdd(row, store, instance);
        store.setInstance(row, instance);
      } else if (store.hooks !== undefined) {
        this.#addThroughHooks(row, store, numbers[at++] as Entity, removeAfter);
        continue;
      } else {
        if (store.observed) this.#beforeAdd(row, store, undefined);
        store.setFields(row, numbers, at);
        at += store.ownFields.length;
      }
      store.members.add(row);
      store.cancelTimer?.(row);
      if (removeAfter !== FOREVER) this.timers.start(this.#entities.at(row), store, removeAfter);
    }
    if (this.#added.length === 0) return;
    for (const store of this.#added) {
      if (store.hooks) store.hooks.afterAdd(row);
      else this.#notify("onAdd", store, row);
    }
    this.#added.length = 0;
  }

  #addThroughHooks(row: number, store: Store, target: Entity, removeAfter: number): void {
    if (!store.hooks!.add(row, target)) return;
    if (store.observed && !this.#added.includes(store)) this.#added.push(store);
    store.cancelTimer?.(row);
    if (removeAfter !== FOREVER) this.timers.start(this.#entities.at(row), store, removeAfter);
  }

  /** Calls every `onRemove` of an add before anything is written, so that they see the old entity. */
  #beforeReplacing(row: number, numbers: Float64Array, record: number): void {
    for (let at = record + 4; at < numbers[record + 2];) {
      const store = this.#stores.all[numbers[at++] | 0];
      if (store.hooks) {
        store.hooks.beforeAdd(row, numbers[at++] as Entity);
        continue;
      }
      const instance = store.isClass ? this.buffer.instances[numbers[at++] | 0] : undefined;
      if (store.observed) this.#beforeAdd(row, store, instance);
      at += store.ownFields.length;
    }
  }

  /** Observers see a new value in place of an old one as a removal and an addition. */
  #beforeAdd(row: number, store: Store, instance: object | undefined): void {
    if (this.#added.includes(store)) return;
    if (store.members.has(row)) {
      const isSame = store.isClass ? instanceAt(store.pages, row) === instance : !store.hasColumns;
      if (isSame) return;
      this.#notify("onRemove", store, row);
    }
    this.#added.push(store);
  }

  #remove(row: number, store: Store): void {
    if (!store.members.has(row)) return;
    if (store.hooks !== undefined) return store.hooks.remove(row, NO_ENTITY);
    if (store.prefabs.length > 0 || store.parts.length > 0) return this.#removeLinked(row, store);
    if (store.observed) this.#notify("onRemove", store, row);
    store.deleteBits(row >> 5, 1 << row);
  }

  /** Removing a prefab removes its members. Removing a member removes the tags of its prefabs. */
  #removeLinked(row: number, store: Store): void {
    const removed = new Set([store]);
    for (const next of removed) for (const part of next.parts) removed.add(part);
    for (const next of removed) {
      for (const prefab of next.prefabs) if (prefab.members.has(row)) removed.add(prefab);
    }
    for (const next of removed) if (next.observed) this.#notify("onRemove", next, row);
    for (const next of removed) next.deleteBits(row >> 5, 1 << row);
  }

  #reparent(child: Entity, parent: Entity): void {
    const { parents } = this;
    const row = rowOf(child);
    const parentRow = parent === NO_ENTITY ? -1 : rowOf(parent);
    if (parentRow === parents.parentRow(row)) return;
    if (parentRow >= 0 && !this.#entities.holds(parent)) return;
    // The request was checked, but an earlier change that it relied on may have been dropped since.
    if (parents.firstChildRow(row) >= 0) {
      for (
        let ancestor: number = parentRow;
        ancestor >= 0;
        ancestor = parents.parentRow(ancestor)
      ) {
        if (ancestor === row) return this.observers.fail(this.cycleError(child, parent));
      }
    }
    parents.detach(row);
    if (parentRow >= 0) parents.attach(row, parentRow);
    if (this.observers.reparent.length === 0) return;
    this.despawner.sweep();
    this.observers.notifyReparent(child);
  }

  cycleError(child: Entity, parent: Entity): Error {
    const { labels } = this.observers;
    return new Error(
      `Cannot make ${labels.of(parent)} the parent of ${
        labels.of(child)
      }: that would make a cycle, ` +
        "in which it is its own ancestor",
    );
  }

  #notify(hook: "onAdd" | "onRemove", store: Store, row: number): void {
    this.despawner.sweep();
    this.observers.notify(hook, store, this.#entities.at(row), row);
  }
}
