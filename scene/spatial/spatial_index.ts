import type { ComponentType, Entity, Vec3Like, World } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { AXES, checkExclude, checkFilter, checkTypes, readPoint } from "./arguments.ts";
import { PositionSource } from "./position_source.ts";
import { Search } from "./search.ts";

/**
 * A point in world space: `[x, y, z]`, a typed array, a gl-matrix `vec3`, or an object with `x`, `y` and
 * `z`, such as the view of a `Transform` or what `worldPoseOf` returns.
 */
export type SpatialPoint = Vec3Like | {
  readonly x: number;
  readonly y: number;
  readonly z: number;
};

/** Which entities a query of the {@linkcode SpatialIndex} may find. By default, all of them. */
export interface SpatialFilter {
  /** Only those that have all of these components. */
  readonly having?: readonly ComponentType[];
  /** Only those that have none of these components. */
  readonly without?: readonly ComponentType[];
  /** An entity to leave out, such as the one that is asking, or several. */
  readonly exclude?: Entity | readonly Entity[];
}

const NO_FILTER: SpatialFilter = {};

/**
 * The resource that finds entities by position, which `installSpatialIndex()` inserts. It covers every
 * simulation entity that has a `Transform`, as a point at its world position.
 *
 * The rules of a fixed step find entities where they were when the step began, so an entity that is
 * spawned in a step is found from the next. Any other system finds them where they were at its first
 * query, and the host where they are now. Filters always use the present components, and an entity is
 * not found once `world.isAlive` is false for it.
 *
 * ```ts
 * import { Game, tag } from "@basalt/core";
 * import { installSpatialIndex, SpatialIndex, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * const Zombie = tag("Zombie");
 * using game = Game.boot({ features: [installSpatialIndex()] });
 * const { world } = game;
 * const zombies = [7, 3, 20].map((x) => world.spawn([Zombie, Transform({ x })]));
 *
 * const index = world.resource(SpatialIndex);
 * assertEquals(index.within([0, 0, 0], 8, { having: [Zombie] }), [zombies[0], zombies[1]]);
 * assertEquals(index.nearest([0, 0, 0], 30, { having: [Zombie] }), zombies[1]);
 * ```
 */
export class SpatialIndex {
  /** It is derived from the state, so no snapshot holds it. */
  static readonly transient = true;
  /** What the error for a world without one tells the game to add. */
  static readonly installedBy = "installSpatialIndex()";
  readonly #world: World;
  readonly #source: PositionSource;
  readonly #search: Search;

  /**
   * Games do not call this. They list `installSpatialIndex()`.
   *
   * @internal
   */
  constructor(world: World) {
    const source = world?.tryResource(PositionSource);
    if (!source) {
      throw new Error("Cannot make a SpatialIndex: list installSpatialIndex() in the features");
    }
    this.#world = world;
    this.#source = source;
    this.#search = new Search(world, source);
  }

  /**
   * The entities that are at most `radius` from `center`, in row order, in a new array. The radius may
   * be `Infinity`.
   */
  within(center: SpatialPoint, radius: number, filter: SpatialFilter = NO_FILTER): Entity[] {
    return this.#prepareSphere("find entities within a radius", center, radius, filter)
      .inSphere(radius);
  }

  /**
   * The entity that is nearest to `center`, if one is within `radius`. Of several that are equally
   * near, it is the one with the lowest row.
   */
  nearest(
    center: SpatialPoint,
    radius: number,
    filter: SpatialFilter = NO_FILTER,
  ): Entity | undefined {
    return this.#prepareSphere("find the nearest entity", center, radius, filter).nearest(radius);
  }

  /**
   * The entities in the axis-aligned box from `min` to `max`, including its faces, in row order, in a
   * new array. A coordinate may be infinite, for example to ignore height.
   */
  withinBox(min: SpatialPoint, max: SpatialPoint, filter: SpatialFilter = NO_FILTER): Entity[] {
    const action = "find entities within a box";
    const search = this.#prepare(action, filter);
    const { box } = search;
    readPoint(action, "min", min, box, 0);
    readPoint(action, "max", max, box, 3);
    for (let axis = 0; axis < 3; axis++) {
      if (box[axis] <= box[axis + 3]) continue;
      const name = AXES[axis];
      refuse(action, `max's ${name}`, `at least min's ${name}, ${box[axis]}`, box[axis + 3]);
    }
    return search.inBox();
  }

  /**
   * Reads every position again, so that the rest of this fixed step finds entities where they are now.
   * Outside a step, it does so for the rest of the calling system. Most games never need it: call it
   * where a rule must see this step's movement, or the spawns of earlier systems. Do not call it from
   * presentation in a fixed step, because it changes what the rules find.
   */
  refresh(): void {
    this.#checkIsCurrent("refresh the spatial index");
    this.#source.refresh();
  }

  #checkIsCurrent(action: string): void {
    if (this.#world.tryResource(PositionSource) === this.#source) return;
    throw new Error(
      `Cannot ${action}: the game has restarted or ended. Ask the world for its SpatialIndex again`,
    );
  }

  #prepareSphere(
    action: string,
    center: SpatialPoint,
    radius: number,
    filter: SpatialFilter,
  ): Search {
    const search = this.#prepare(action, filter);
    readPoint(action, "center", center, search.center, 0);
    for (let axis = 0; axis < 3; axis++) {
      const value = search.center[axis];
      if (!Number.isFinite(value)) refuse(action, `center's ${AXES[axis]}`, "finite", value);
    }
    if (typeof radius !== "number" || !(radius >= 0)) {
      refuse(action, "radius", "a number, 0 or more", radius);
    }
    return search;
  }

  #prepare(action: string, filter: SpatialFilter): Search {
    this.#checkIsCurrent(action);
    checkFilter(action, filter);
    const { having, without, exclude } = filter;
    let matches = this.#source.entities;
    if (having !== undefined) matches = matches.having(...checkTypes(action, "having", having));
    if (without !== undefined) matches = matches.without(...checkTypes(action, "without", without));
    if (exclude !== undefined) checkExclude(action, exclude);
    const search = this.#search;
    search.matches = matches;
    search.excluded.reset(exclude);
    return search;
  }
}
