/**
 * Records which class stores hold no instance twice, so that a capture can skip that check. A
 * record is valid until the store's members next change, which any add does.
 *
 * @module
 */
import type { Store } from "../../ecs/component/store.ts";
import type { Graph } from "../graph/graph.ts";

const distinctAt = new WeakMap<Store, number>();

export function isDistinct(store: Store): boolean {
  return distinctAt.get(store) === store.members.version;
}

/** Call it when a store's instances are the graph's roots from `start` up to `end`. */
export function noteInstances(store: Store, { numbers }: Graph, start: number, end: number): void {
  let root = start + 1;
  // Objects are numbered as they are found, so a duplicate is out of order.
  while (root < end && numbers[root] > numbers[root - 1]) root++;
  distinctAt.set(store, root === end ? store.members.version : -1);
}
