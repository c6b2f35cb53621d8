/**
 * A **route** is what the agents with one destination and one body share. It has up to three searches,
 * and an agent follows the newest that has reached it:
 *
 * - `current` runs until it has reached every agent, even if the goal moves or blocks change meanwhile.
 *   Starting again at each change would leave the furthest agents without a path.
 * - `previous` guides the agents that `current` has yet to reach.
 * - `nearby` is a short search, which keeps the closest agents up to date while `current` is outdated.
 *
 * @module
 */
import { type Entity, NO_ENTITY } from "@basalt/core";
import { type Body, bodyOf } from "./body.ts";
import { Place } from "./place.ts";
import { type Goal, type SavedSearch, Search } from "./search.ts";
import type { Rectangle } from "./search_area.ts";
import type { TileCache } from "./tile_cache.ts";

/** What tells routes apart. The voxel is that of the point, and is at the origin for a target entity. */
export type RouteId = readonly [body: number, target: Entity, x: number, y: number, z: number];

/** What a route needs to know of an agent. */
interface RouteMember {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly radius: number;
}

/** The agents with one destination, whatever their bodies. They gather and queue together. */
export interface Group {
  /** The sum of the squares of the radii of those that have stopped. */
  squaredRadii: number;
  /** How many are blocked. */
  blockedCount: number;
}

export interface SavedRoute {
  readonly id: RouteId;
  readonly current: SavedSearch;
  readonly previous?: SavedSearch;
  readonly nearby?: SavedSearch;
}

export interface SearchLimits {
  /** How far a search reaches from its goal, in metres. */
  readonly range: number;
  /** The steps after which a search gives up. */
  readonly stepsPerSearch: number;
}

const NEARBY_STEPS = 2048;
/** How many steps a search takes before it looks whether it has reached its agents. */
const BATCH_STEPS = 32;

// Scratch space, which holds nothing from one call to the next.
const place = /* @__PURE__ */ new Place();

export class Route {
  readonly body: Body;
  readonly target: Entity;
  /** What it has in common with the other routes of its group. */
  readonly groupKey: string;
  current: Search | undefined;
  previous: Search | undefined;
  nearby: Search | undefined;

  // Each step sets these again.
  /** The agents that use it. Only the first `memberCount` are of this step. */
  readonly members: RouteMember[] = [];
  memberCount = 0;
  /** Those that `current` has not reached, if they are to wait for it. */
  readonly waiting: RouteMember[] = [];
  group: Group = { squaredRadii: 0, blockedCount: 0 };
  /** Whether any agent needs a search to find its way. */
  needsSearch = false;
  /** Whether the agents that no search has reached must do without. */
  hasGivenUp = false;
  goal: Goal = { x: 0, height: 0, z: 0 };
  /** Where the target entity is. */
  targetX = 0.5;
  targetY = 0.5;
  targetZ = 0.5;
  /** Whether it has been removed from its game's routes. */
  isDropped = false;

  constructor(readonly id: RouteId) {
    this.body = bodyOf(id[0]);
    this.target = id[1];
    this.groupKey = id.slice(1).join();
  }

  /** `replaced` is the route with the same id from before the restore, whose searches may still serve. */
  static load(cache: TileCache, saved: SavedRoute, replaced: Route | undefined): Route {
    const route = new Route(saved.id);
    const known = [replaced?.current, replaced?.previous, replaced?.nearby];
    const load = (search: SavedSearch): Search => {
      const at = known.findIndex((each) => each?.matches(search));
      return at >= 0 ? known.splice(at, 1)[0]! : Search.load(cache, route.body, search);
    };
    route.current = load(saved.current);
    route.previous = saved.previous && load(saved.previous);
    route.nearby = saved.nearby && load(saved.nearby);
    return route;
  }

  get isToPoint(): boolean {
    return this.target === NO_ENTITY;
  }

  /** A route without a search has no state. */
  save(): SavedRoute | undefined {
    const { id, current, previous, nearby } = this;
    return current && {
      id,
      current: current.save(),
      ...previous && { previous: previous.save() },
      ...nearby && { nearby: nearby.save() },
    };
  }

  /** Whether a search was made for the goal as it is now. */
  hasGoalOf({ goal }: Search): boolean {
    return goal.x === this.goal.x && goal.height === this.goal.height && goal.z === this.goal.z;
  }

  /** Starts and drops searches, now that steering has listed the waiting agents. */
  plan(cache: TileCache, limits: SearchLimits): void {
    const { current, nearby } = this;
    const bounds = this.#boundsOf(cache, limits.range);
    const isOutdated = (search: Search): boolean =>
      !this.hasGoalOf(search) || bounds.some((edge, at) => edge !== search.area.bounds[at]) ||
      search.area.isOutdated();
    const isBusy = this.waiting.length > 0;
    if (!isBusy) this.previous = undefined;
    if (current && !isOutdated(current)) this.nearby = undefined;
    else if (current && isBusy) {
      if (nearby && (this.#hasNearbyWork() || !isOutdated(nearby))) return;
      const { x, z } = this.goal;
      const focus: Rectangle = [x - 32, z - 32, x + 32, z + 32];
      this.nearby = new Search(cache, this.body, { goal: this.goal, bounds, focus });
    } else {
      this.previous = current;
      this.nearby = undefined;
      const focus = this.#focusOf(limits.range);
      this.current = new Search(cache, this.body, { goal: this.goal, bounds, focus });
      for (let at = 0; at < this.memberCount; at++) this.waiting.push(this.members[at]);
    }
  }

  get hasWork(): boolean {
    return this.current !== undefined && this.waiting.length > 0 || this.#hasNearbyWork();
  }

  /** Takes about `count` steps, or as few as its agents need, and gives how many it took. */
  advance(count: number, limits: SearchLimits): number {
    const { current, nearby, waiting } = this;
    let taken = 0;
    if (nearby && this.#hasNearbyWork()) {
      const before = nearby.steps;
      // The other half keeps `current` going, however often this one starts again.
      nearby.advance(Math.min(Math.ceil(count / 2), NEARBY_STEPS - before));
      taken = nearby.steps - before;
    }
    while (current && waiting.length > 0 && taken < count) {
      const { x, y, z, radius } = waiting[waiting.length - 1];
      place.find(current, x, y, z, radius);
      const before = current.steps;
      if (!place.isPending || current.isFinished || before >= limits.stepsPerSearch) waiting.pop();
      else current.advance(Math.min(BATCH_STEPS, count - taken));
      taken += current.steps - before;
    }
    return taken;
  }

  #hasNearbyWork(): boolean {
    return this.nearby !== undefined && this.nearby.steps < NEARBY_STEPS && !this.nearby.isFinished;
  }

  #boundsOf({ grid: { layout } }: TileCache, range: number): Rectangle {
    const { x, z } = this.goal;
    return [
      Math.max(layout.firstVoxel, x - range) >> 4,
      Math.max(layout.firstVoxel, z - range) >> 4,
      Math.min(layout.endX - 1, x + range) >> 4,
      Math.min(layout.endZ - 1, z + range) >> 4,
    ];
  }

  #focusOf(range: number): Rectangle {
    const { goal } = this;
    let minX = goal.x + range, minZ = goal.z + range;
    let maxX = goal.x - range, maxZ = goal.z - range;
    for (let at = 0; at < this.memberCount; at++) {
      const { x, z } = this.members[at];
      minX = Math.min(minX, Math.max(goal.x - range, x));
      minZ = Math.min(minZ, Math.max(goal.z - range, z));
      maxX = Math.max(maxX, Math.min(goal.x + range, x));
      maxZ = Math.max(maxZ, Math.min(goal.z + range, z));
    }
    return [Math.floor(minX) | 0, Math.floor(minZ) | 0, Math.floor(maxX) | 0, Math.floor(maxZ) | 0];
  }
}
