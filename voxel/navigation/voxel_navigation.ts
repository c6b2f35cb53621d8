import type { Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse } from "@basalt/core/support";
import type { VoxelChanges } from "../chunk/change_log.ts";
import { ChangeReader, compareSolidity } from "../chunk/change_reader.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { LoadedColumns } from "../chunk/loaded_columns.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { type AgentShape, agentShapeOf, type NavigationAgent, resolveAgent } from "./agent.ts";
import { AreaReader, type NavigationAreas } from "./area.ts";
import { nearest } from "./closest.ts";
import { findPath } from "./find_path.ts";
import { snap } from "./locate.ts";
import { readCosts } from "./material_costs.ts";
import { NavMesh } from "./nav_mesh.ts";
import type { PathPoint } from "./path_point.ts";
import { Search } from "./search.ts";
import type { Point } from "./tile.ts";

/** A point as a list, or as anything with an x, a y and a z: a `PathPoint` or a `Transform`, say. */
export type NavigationPoint = Vec3Like | {
  readonly x: number;
  readonly y: number;
  readonly z: number;
};

/** Options for `findPath`. */
export interface PathOptions {
  /** If the goal cannot be reached, gives the path to the closest place that can. */
  readonly partial?: boolean;
  /**
   * The most that the path may cost, which also limits how far the search goes. Without `costs`, a
   * path's cost is its length in metres. With `partial`, the path ends where this runs out.
   */
  readonly maxCost?: number;
  /**
   * What a metre costs, by the name of a material that the agent stands on or wades through, as in
   * `{ water: 5, road: 0.5, lava: Infinity }`. Where it touches several of these the highest counts,
   * and where it touches none a metre costs 1. `Infinity` forbids a material.
   */
  readonly costs?: Readonly<Record<string, number>>;
}

/** Options for {@linkcode VoxelNavigation}. */
export interface NavigationOptions {
  /** Where the mesh exists in an endless world, which needs this. A bounded world is always covered whole. */
  readonly areas?: NavigationAreas;
}

const PATH_OPTIONS = ["partial", "maxCost", "costs"];

/**
 * A navigation mesh for one size of agent, baked straight from the blocks.
 *
 * ```ts
 * import { VoxelNavigation, Voxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2 });
 * const navigation = new VoxelNavigation(blocks);
 * blocks.fillBox([0, 0, 0], [32, 1, 32], Voxels.grass);
 * navigation.follow(blocks.drainChanges());
 * assertEquals(navigation.findPath([2.5, 9, 2.5], [30, 9, 20]), [
 *   { x: 2.5, y: 1, z: 2.5, move: "walk" },
 *   { x: 30, y: 1, z: 20, move: "walk" },
 * ]);
 * ```
 */
export class VoxelNavigation {
  /** It can always be baked again, so snapshots leave it out. */
  static readonly transient: true = true;
  /** The agent that it is for, with the defaults filled in. */
  readonly agent: Required<NavigationAgent>;
  readonly #shape: AgentShape;
  readonly #search = new Search();
  readonly #source: (() => VoxelWorld) | undefined;
  readonly #areas: AreaReader;
  #mesh: NavMesh | undefined;
  /** The edits that it has yet to follow, if it follows them by itself. */
  #changes: ChangeReader | undefined;
  #hasWarnedOfNoAreas = false;

  /**
   * Given a world, it bakes that now, and stays as it is until `follow`. Given a function, it catches up
   * before each query with whichever world that returns, and needs no `follow`. A function for `areas`
   * is read at the same times.
   */
  constructor(
    blocks: VoxelWorld | (() => VoxelWorld),
    agent: NavigationAgent = {},
    options: NavigationOptions = {},
  ) {
    const action = "bake navigation";
    this.agent = resolveAgent(action, agent);
    this.#shape = agentShapeOf(this.agent);
    checkOptions(action, options, ["areas"]);
    this.#areas = new AreaReader(options.areas);
    if (typeof blocks === "function") this.#source = blocks;
    else {
      this.#mesh = new NavMesh(internalsOf(action, blocks).grid, this.#shape);
      this.#update(this.#mesh, []);
    }
  }

  /** Bakes the tiles that some changes reach, and gives how many. It is then as a whole bake would be. */
  follow(changes: VoxelChanges): number {
    if (!Array.isArray(changes?.edits)) {
      refuse("follow changes", "they", "what drainChanges gave", changes);
    }
    return this.#update(this.#current(), changes.edits);
  }

  /** A straightened path between the floors below two points, or `undefined` if there is none. */
  findPath(
    from: NavigationPoint,
    to: NavigationPoint,
    options: PathOptions = {},
  ): PathPoint[] | undefined {
    const action = "find a path";
    const mesh = this.#current();
    checkOptions(action, options, PATH_OPTIONS);
    this.#warnOfNoAreas(mesh);
    const { partial = false, maxCost = Infinity, costs } = options;
    if (!(typeof maxCost === "number" && maxCost >= 0)) {
      refuse(action, "maxCost", "0 or more", maxCost);
    }
    return findPath(this.#search, mesh, {
      to: this.#toLattice(action, "to", to),
      from: this.#toLattice(action, "from", from),
      partial,
      maxCost,
      costs: costs === undefined ? undefined : readCosts(action, mesh.grid, costs),
    });
  }

  /** Whether `findPath` would find a whole path. A drop can make that true one way and false the other. */
  isReachable(from: NavigationPoint, to: NavigationPoint): boolean {
    const action = "check reachability";
    const mesh = this.#current();
    const starts = snap(mesh, this.#toLattice(action, "from", from));
    const goal = snap(mesh, this.#toLattice(action, "to", to)).at(0);
    return goal !== undefined &&
      this.#search.find(mesh, { starts, goal, target: goal.polygon }) !== undefined;
  }

  /** The nearest place where the agent can stand, in any direction, if there is one within `maxDistance`. */
  nearestPoint(point: NavigationPoint, maxDistance: number = Infinity): Vec3 | undefined {
    const action = "find the nearest point";
    const mesh = this.#current();
    const { offset } = mesh.shape;
    if (!(maxDistance >= 0)) refuse(action, "maxDistance", "0 or more", maxDistance);
    const meshPoint = nearest(mesh, this.#toLattice(action, "point", point), maxDistance);
    return meshPoint && [meshPoint.x + offset, meshPoint.y, meshPoint.z + offset];
  }

  /** Each polygon's corners in world space, anticlockwise from above, for drawing. */
  polygons(): Vec3[][] {
    const { tiles, shape: { offset } } = this.#current();
    return tiles.all().flatMap(({ polygons }) => polygons).map(({ minX, minZ, maxX, maxZ, y }) =>
      [[minX, minZ], [minX, maxZ], [maxX, maxZ], [maxX, minZ]].map((
        [x, z],
      ): Vec3 => [x + offset, y, z + offset])
    );
  }

  /** Sixteen hex digits over its floors, polygons and links. */
  digest(): string {
    return this.#current().digest();
  }

  /** It is no error, since a server's last player may leave while its other characters go on. */
  #warnOfNoAreas(mesh: NavMesh): void {
    if (this.#hasWarnedOfNoAreas || this.#columnsOf(mesh)?.hasLoaders !== false) return;
    this.#hasWarnedOfNoAreas = true;
    console.warn(
      "findPath finds nothing: an endless world has navigation only near a ChunkLoader, and there " +
        "is none. Give one to the player, or outside a game, list some areas",
    );
  }

  #toLattice(action: string, name: string, point: NavigationPoint): Point {
    const vector = "x" in Object(point) ? toVector(point as Point) : point as Vec3;
    const { offset } = this.#shape;
    checkVector(action, name, vector);
    return { x: vector[0] - offset, y: vector[1], z: vector[2] - offset };
  }

  #current(): NavMesh {
    if (!this.#source) return this.#mesh!;
    const { grid } = internalsOf("follow a world", this.#source());
    if (grid !== this.#mesh?.grid) this.#switchTo(grid);
    const mesh = this.#mesh!;
    const changes = this.#changes!;
    // The areas come first, so that no edit is lost if they are refused.
    const columns = this.#columnsOf(mesh);
    if (!changes.isEmpty || !mesh.covers(columns)) mesh.update(changes.drain().edits, columns);
    return mesh;
  }

  #update(mesh: NavMesh, edits: readonly VoxelBox[]): number {
    return mesh.update(edits, this.#columnsOf(mesh));
  }

  #columnsOf({ grid }: NavMesh): LoadedColumns | undefined {
    return grid.layout.isEndless ? this.#areas.read() : undefined;
  }

  /** After a rollback the new world is mostly the old one, so only the chunks that differ are baked. */
  #switchTo(grid: Grid): void {
    if (this.#changes?.canSwitchTo(grid) && grid.materials === this.#mesh!.grid.materials) {
      this.#changes.switchTo(grid, compareSolidity);
      this.#mesh!.grid = grid;
      return;
    }
    this.#changes?.dispose();
    this.#mesh = new NavMesh(grid, this.#shape);
    this.#changes = new ChangeReader(grid);
  }
}

function toVector({ x, y, z }: Point): Vec3 {
  return [x, y, z];
}
