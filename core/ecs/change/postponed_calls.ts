/**
 * Batches `onAdd` and `onReparent` calls: the changes apply immediately, and the observers are
 * called after the last change. `onRemove` cannot be postponed, because it reads the component
 * before removal.
 *
 * @module
 */
import type { Store } from "../component/store.ts";
import { type Entity, rowOf } from "../entity/entity.ts";
import { runAll } from "../../errors/run_all.ts";
import type { Changes } from "./changes.ts";
import type { CallFilter, Observers } from "./observers.ts";

/**
 * Runs `change`. Then calls the `onAdd` observers, parents before their children, and the
 * `onReparent` observers, once each. They run even if `change` throws. Do not call this while
 * changes are being deferred.
 */
export function postponeObservers(
  observers: Observers,
  changes: Changes,
  change: () => void,
): void {
  const calls = observers.filter = new PostponedCalls(observers, changes);
  try {
    runAll([change, () => calls.makeAll()]);
  } finally {
    observers.filter = undefined;
  }
}

class PostponedCalls implements CallFilter {
  /**
   * The stores whose `onAdd` is still due, for each entity. A relation has a call due for each of
   * some targets, and any other store has one, for `undefined`.
   */
  readonly #added = new Map<Entity, Map<Store, Set<Entity | undefined>>>();
  readonly #reparented = new Set<Entity>();
  #isCollecting = true;

  constructor(readonly observers: Observers, readonly changes: Changes) {}

  allowsAdd(entity: Entity, store: Store, target: Entity | undefined): boolean {
    if (!this.#isCollecting) return true;
    const stores = this.#added.get(entity) ?? new Map<Store, Set<Entity | undefined>>();
    stores.set(store, (stores.get(store) ?? new Set<Entity | undefined>()).add(target));
    this.#added.set(entity, stores);
    return false;
  }

  /** A component that is removed before its `onAdd` has run gets neither call. */
  allowsRemove(entity: Entity, store: Store, target: Entity | undefined): boolean {
    const stores = this.#added.get(entity);
    const targets = stores?.get(store);
    if (!targets?.delete(target)) return true;
    if (targets.size === 0) stores!.delete(store);
    return false;
  }

  allowsReparent(child: Entity): boolean {
    if (this.#isCollecting) this.#reparented.add(child);
    return !this.#isCollecting;
  }

  makeAll(): void {
    this.#isCollecting = false;
    for (const entity of this.#parentsFirst()) this.#call(() => this.#notifyAdded(entity));
    for (const child of this.#reparented) this.#call(() => this.#notifyMoved(child));
    this.observers.throwAnyFailure();
  }

  #parentsFirst(): Entity[] {
    const { world } = this.observers;
    const seen = new Set<Entity>();
    const ordered: Entity[] = [];
    for (const entity of this.#added.keys()) {
      const ancestors: Entity[] = [];
      let next: Entity | undefined = entity;
      for (; next !== undefined && !seen.has(next); next = world.parentOf(next)) {
        seen.add(next);
        if (this.#added.has(next)) ancestors.push(next);
      }
      while (ancestors.length > 0) ordered.push(ancestors.pop()!);
    }
    return ordered;
  }

  /** Changes made by the observers apply immediately afterwards, as after any observer call. */
  #call(notify: () => void): void {
    this.changes.hold();
    notify();
    try {
      this.changes.release();
    } catch (error) {
      this.observers.fail(error as Error);
    }
  }

  #notifyAdded(entity: Entity): void {
    const stores = this.#added.get(entity)!;
    this.#added.delete(entity);
    for (const [store, targets] of stores) {
      if (!store.isOn(entity)) continue;
      for (const target of targets) {
        this.observers.notify("onAdd", store, entity, rowOf(entity), target);
      }
    }
  }

  #notifyMoved(child: Entity): void {
    if (this.observers.world.isAlive(child)) this.observers.notifyReparent(child);
  }
}
