/**
 * Turns a route into the points of a path. A **segment** is the part of it between two changes of level.
 *
 * @module
 */
import { fit, isClear, MARGIN_TOLERANCE, type PointXZ } from "./clearance.ts";
import { crossing, portalsOf, pullString } from "./funnel.ts";
import { type Mesh, PLAIN_RATES } from "./mesh.ts";
import { isShortcut } from "./path_cost.ts";
import type { PathPoint } from "./path_point.ts";
import type { Route } from "./search.ts";
import type { MeshPoint } from "./tile.ts";

/** Points nearer than this to each other, or to a line, are on it. */
const EPSILON = 8 * MARGIN_TOLERANCE;

export function pathAlong(mesh: Mesh, start: MeshPoint, { links, end }: Route): PathPoint[] {
  const portals = portalsOf(start, links, end, mesh.shape.margin);
  const corners = pullString(portals);
  const path = new PathWriter(mesh.shape.offset);
  let segment: PointXZ[] = [[start.x, start.z]];
  let next = 0;
  const passCorners = (lastPortal: number): void => {
    for (; next < corners.length && corners[next].portal <= lastPortal; next++) {
      segment.push([corners[next].x, corners[next].z]);
    }
  };
  const pass = (portal: number, isAlongX: boolean): PointXZ => {
    passCorners(portal);
    return crossing(corners[next - 1], corners[next], portals[portal], isAlongX);
  };
  const finishSegment = (last: PointXZ, y: number): void => {
    segment.push(last);
    for (const place of cutCorners(mesh, segment, y)) path.add(place, y, "walk");
  };

  links.forEach(({ from, to, isAlongX, steps }, index) => {
    if (from.y === to.y) return;
    const before = pass(2 * index + 1, isAlongX);
    finishSegment(before, from.y);
    const after = pass(2 * index + 2, isAlongX);
    if (to.y > from.y) {
      path.add(before, steps?.[0].y ?? to.y, "climb");
      for (let step = 1; steps && step < steps.length; step++) {
        path.add(towards(before, after, steps[step].depth, isAlongX), steps[step - 1].y, "walk");
        path.add(after, steps[step].y, "climb");
      }
    } else {
      for (let step = (steps?.length ?? 0) - 1; steps && step > 0; step--) {
        path.add(towards(after, before, steps[step].depth, isAlongX), steps[step].y, "walk");
        path.add(after, steps[step - 1].y, "drop");
      }
      path.add(after, steps?.[0].y ?? from.y, "walk");
      path.add(after, to.y, "drop");
    }
    segment = [after];
  });
  passCorners(portals.length);
  const { x, z } = fit(mesh, end);
  finishSegment([x, z], end.y);
  return path.points;
}

/** The point on a line that is `distance` from its start along one axis, or else its end. */
function towards(from: PointXZ, to: PointXZ, distance: number, isAlongX: boolean): PointXZ {
  const axis = isAlongX ? 0 : 1;
  const share = Math.min(1, distance / Math.abs(to[axis] - from[axis]));
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** The straightened line keeps to the route's polygons. On open ground, a straight one may leave them. */
function cutCorners(mesh: Mesh, segment: readonly PointXZ[], y: number): readonly PointXZ[] {
  const last = segment.length - 1;
  const kept = [segment[0]];
  const canCut = (from: number, to: number): boolean =>
    isClear(mesh, segment[from], segment[to], y) &&
    (mesh.rates === PLAIN_RATES || isShortcut(mesh, segment.slice(from, to + 1), y));
  for (let from = 0; from < last; kept.push(segment[from])) {
    let to = from + 1;
    if (to < last && canCut(from, last)) to = last;
    while (to + 1 < last && canCut(from, to + 1)) to++;
    from = to;
  }
  return kept;
}

/** Gathers points in world space, leaving out those that a walk would pass anyway. */
class PathWriter {
  readonly points: PathPoint[] = [];

  constructor(readonly offset: number) {}

  add(place: PointXZ, y: number, move: PathPoint["move"]): void {
    const { points } = this;
    const x = place[0] + this.offset;
    const z = place[1] + this.offset;
    const last = points[points.length - 1];
    if (move === "walk" && points.length > 0) {
      if (Math.abs(x - last.x) + Math.abs(z - last.z) <= EPSILON) return;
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
  const slack = EPSILON * length;
  return length > 0 && Math.abs(pointX * dz - pointZ * dx) <= slack && along >= -slack &&
    along <= length * length + slack;
}
