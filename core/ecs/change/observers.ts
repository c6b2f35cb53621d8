import type { Store } from "../component/store.ts";
import type { Labels } from "../debug/labels.ts";
import type { Stores } from "../component/stores.ts";
import type { Entity } from "../entity/entity.ts";
import { checkOptions, messageOf, show } from "../../errors/checks.ts";
import type { World } from "../../game/world.ts";

/**
 * Functions that run when a component is added or removed. Changes that they make apply immediately
 * afterwards.
 */
export interface Observer<T> {
  /**
   * Runs after the component is added, when the rest of the same spawn or bundle has been added
   * too.
   */
  readonly onAdd?: (world: World, entity: Entity, value: T) => void;
  /** Runs before the component is removed, replaced or despawned, while it can still be read. */
  readonly onRemove?: (world: World, entity: Entity, value: T) => void;
}

/** Runs after `setParent` has given an entity another parent, or none. */
export type ReparentObserver = (world: World, child: Entity) => void;

/** Decides whether each call is made now. A call about a relation's pair has a `target`. */
export interface CallFilter {
  allowsAdd(entity: Entity, store: Store, target: Entity | undefined): boolean;
  allowsRemove(entity: Entity, store: Store, target: Entity | undefined): boolean;
  allowsReparent(child: Entity): boolean;
}

/** Is told which system, observer or engine pass is running. Calls nest. */
export interface Tracer {
  enter(name: string): void;
  exit(): void;
}

/**
 * Calls observers. If one throws, the changes still finish applying, and the error is thrown
 * afterwards.
 */
export class Observers {
  /** How many stores have an `onRemove`. A despawn calls them in the order that they got one. */
  removalObservedCount = 0;
  readonly reparent: ReparentObserver[] = [];
  /** While true, no observer is called. */
  silenced = false;
  /** True while an observer is running. */
  isNotifying = false;
  /** Set by `postponeObservers`. */
  filter: CallFilter | undefined;
  /** Set while the timeline looks for a change. */
  tracer: Tracer | undefined;
  readonly #byStore: Observer<unknown>[][] = [];
  #failure: Error | undefined;

  constructor(readonly world: World, readonly stores: Stores, readonly labels: Labels) {}

  add(store: Store, observer: Observer<unknown>): void {
    const action = `observe ${this.stores.nameOf(store)}`;
    checkOptions(action, observer, ["onAdd", "onRemove"]);
    for (const [name, hook] of Object.entries(observer)) {
      if (hook === undefined || typeof hook === "function") continue;
      throw new TypeError(`Cannot ${action}: ${name} must be a function, but is ${show(hook)}`);
    }
    (this.#byStore[store.index] ??= []).push(observer);
    store.observed = true;
    if (observer.onRemove && store.removalOrder < 0) {
      store.removalOrder = this.removalObservedCount++;
    }
  }

  /** The observers of a relation get `target` as their value. */
  notify(
    hook: keyof Observer<unknown>,
    store: Store,
    entity: Entity,
    row: number,
    target?: Entity,
  ): void {
    if (this.silenced) return;
    const allows = hook === "onAdd" ? "allowsAdd" : "allowsRemove";
    if (this.filter?.[allows](entity, store, target) === false) return;
    this.isNotifying = true;
    this.tracer?.enter(`the ${hook} observer of ${this.stores.nameOf(store)}`);
    for (const observer of this.#byStore[store.index]) {
      try {
        const run = hook === "onAdd" ? observer.onAdd : observer.onRemove;
        if (run !== undefined) run(this.world, entity, target ?? store.valueAt(row));
      } catch (cause) {
        this.#failIn(`The ${hook} observer of ${this.stores.nameOf(store)}`, entity, cause);
      }
    }
    this.tracer?.exit();
    this.isNotifying = false;
  }

  notifyReparent(child: Entity): void {
    if (this.silenced || this.filter?.allowsReparent(child) === false) return;
    this.isNotifying = true;
    this.tracer?.enter("an onReparent observer");
    for (const observer of this.reparent) {
      try {
        observer(this.world, child);
      } catch (cause) {
        this.#failIn("An onReparent observer", child, cause);
      }
    }
    this.tracer?.exit();
    this.isNotifying = false;
  }

  /** Keeps the first error of a batch of changes. */
  fail(error: Error): void {
    this.#failure ??= error;
  }

  throwAnyFailure(): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
  }

  #failIn(who: string, entity: Entity, cause: unknown): void {
    this.fail(
      new Error(`${who} threw for ${this.labels.of(entity)}: ${messageOf(cause)}`, { cause }),
    );
  }
}
