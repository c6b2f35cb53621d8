/**
 * Reads and writes one tick of a client's input, in the form that an `INPUT` message has: four numbers
 * per action, which are its index, flags, value and delta.
 *
 * @module
 */
import { HELD, PRESSED, type Seat } from "../../loop/input/seat.ts";

/** Presses and deltas accumulate, so that none is lost when two inputs land in one step. */
export function writeInput(seats: readonly Seat[], actions: readonly number[]): void {
  let first = 0;
  for (const { next: { flags, values, deltas } } of seats) {
    values.fill(0);
    for (let index = 0; index < flags.length; index++) flags[index] &= PRESSED;
    for (let at = 0; at < actions.length; at += 4) {
      const index = actions[at] - first;
      if (index < 0 || index >= flags.length) continue;
      flags[index] |= actions[at + 1] & (HELD | PRESSED);
      values[index] = actions[at + 2] + 0;
      deltas[index] += actions[at + 3];
    }
    first += flags.length;
  }
}

export function hasDeltas(actions: readonly number[]): boolean {
  for (let at = 0; at < actions.length; at += 4) if (actions[at + 3] !== 0) return true;
  return false;
}

/** A text that is equal for two inputs if they hold the same buttons. */
export function heldButtons(actions: readonly number[]): string {
  let held = "";
  for (let at = 0; at < actions.length; at += 4) {
    if (actions[at + 1] & HELD) held += `${actions[at]},`;
  }
  return held;
}

export function addDeltas(from: readonly number[], into: number[]): void {
  for (let at = 0; at < from.length; at += 4) {
    if (from[at + 3] === 0) continue;
    let match = 0;
    while (match < into.length && into[match] !== from[at]) match += 4;
    if (match === into.length) into.push(from[at], 0, 0, 0);
    into[match + 3] += from[at + 3];
  }
}
