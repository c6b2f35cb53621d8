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
import { Subsets } from "./subsets.ts";

const NONE = -1;
const EVERYWHERE: Box = /* @__PURE__ */ Float64Array.of(
  -Infinity,
  -Infinity,
  -Infinity,
  Infinity,
  Infinity,
  Infinity,
);

export class PositionSource {
  static readonly transient = true;
  /** The indexed entities. Transient ones are not, because presentation must not feed back. */
  readonly entities: Query;
  readonly #copy = new IndexedPoints();
  readonly subsets: Subsets = new Subsets(this.#copy);
  readonly #world: World;
  /** The step or the system run that the copy was taken for. At least one is `NONE`. */
  #tick = NONE;
  #systemRun = NONE;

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
      if (systemRun === 0) return this.#capture(matches, box, true);
      this.#captureForSystem(systemRun);
    }
    return this.subsets.choose(matches, systemRun);
  }

  #isInRules(): boolean {
    return this.#tick === this.#world.tick && this.#world.clock.inFixedStep;
  }

  #captureForSystem(systemRun: number): void {
    this.#capture(this.entities, EVERYWHERE);
    this.#systemRun = systemRun;
  }

  #capture(query: Query, box: Box, isForOneQuery = false): IndexedPoints {
    this.expire();
    this.subsets.expire();
    this.#copy.points.capture(this.#world, query, box);
    this.#copy.isFiltered = isForOneQuery;
    this.#copy.dropGrids(!isForOneQuery);
    return this.#copy;
  }
}
