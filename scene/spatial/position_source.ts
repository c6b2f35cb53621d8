/**
 * Chooses the positions that a query sees, so that its answer depends only on the state:
 *
 * - The rules of a fixed step share one copy, which is taken before them, and again if one asks.
 * - Any other system gets its own copy, at its first query. It cannot use the last step's, because a
 *   game that was restored since that step does not have it.
 * - The host, hooks and observers outside the rules read the present positions in each query. Nothing
 *   tells the index whether they have written to a column since their last one.
 *
 * @module
 */
import type { Query, World } from "@basalt/core";
import { systemRunOf } from "@basalt/core/support";
import { Transform } from "../transform/transform.ts";
import { IndexedPoints } from "./indexed_points.ts";
import type { Box } from "./point_list.ts";

const NONE = -1;
const EVERYWHERE: Box = Float64Array.of(
  -Infinity,
  -Infinity,
  -Infinity,
  Infinity,
  Infinity,
  Infinity,
);

const MAX_SUBSETS = 8;

/** An observer cannot keep a subset for its next query, so it makes only one that is this small. */
const MAX_SINGLE_USE_SUBSET = 256;

/** The points that match a filter. No component comes or goes in a system's run, so it lasts that long. */
class Subset extends IndexedPoints {
  matches: Query | undefined;
  systemRun = NONE;
}

export class PositionSource {
  static readonly transient = true;
  /** The indexed entities. Transient ones are not, because presentation must not feed back. */
  readonly entities: Query;
  readonly #world: World;
  readonly #copy = new IndexedPoints();
  /** The step or the system run that the copy was taken for. At least one is `NONE`. */
  #tick = NONE;
  #systemRun = NONE;
  /** In the order that they were first used. */
  readonly #subsets: Subset[] = [];

  constructor(world: World) {
    this.#world = world;
    this.entities = world.query(Transform).simulated();
  }

  captureForStep(): void {
    this.#capture(this.entities, EVERYWHERE);
    this.#tick = this.#world.tick;
  }

  /** Has later queries in the same step, or in the same system outside one, see the present. */
  refresh(): void {
    const systemRun = systemRunOf(this.#world);
    if (this.#isInRules()) this.captureForStep();
    else if (systemRun !== 0) this.#captureForSystem(systemRun);
  }

  expire(): void {
    this.#tick = this.#systemRun = NONE;
  }

  /** Points that include all of `matches` in `box`. They may include others, and despawned entities. */
  pointsFor(matches: Query, box: Box): IndexedPoints {
    const systemRun = systemRunOf(this.#world);
    if (!this.#isInRules() && systemRun !== this.#systemRun) {
      if (systemRun === 0) return this.#capture(matches, box);
      this.#captureForSystem(systemRun);
    }
    // A search for a few players must not pay for the crowd around it.
    const matchCount = matches.count();
    const isFew = 2 * matchCount <= this.#copy.points.count &&
      (systemRun !== 0 || matchCount <= MAX_SINGLE_USE_SUBSET);
    return isFew ? this.#subsetFor(matches, systemRun) : this.#copy;
  }

  #isInRules(): boolean {
    return this.#tick === this.#world.tick && this.#world.clock.inFixedStep;
  }

  #captureForSystem(systemRun: number): void {
    this.#capture(this.entities, EVERYWHERE);
    this.#systemRun = systemRun;
  }

  #capture(query: Query, box: Box): IndexedPoints {
    this.expire();
    for (const subset of this.#subsets) subset.systemRun = NONE;
    this.#copy.points.capture(this.#world, query, box);
    this.#copy.dropGrids();
    return this.#copy;
  }

  #subsetFor(matches: Query, systemRun: number): Subset {
    const subsets = this.#subsets;
    let index = 0;
    while (index < subsets.length && subsets[index].matches !== matches) index++;
    if (index === subsets.length) {
      // When all are in use, the oldest is replaced.
      subsets.push(index === MAX_SUBSETS ? subsets.shift()! : new Subset());
      index = subsets.length - 1;
    }
    const subset = subsets[index];
    if (subset.matches !== matches || subset.systemRun !== systemRun || systemRun === 0) {
      subset.matches = matches;
      subset.systemRun = systemRun;
      subset.points.select(this.#copy.points, matches.rows());
      subset.dropGrids();
    }
    return subset;
  }
}
