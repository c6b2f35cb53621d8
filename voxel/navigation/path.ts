/**
 * Turns a route into the points of a path. A **stretch** is the part of it between two changes of level.
 *
 * @module
 */
import { fit, isClear, type Place, SLACK } from "./clearance.ts";
import { crossing, gatesOf, pullTaut } from "./funnel.ts";
import type { NavMesh } from "./nav_mesh.ts";
import type { Route } from "./search.ts";
import type { Spot } from "./tile.ts";

/** A point of a path: where the middle of the agent's feet is, in the world. */
export interface PathPoint {
  /** Its x. */
  readonly x: number;
  /** Its height, which is that of a floor. */
  readonly y: number;
  /** Its z. */
  readonly z: number;
  /**
   * How to get here from the point before: on the level, straight up in front of a step, or straight
   * down just past an edge. The first point's is `"walk"`.
   */
  readonly move: "walk" | "climb" | "drop";
}

/** Points nearer than this to each other, or to a line, are on it. */
const NEGLIGIBLE = 8 * SLACK;

export function pathAlong(mesh: NavMesh, start: Spot, { links, end }: Route): PathPoint[] {
  const gates = gatesOf(start, links, end, mesh.body.margin);
  const corners = pullTaut(gates);
  const path = new PathWriter(mesh.body.offset);
  let stretch: Place[] = [[start.x, start.z]];
  let next = 0;
  const passCorners = (lastGate: number): void => {
    for (; next < corners.length && corners[next].gate <= lastGate; next++) {
      stretch.push([corners[next].x, corners[next].z]);
    }
  };
  const pass = (gate: number, isAlongX: boolean): Place => {
    passCorners(gate);
    return crossing(corners[next - 1], corners[next], gates[gate], isAlongX);
  };
  const finishStretch = (last: Place, y: number): void => {
    stretch.push(last);
    for (const place of cutCorners(mesh, stretch, y)) path.add(place, y, "walk");
  };

  links.forEach(({ from, to, isAlongX }, index) => {
    if (from.y === to.y) return;
    const before = pass(2 * index + 1, isAlongX);
    finishStretch(before, from.y);
    const after = pass(2 * index + 2, isAlongX);
    if (to.y > from.y) path.add(before, to.y, "climb");
    else {
      path.add(after, from.y, "walk");
      path.add(after, to.y, "drop");
    }
    stretch = [after];
  });
  passCorners(gates.length);
  const { x, z } = fit(mesh, end);
  finishStretch([x, z], end.y);
  return path.points;
}

/** The taut line keeps to the route's polygons. On open ground, a straight one may leave them. */
function cutCorners(mesh: NavMesh, stretch: readonly Place[], y: number): readonly Place[] {
  const last = stretch.length - 1;
  const kept = [stretch[0]];
  for (let from = 0; from < last; kept.push(stretch[from])) {
    let to = from + 1;
    if (to < last && isClear(mesh, stretch[from], stretch[last], y)) to = last;
    while (to + 1 < last && isClear(mesh, stretch[from], stretch[to + 1], y)) to++;
    from = to;
  }
  return kept;
}

/** Gathers points in world space, leaving out those that a walk would pass anyway. */
class PathWriter {
  readonly points: PathPoint[] = [];

  constructor(readonly offset: number) {}

  add(place: Place, y: number, move: PathPoint["move"]): void {
    const { points } = this;
    const x = place[0] + this.offset;
    const z = place[1] + this.offset;
    const last = points[points.length - 1];
    if (move === "walk" && points.length > 0) {
      if (Math.abs(x - last.x) + Math.abs(z - last.z) <= NEGLIGIBLE) return;
      if (
        points.length > 1 && last.move === "walk" &&
        isOnTheWay(points[points.length - 2], last, x, z)
      ) points.pop();
    }
    points.push(move === "walk" ? { x, y, z, move } : { x: last.x, y, z: last.z, move });
  }
}

function isOnTheWay(from: PathPoint, point: PathPoint, x: number, z: number): boolean {
  const dx = x - from.x;
  const dz = z - from.z;
  const pointX = point.x - from.x;
  const pointZ = point.z - from.z;
  const length = Math.sqrt(dx * dx + dz * dz);
  const along = pointX * dx + pointZ * dz;
  const slack = NEGLIGIBLE * length;
  return length > 0 && Math.abs(pointX * dz - pointZ * dx) <= slack && along >= -slack &&
    along <= length * length + slack;
}
