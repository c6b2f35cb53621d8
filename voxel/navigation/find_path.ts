/**
 * Answers one `findPath`, by choosing which searches to run on which mesh.
 *
 * @module
 */
import { ClosestPointSearch } from "./closest.ts";
import { CostMesh } from "./cost_mesh.ts";
import { snap } from "./locate.ts";
import type { MaterialCosts } from "./material_costs.ts";
import type { Mesh } from "./mesh.ts";
import type { NavMesh } from "./nav_mesh.ts";
import { pathAlong } from "./path.ts";
import { costOfPath, isWithin, reachOf, trimPath } from "./path_cost.ts";
import type { PathPoint } from "./path_point.ts";
import { type Request, Search } from "./search.ts";
import type { Point } from "./tile.ts";

/** Its points are on the lattice. */
export interface PathQuery {
  readonly from: Point;
  readonly to: Point;
  readonly partial: boolean;
  readonly maxCost: number;
  readonly costs: MaterialCosts | undefined;
}

export function findPath(search: Search, mesh: NavMesh, query: PathQuery): PathPoint[] | undefined {
  const { costs, partial } = query;
  if (!costs) return findOn(search, mesh, query);
  // It gets a search of its own, since a search keeps polygons alive.
  const costMesh = new CostMesh(mesh, costs);
  if (costs.rates.least < 1) return findOn(new Search(), costMesh, query);

  // No ground is cheaper than plain ground. So the plain path, which is far quicker to find, is the
  // answer unless it touches a named material.
  const plain = findOn(search, mesh, query);
  if (!plain && !partial && query.maxCost === Infinity) return undefined;
  const isPlain = plain && plain.length > 1 &&
    isWithin(costOfPath(costMesh, plain, reachOf(mesh)), costOfPath(mesh, plain));
  return isPlain ? plain : findOn(new Search(), costMesh, query);
}

function findOn(
  search: Search,
  mesh: Mesh,
  { from, to, partial, maxCost }: PathQuery,
): PathPoint[] | undefined {
  const starts = snap(mesh, from);
  if (starts.length === 0) return undefined;
  const snapped = snap(mesh, to).at(0);
  const goal = snapped ?? to;
  const target = snapped?.polygon.rateIndex === mesh.rates.forbidden ? undefined : snapped?.polygon;
  const closest = partial ? new ClosestPointSearch(mesh, goal, Infinity, true) : undefined;
  if (maxCost === Infinity) {
    return (target || closest) && pathFor(search, mesh, { starts, goal, target, closest, maxCost });
  }

  const whole = target &&
    pathFor(search, mesh, { starts, goal, target, closest: undefined, maxCost });
  if (whole && isWithin(costOfPath(mesh, whole), maxCost)) return whole;
  const part = closest &&
    pathFor(search, mesh, { starts, goal, target: undefined, closest, maxCost });
  return part && trimPath(mesh, part, maxCost);
}

function pathFor(search: Search, mesh: Mesh, request: Request): PathPoint[] | undefined {
  const route = search.find(mesh, request);
  if (!route) return undefined;
  const first = route.links[0]?.from ?? route.end.polygon;
  return pathAlong(mesh, request.starts.find(({ polygon }) => polygon === first)!, route);
}
