import { dot, scaled, type Vector } from "../math/isometry.ts";
import type { ColliderInfo } from "../query/collider_info.ts";
import { Controller } from "./controllers.ts";
import type { Sweeper } from "./sweeper.ts";

/** How many characters one pushes directly, and how long a row can be pushed. */
const MAX_PUSHED_DIRECTLY = 3;
const MAX_PUSH_CHAIN = 500;

/**
 * Pushes the selected character as far as there is room, and the characters in its way ahead of it.
 * `isInTheWay` says which colliders stop one. Gives where it ends.
 */
export function shove(
  sweeper: Sweeper,
  from: Vector,
  push: Vector,
  isInTheWay: (record: ColliderInfo) => boolean,
  pushed: Set<Controller> = new Set(),
  place = 0,
): Vector {
  const { obstacles } = sweeper;
  const { controller, controllerSet } = obstacles;
  const stops = (record: ColliderInfo): boolean =>
    record instanceof Controller || isInTheWay(record);
  pushed.add(controller);
  for (let count = 0; count < MAX_PUSHED_DIRECTLY && place < MAX_PUSH_CHAIN; count++) {
    const { impact, rest } = obstacles.withFilter(stops, () => sweeper.sweep(from, push));
    const other = impact?.record;
    if (!(other instanceof Controller) || !other.isActive || pushed.has(other)) break;
    obstacles.select(other);
    const onward = scaled(impact!.normal, dot(rest, impact!.normal));
    controllerSet.move(other, shove(sweeper, other.feet, onward, isInTheWay, pushed, place + 1));
    obstacles.select(controller);
  }
  return obstacles.withFilter(stops, () => sweeper.slide(from, push)).end;
}
