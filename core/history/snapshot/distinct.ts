/**
 * Remembers which class stores hold no instance twice, which lets a capture skip looking for that.
 * It holds until the store's members next change, as they do on any add.
 *
 * @module
 */
import type { Store } from "../../ecs/component/store.ts";
import { countRows, type GameState } from "./game_state.ts";

const distinctAt = new WeakMap<Store, number>();

export function isDistinct(store: Store): boolean {
  return distinctAt.get(store) === store.members.version;
}

/** Call it when a store's instances are those of a component whose roots begin at `start`. */
export function noteInstances(
  store: Store,
  { graph: { numbers }, components }: GameState,
  index: number,
  start: number,
): void {
  const end = start + countRows(components[index].spans);
  let root = start + 1;
  // Objects are numbered as they are met, so a repeat is out of order.
  while (root < end && numbers[root] > numbers[root - 1]) root++;
  distinctAt.set(store, root === end ? store.members.version : -1);
}
