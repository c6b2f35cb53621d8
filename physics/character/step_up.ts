import type { Vector } from "../math/isometry.ts";
import { SKIN } from "./obstacles.ts";
import { alongWall, type Slide, type Sweeper } from "./sweeper.ts";
import { add, dot, lengthOf, scaled, unit } from "./vectors.ts";

/** However slowly or slantwise it walks, it must get its foot this far towards a step. */
const MIN_APPROACH = 1.5 * SKIN;

/** Walks level. At each wall it tries the same walk a step higher, and takes that if it ends on a floor further on. */
export function walkOrStepUp(
  sweeper: Sweeper,
  from: Vector,
  motion: Vector,
  stepHeight: number,
): Slide {
  const low = sweeper.walk(from, motion);
  if (stepHeight === 0) return low;
  let raised: Vector | undefined;
  let heading = motion;
  for (const { normal, top } of low.walls) {
    // Earlier walls have turned it, and it goes on along them.
    const arriving = heading;
    const isTurned = arriving !== motion;
    heading = alongWall(motion, normal);
    if (top > from.y + stepHeight || Math.abs(normal.x) + Math.abs(normal.z) < 1e-3) continue;
    const inward = unit({ x: -normal.x, y: 0, z: -normal.z });
    const approach = dot(arriving, inward);
    if (approach < 1e-3 * lengthOf(motion)) continue;

    raised ??= sweeper.sweep(from, { x: 0, y: stepHeight, z: 0 }).end;
    const lack = Math.max(0, MIN_APPROACH - approach);
    const onward = isTurned ? onwardAlong(arriving, inward) : inward;
    const high = sweeper.walk(raised, add(isTurned ? arriving : motion, onward, lack));
    const { end, impact } = sweeper.sweep(high.end, { x: 0, y: from.y - raised.y, z: 0 });
    const isFurther = dot(add(end, low.end, -1), inward) > SKIN / 2;
    if (impact && sweeper.isFloor(impact) && end.y > low.end.y + SKIN && isFurther) {
      const pressed = isTurned ? low.walls.filter((wall) => wall.normal !== normal) : [];
      return { end, walls: [...pressed, ...high.walls] };
    }
  }
  return low;
}

/** The way along `heading` that gains one metre inward, unless that is much longer. */
function onwardAlong(heading: Vector, inward: Vector): Vector {
  const direction = unit(heading);
  return scaled(direction, 1 / Math.max(0.2, dot(direction, inward)));
}
