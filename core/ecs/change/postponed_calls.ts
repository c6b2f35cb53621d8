/**
 * Makes many changes look like one to `onAdd` and `onReparent`: they apply at once, and the calls wait
 * for the last of them. `onRemove` cannot wait, since it reads what is about to go.
 *
 * @module
 */
import type { Store } from "../component/store.ts";
import { type Entity, rowOf } from "../entity/entity.ts";
import { runAll } from "../../errors/run_all.ts";
import type { Changes } from "./changes.ts";
import type { CallFilter, Observers } from "./observers.ts";

/**
 * Runs `change`, and then the observers of what it added, parents before their children, and of what it
 * reparented, once each. They run even if it throws. Changes must not be deferred at the time.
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
  /** The stores whose `onAdd` is still due, for each entity. */
  readonly #added = new Map<Entity, Set<Store>>();
  readonly #reparented = new Set<Entity>();
  #isCollecting = true;

  constructor(readonly observers: Observers, readonly changes: Changes) {}

  allowsAdd(entity: Entity, store: Store): boolean {
    if (!this.#isCollecting) return true;
    this.#added.set(entity, (this.#added.get(entity) ?? new Set<Store>()).add(store));
    return false;
  }

  /** A component that goes before its `onAdd` has run gets neither call. */
  allowsRemove(entity: Entity, store: Store): boolean {
    return !this.#added.get(entity)?.delete(store);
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
      const lineage: Entity[] = [];
      let next: Entity | undefined = entity;
      for (; next !== undefined && !seen.has(next); next = world.parentOf(next)) {
        seen.add(next);
        if (this.#added.has(next)) lineage.push(next);
      }
      while (lineage.length > 0) ordered.push(lineage.pop()!);
    }
    return ordered;
  }

  /** What the observers change applies straight afterwards, as it does after any call. */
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
    for (const store of stores) {
      if (store.isOn(entity)) this.observers.notify("onAdd", store, entity, rowOf(entity));
    }
  }

  #notifyMoved(child: Entity): void {
    if (this.observers.world.isAlive(child)) this.observers.notifyReparent(child);
  }
}
