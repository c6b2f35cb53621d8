import type { Store } from "../component/store.ts";
import { type Entity, rowOf } from "../entity/entity.ts";
import { stepsIn } from "../../math/steps.ts";

export interface RemovalTimer {
  readonly entity: Entity;
  readonly store: Store;
  /** The component is removed at the end of this tick. */
  readonly dueTick: number;
}

/**
 * The `removeAfter` timers, grouped by the tick at which they are due, so that waiting costs
 * nothing. Removing a component cancels its timer.
 */
export class RemovalTimers {
  readonly byTick: Map<number, Set<RemovalTimer>> = new Map();
  /** The last tick whose timers have been taken. */
  doneThrough = 0;
  /** Each store's timers, by row. */
  readonly #byStore: Map<number, RemovalTimer>[] = [];

  constructor(readonly clock: { readonly tick: number; readonly fixedDelta: number }) {}

  start(entity: Entity, store: Store, seconds: number): void {
    const dueTick = this.clock.tick + stepsIn(seconds, this.clock.fixedDelta);
    this.add({ entity, store, dueTick: Math.max(dueTick, this.doneThrough + 1) });
  }

  add(timer: RemovalTimer): void {
    const { store, entity } = timer;
    store.cancelTimer ??= (row) => this.#cancel(row, store);
    store.cancelTimer(rowOf(entity));
    (this.#byStore[store.index] ??= new Map()).set(rowOf(entity), timer);
    let due = this.byTick.get(timer.dueTick);
    if (!due) this.byTick.set(timer.dueTick, due = new Set());
    due.add(timer);
  }

  #cancel(row: number, store: Store): void {
    const timers = this.#byStore[store.index];
    const timer = timers?.get(row);
    if (!timer) return;
    timers.delete(row);
    const due = this.byTick.get(timer.dueTick)!;
    due.delete(timer);
    if (due.size === 0) this.byTick.delete(timer.dueTick);
  }

  /** Replaces each timer with the result of `change`, or drops it if that is `undefined`. */
  rewrite(change: (timer: RemovalTimer) => RemovalTimer | undefined): void {
    if (this.byTick.size === 0) return;
    const timers = [...this.byTick.values()].flatMap((due) =>
      [...due].flatMap((timer) => change(timer) ?? [])
    );
    this.byTick.clear();
    this.#byStore.forEach((byEntity) => byEntity.clear());
    for (const timer of timers) this.add(timer);
  }

  /** Removes each timer that is due, and calls `take` for it. */
  takeDue(take: (entity: Entity, store: Store) => void): void {
    while (this.doneThrough < this.clock.tick) {
      const due = this.byTick.get(++this.doneThrough);
      if (!due) continue;
      for (const { entity, store } of due) {
        this.#cancel(rowOf(entity), store);
        take(entity, store);
      }
    }
  }
}
