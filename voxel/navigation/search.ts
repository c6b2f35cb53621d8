/**
 * A* over polygons. Each is entered at the point of its link that best suits the goal, which on large
 * rectangles gives far straighter routes than the links' middles would.
 *
 * @module
 */
import type { ClosestPointSearch } from "./closest.ts";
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
  readonly #keys: number[] = [0.5];

  add(polygon: Polygon): void {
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
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      polygons[at] = polygons[child];
      keys[at] = keys[child];
    }
    polygons[at] = polygons[size];
    keys[at] = key;
    return first;
  }
}

export class Search {
  readonly #open = new OpenList();
  #count = 0;

  constructor(readonly margin: number) {}

  /**
   * A route to `goal`, which lies on `target` if on anything. If there is none, `closest` picks an end
   * among all that can be reached.
   */
  find(
    starts: readonly MeshPoint[],
    goal: Point,
    target: Polygon | undefined,
    closest?: ClosestPointSearch,
  ): Route | undefined {
    const open = this.#open;
    this.#count++;
    open.size = 0;
    for (const { x, z, polygon } of starts) {
      polygon.search = this.#count;
      polygon.isClosed = false;
      polygon.via = undefined;
      polygon.entryX = x;
      polygon.entryZ = z;
      polygon.cost = polygon.estimate = 0;
      open.add(polygon);
    }
    while (open.size > 0) {
      const polygon = open.take();
      if (polygon === target) return routeTo({ x: goal.x, y: goal.y, z: goal.z, polygon });
      if (polygon.isClosed) continue;
      polygon.isClosed = true;
      closest?.consider(polygon);
      this.#expand(polygon, goal);
    }
    return closest && routeTo(closest.meshPoint!);
  }

  #expand(polygon: Polygon, goal: Point): void {
    const { links, entryX, entryZ } = polygon;
    const search = this.#count;
    const { margin } = this;
    for (let index = 0; index < links.length; index++) {
      const link = links[index];
      const { to, isAlongX, at } = link;
      const isKnown = to.search === search;
      if (isKnown && to.isClosed) continue;
      const fromAlong = isAlongX ? entryZ : entryX;
      const goalAlong = isAlongX ? goal.z : goal.x;
      const ahead = link.sign * (at - (isAlongX ? entryX : entryZ));
      // A start that hangs over an edge has that much of the way behind it.
      const passed = ahead < 0 && ahead >= -margin && polygon.via === undefined ? -ahead : 0;
      const before = passed > 0 ? 0 : Math.abs(ahead);
      const after = Math.abs(at - (isAlongX ? goal.x : goal.z));
      const best = before === 0
        ? fromAlong
        : fromAlong + (goalAlong - fromAlong) * before / (before + after);
      const along = clamp(best, link.start + margin, link.end - margin);
      const moved = along - fromAlong;
      const left = along - goalAlong;
      // A metre up or down costs as much as a metre along.
      const cost = polygon.cost - passed + Math.sqrt(before * before + moved * moved) +
        Math.abs(to.y - polygon.y);
      const estimate = cost + HEURISTIC_WEIGHT * Math.sqrt(after * after + left * left) +
        Math.abs(goal.y - to.y);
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
