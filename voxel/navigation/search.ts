/**
 * A* over polygons. Each is entered at the point of its link that best suits the goal, which on large
 * rectangles gives far straighter routes than the links' middles would.
 *
 * @module
 */
import type { ClosestPointSearch } from "./closest.ts";
import type { Mesh, Rates } from "./mesh.ts";
import { ReverseSearch, STEPS_IN_ROUND } from "./reverse_search.ts";
import { clamp, type Link, type MeshPoint, type Point, type Polygon } from "./tile.ts";

/** A way over the mesh: the links to cross, in order, and where it ends. */
export interface Route {
  readonly links: readonly Link[];
  readonly end: MeshPoint;
}

/** Weighting the heuristic above 1 breaks the ties among near-equal routes, which are most of a search. */
const HEURISTIC_WEIGHT = 1.08;

/** A binary heap of polygons, by their estimates at the time that they were added. */
class OpenList {
  size = 0;
  readonly #polygons: (Polygon | undefined)[] = [];
  #keys = new Float64Array(64);

  add(polygon: Polygon): void {
    if (this.size === this.#keys.length) this.#grow();
    const polygons = this.#polygons;
    const keys = this.#keys;
    const key = polygon.estimate;
    let at = this.size++;
    for (
      let parent = at - 1 >> 1;
      at > 0 && keys[parent] > key;
      at = parent, parent = at - 1 >> 1
    ) {
      polygons[at] = polygons[parent];
      keys[at] = keys[parent];
    }
    polygons[at] = polygon;
    keys[at] = key;
  }

  take(): Polygon {
    const polygons = this.#polygons;
    const keys = this.#keys;
    const first = polygons[0]!;
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      // Added and not tested, since a branch here is mispredicted half the time.
      if (child + 1 < size) child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      polygons[at] = polygons[child];
      keys[at] = keys[child];
    }
    polygons[at] = polygons[size];
    keys[at] = key;
    return first;
  }

  #grow(): void {
    const keys = new Float64Array(2 * this.size);
    keys.set(this.#keys);
    this.#keys = keys;
  }
}

/** What a search looks for. */
export interface Request {
  readonly starts: readonly MeshPoint[];
  readonly goal: Point;
  /** The polygon that the goal lies on, if a route may end there. */
  readonly target: Polygon | undefined;
  /** Picks an end among all that can be reached, if the target cannot. */
  readonly closest?: ClosestPointSearch;
  /** With `closest`, no polygon is left at a greater cost. Without, the search ends soon after it. */
  readonly maxCost?: number;
}

export class Search {
  readonly #open = new OpenList();
  readonly #reverse = new ReverseSearch();
  #count = 0;

  find(
    mesh: Mesh,
    { starts, goal, target, closest, maxCost = Infinity }: Request,
  ): Route | undefined {
    const open = this.#open;
    const search = ++this.#count;
    open.size = 0;
    for (const { x, z, polygon } of starts) {
      polygon.search = search;
      polygon.isClosed = false;
      polygon.via = undefined;
      polygon.entryX = x;
      polygon.entryZ = z;
      polygon.cost = polygon.estimate = 0;
      open.add(polygon);
    }
    const { byIndex: rates, forbidden } = mesh.rates;
    const maxEstimate = closest ? Infinity : highestEstimate(maxCost, mesh.rates);
    const reverse = this.#reverse;
    reverse.begin(mesh, search, starts, target, closest);
    // The reverse search gets a turn only while this one comes no nearer to the goal.
    let leastLeft = Infinity;
    let stalledSteps = 0;
    while (open.size > 0) {
      const polygon = open.take();
      if (polygon === target) return routeTo({ x: goal.x, y: goal.y, z: goal.z, polygon });
      if (polygon.isClosed) continue;
      if (polygon.estimate > maxEstimate) break;
      polygon.isClosed = true;
      if (closest) {
        const range = (maxCost - polygon.cost) / rates[polygon.rateIndex];
        if (range < 0) continue;
        if (polygon.rateIndex !== forbidden) {
          if (range === Infinity) closest.consider(polygon);
          else closest.considerWithin(polygon, range);
        }
      }
      this.#expand(mesh, polygon, goal);
      const left = polygon.estimate - polygon.cost;
      if (left < leastLeft && polygon.via) {
        leastLeft = left;
        stalledSteps = 0;
      } else if (++stalledSteps % STEPS_IN_ROUND === 0 && reverse.isSettled()) break;
    }
    return closest?.meshPoint && routeTo(closest.meshPoint);
  }

  #expand(mesh: Mesh, polygon: Polygon, goal: Point): void {
    const { entryX, entryZ, y, cost: costSoFar, rateIndex } = polygon;
    const { x: goalX, y: goalY, z: goalZ } = goal;
    const isStart = polygon.via === undefined;
    const links = mesh.linksOf(polygon);
    const { byIndex: rates, least, forbidden } = mesh.rates;
    const rate = rates[rateIndex];
    const weight = HEURISTIC_WEIGHT * least;
    const search = this.#count;
    const { margin } = mesh.shape;
    for (let index = 0; index < links.length; index++) {
      const link = links[index];
      const { to, isAlongX, at } = link;
      const isKnown = to.search === search;
      if (isKnown && to.isClosed) continue;
      if (to.rateIndex === forbidden && rateIndex !== forbidden) continue;
      const fromAlong = isAlongX ? entryZ : entryX;
      const goalAlong = isAlongX ? goalZ : goalX;
      const ahead = link.sign * (at - (isAlongX ? entryX : entryZ));
      // A start that hangs over an edge has that much of the way behind it.
      const passed = isStart && ahead < 0 && ahead >= -margin ? -ahead : 0;
      const before = passed > 0 ? 0 : Math.abs(ahead);
      const after = Math.abs(at - (isAlongX ? goalX : goalZ));
      const best = before === 0
        ? fromAlong
        : fromAlong + (goalAlong - fromAlong) * before / (before + after);
      const along = clamp(best, link.start + margin, link.end - margin);
      const moved = along - fromAlong;
      const left = along - goalAlong;
      // A metre up or down costs as much as a metre along the lower floor.
      const rise = to.y - y;
      const cost = costSoFar - passed * rate +
        Math.sqrt(before * before + moved * moved) * rate +
        Math.abs(rise) * (to.rateIndex !== rateIndex && rise < 0 ? rates[to.rateIndex] : rate);
      const estimate = cost + weight * Math.sqrt(after * after + left * left) +
        least * Math.abs(goalY - to.y);
      if (isKnown && estimate >= to.estimate) continue;
      to.search = search;
      to.isClosed = false;
      to.via = link;
      to.entryX = isAlongX ? at : along;
      to.entryZ = isAlongX ? along : at;
      to.cost = cost;
      to.estimate = estimate;
      this.#open.add(to);
    }
  }
}

function routeTo(end: MeshPoint): Route {
  const links: Link[] = [];
  for (let link = end.polygon.via; link; link = link.from.via) links.push(link);
  return { links: links.reverse(), end };
}

/**
 * The highest estimate that a search can meet before it finds a path of some cost. A route costs more
 * than the path that is straightened from it, so this is generous, and the caller checks the path.
 */
function highestEstimate(pathCost: number, { greatest }: Rates): number {
  if (pathCost === Infinity) return Infinity;
  return HEURISTIC_WEIGHT * (1.3 * pathCost + 4 + 2 * greatest);
}
