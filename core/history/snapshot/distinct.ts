/**
 * Remembers which class stores hold no instance twice, which lets a capture skip looking for that.
 * It holds until the store's members next change, as they do on any add.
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
  // Objects are numbered as they are met, so a repeat is out of order.
  while (root < end && numbers[root] > numbers[root - 1]) root++;
  distinctAt.set(store, root === end ? store.members.version : -1);
}
