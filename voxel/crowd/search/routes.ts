import { isPatch } from "./floor_patch.ts";
import { type Group, Route, type RouteId, type SavedRoute, type SearchLimits } from "./route.ts";
import type { SavedSearch } from "./search.ts";
import type { TileCache } from "./tile_cache.ts";

/** The greatest `range`, in metres. */
export const MAX_RANGE = 512;
/** How many routes can have searches at once. */
export const MAX_SEARCHES = 2048;
/** The steps that the searches share equally, which bounds their memory and the time of a load. */
const TOTAL_STEPS = 1 << 22;
const MIN_STEPS_PER_SEARCH = 4096;
/** The fewest steps that a route gets in its turn, so that short searches end one after another. */
const MIN_TURN_STEPS = 1024;
/** A route to a point takes over the searches of an abandoned one within this many metres. */
const TAKE_OVER_DISTANCE = 4;
const MAX_TAKE_OVER_CANDIDATES = 64;

/** The resource that holds a game's routes. Their order is state: it is the order of their turns. */
export class Routes {
  /** What a restore has given, until `resume`. */
  #saved: readonly SavedRoute[] | undefined;
  /** Those that have searches, the next to take a turn first. */
  #searching: Route[] = [];
  readonly #byId = new Map<string, Route>();
  /** Those with agents in this step, in the order of their first agents' rows. */
  readonly used: Route[] = [];
  readonly #groups = new Map<string, Group>();

  static decode(saved: readonly SavedRoute[]): Routes {
    if (!Array.isArray(saved) || saved.length > MAX_SEARCHES || !saved.every(isValidRoute)) {
      throw new Error("it is malformed: a crowd's search is not valid");
    }
    const routes = new Routes();
    routes.#saved = saved;
    return routes;
  }

  get searchCount(): number {
    return this.#searching.length;
  }

  get stepsPerSearch(): number {
    return Math.max(MIN_STEPS_PER_SEARCH, Math.floor(TOTAL_STEPS / (this.searchCount + 1)));
  }

  /** The searches' cache must be following the game's blocks. */
  encode(): readonly SavedRoute[] {
    return this.#saved ?? this.#searching.map((route) => route.save()!);
  }

  /** Repeats the saved searches, if there are any. The blocks must still be those of the save. */
  resume(cache: TileCache, replaced: Routes | undefined): void {
    for (const saved of this.#saved ?? []) {
      const key = saved.id.join();
      const route = Route.load(cache, saved, replaced && replaced.#byId.get(key));
      this.#searching.push(route);
      this.#byId.set(key, route);
    }
    this.#saved = undefined;
  }

  /** Starts a step, in which no route has agents yet. */
  begin(): void {
    for (const route of this.used) route.memberCount = 0;
    this.used.length = 0;
    this.#groups.clear();
  }

  /** Prepares a route for its first agent of the step. */
  use(route: Route): void {
    const { current } = route;
    this.used.push(route);
    route.waiting.length = 0;
    route.group = this.#groups.get(route.groupKey) ?? { squaredRadii: 0, blockedCount: 0 };
    this.#groups.set(route.groupKey, route.group);
    route.needsSearch = false;
    route.hasGivenUp = current
      ? current.steps >= this.stepsPerSearch
      : this.searchCount >= MAX_SEARCHES;
  }

  routeFor(id: RouteId): Route {
    const key = id.join();
    let route = this.#byId.get(key);
    if (!route) this.#byId.set(key, route = new Route(id));
    return route;
  }

  /**
   * Drops the routes that no agent uses. A game that sends agents to a moving point makes a new route
   * for each voxel that it passes, so each of those goes on with the searches of the one before.
   */
  dropUnused(): void {
    if (this.#byId.size === this.used.length) return;
    const abandoned = this.#searching.filter((route) => route.memberCount === 0 && route.isToPoint)
      .slice(0, MAX_TAKE_OVER_CANDIDATES);
    for (const route of this.used) {
      const at = route.current ? -1 : abandoned.findIndex((old) => canTakeOver(route, old));
      if (at < 0) continue;
      const [old] = abandoned.splice(at, 1);
      route.current = old.current;
      route.previous = old.previous;
      route.nearby = old.nearby;
      this.#searching[this.#searching.indexOf(old)] = route;
    }
    for (const [key, route] of this.#byId) {
      if (route.memberCount > 0) continue;
      this.#byId.delete(key);
      drop(route);
      route.isDropped = true;
      // The roster remembers it for as long as one of its rows is unused.
      route.members.length = route.waiting.length = 0;
    }
    this.#searching = this.#searching.filter((route) => !route.isDropped);
  }

  /** Starts the searches that are needed, shares `budget` steps among them, and gives how many they took. */
  search(cache: TileCache, limits: SearchLimits, budget: number): number {
    for (const route of this.used) if (!route.needsSearch) drop(route);
    this.#searching = this.#searching.filter((route) => route.current);
    for (const route of this.used) {
      if (!route.needsSearch || !route.current && this.searchCount >= MAX_SEARCHES) continue;
      if (!route.current) this.#searching.push(route);
      route.plan(cache, limits);
    }

    const served = new Set<Route>();
    let taken = 0;
    let busy = this.#searching.filter((route) => route.hasWork);
    while (busy.length > 0 && taken < budget) {
      const share = Math.max(MIN_TURN_STEPS, Math.floor((budget - taken) / busy.length));
      for (let at = 0; at < busy.length && taken < budget; at++) {
        taken += busy[at].advance(Math.min(share, budget - taken), limits);
        served.add(busy[at]);
      }
      busy = busy.filter((route) => route.hasWork);
    }
    if (served.size > 0) {
      this.#searching = [...this.#searching.filter((route) => !served.has(route)), ...served];
    }
    return taken;
  }
}

function drop(route: Route): void {
  route.current = route.previous = route.nearby = undefined;
}

function canTakeOver({ id }: Route, old: Route): boolean {
  return id[0] === old.id[0] && id[1] === old.id[1] &&
    [2, 3, 4].every((axis) => Math.abs(id[axis] - old.id[axis]) <= TAKE_OVER_DISTANCE);
}

function areWhole(values: unknown, count?: number): boolean {
  return Array.isArray(values) && values.length === (count ?? values.length) &&
    values.every(Number.isSafeInteger);
}

function isValidRoute(route: SavedRoute): boolean {
  return areWhole(route?.id, 5) && isValidSearch(route.current) &&
    [route.previous, route.nearby].every((search) => !search || isValidSearch(search));
}

function isValidSearch(search: SavedSearch): boolean {
  if (!search?.goal || !areWhole(search.bounds, 4) || !areWhole(search.focus, 4)) return false;
  const { goal, bounds, steps, unloaded, edited } = search;
  const isNear = (column: number, cell: number) => Math.abs(16 * column - cell) <= MAX_RANGE + 16;
  const isEmpty = bounds[0] > bounds[2] || bounds[1] > bounds[3];
  return areWhole([goal.x, goal.height, goal.z, steps]) && steps <= 2 * TOTAL_STEPS &&
    (isEmpty || bounds.every((column, at) => isNear(column, at % 2 === 0 ? goal.x : goal.z))) &&
    areWhole(unloaded) && Array.isArray(edited) &&
    edited.every((entry) => Array.isArray(entry) && isPatch(entry[1]));
}
