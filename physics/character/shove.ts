import { dot, scaled, type Vector } from "../math/isometry.ts";
import type { Tagged } from "../query/tagged.ts";
import { Walker } from "./crowd.ts";
import type { Sweeper } from "./sweeper.ts";

/** How many characters one pushes directly, and how long a row can be pushed. */
const MOST_BESIDE = 3;
const LONGEST_ROW = 500;

/**
 * Pushes the character in focus as far as there is room, and the characters in its way ahead of it.
 * `isInTheWay` says which colliders stop one. Gives where it ends.
 */
export function shove(
  sweeper: Sweeper,
  from: Vector,
  push: Vector,
  isInTheWay: (record: Tagged) => boolean,
  pushed: Set<Walker> = new Set(),
  place = 0,
): Vector {
  const { surroundings } = sweeper;
  const { walker, crowd } = surroundings;
  const stops = (record: Tagged): boolean => record instanceof Walker || isInTheWay(record);
  pushed.add(walker);
  for (let count = 0; count < MOST_BESIDE && place < LONGEST_ROW; count++) {
    const { impact, rest } = surroundings.among(stops, () => sweeper.sweep(from, push));
    const other = impact?.record;
    if (!(other instanceof Walker) || !other.isActive || pushed.has(other)) break;
    surroundings.focus(other);
    const onward = scaled(impact!.normal, dot(rest, impact!.normal));
    crowd.move(other, shove(sweeper, other.feet, onward, isInTheWay, pushed, place + 1));
    surroundings.focus(walker);
  }
  return surroundings.among(stops, () => sweeper.drift(from, push)).end;
}
