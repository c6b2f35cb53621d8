/**
 * Chooses the positions that a query sees, so that its answer depends only on the state:
 *
 * - The rules of a fixed step share one copy, which is taken before them.
 * - Any other system gets its own copy, at its first query. It cannot use the last step's, because a
 *   game that was restored since that step does not have it.
 * - The host, hooks and observers outside the rules read the present positions in each query. Nothing
 *   tells the index whether they have written to a column since their last one.
 *
 * @module
 */
import type { Entity, Query, Row, World } from "@basalt/core";
import { systemRunOf } from "@basalt/core/support";
import { Transform } from "../transform/transform.ts";
import { GridCache } from "./grid_cache.ts";
import { type Coordinates, Positions } from "./positions.ts";

const NONE = -1;

/** Presentation must not feed back, so transient entities are never indexed. */
export function indexedEntities(world: World): Query {
  return world.query(Transform).simulated();
}

export class PositionSource {
  static readonly transient = true;
  /** The positions for the present query. */
  coordinates: Coordinates;
  /** The grids over them, unless they serve only this query. */
  grids: GridCache | undefined;
  readonly #world: World;
  readonly #copy = new Positions();
  readonly #copyGrids = new GridCache(this.#copy);
  /** The step or the system run that the copy was taken for. At least one is `NONE`. */
  #tick = NONE;
  #systemRun = NONE;

  constructor(world: World) {
    this.#world = world;
    this.coordinates = this.#copy;
  }

  captureForStep(): void {
    this.#capture(indexedEntities(this.#world));
    this.#tick = this.#world.tick;
  }

  invalidate(): void {
    this.#tick = this.#systemRun = NONE;
  }

  /** Sets `coordinates` and `grids` for a query that can find only the entities in `matches`. */
  prepare(matches: Query): void {
    const world = this.#world;
    this.coordinates = this.#copy;
    this.grids = this.#copyGrids;
    if (this.#tick === world.tick && world.clock.inFixedStep) return;
    const systemRun = systemRunOf(world);
    if (systemRun === this.#systemRun) return;
    if (systemRun !== 0) {
      this.#capture(indexedEntities(world));
      this.#systemRun = systemRun;
      return;
    }
    this.grids = undefined;
    if (world.hierarchy.size > 0) this.#capture(matches);
    else this.coordinates = world.columns(Transform);
  }

  /** No row from this one on is in `coordinates`. Entities that were spawned since may lie there. */
  get rowLimit(): number {
    return this.coordinates === this.#copy ? this.#copy.entities.length : Infinity;
  }

  /**
   * The entity whose position `coordinates` has in a row that is in use. It may have been despawned
   * since, and it is `NO_ENTITY` if the row had no position.
   */
  entityAt(row: Row): Entity {
    return this.coordinates === this.#copy
      ? this.#copy.entities[row] as Entity
      : this.#world.entityAt(row);
  }

  #capture(query: Query): void {
    this.invalidate();
    this.#copy.capture(this.#world, query);
    this.#copyGrids.clear();
  }
}
