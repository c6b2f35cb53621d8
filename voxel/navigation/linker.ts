import type { Grid } from "../chunk/grid.ts";
import type { AgentShape } from "./agent.ts";
import { areSameSteps, highestRise, stepsOnto } from "./steps.ts";
import {
  cellOf,
  floorAt,
  Link,
  type Polygon,
  type Step,
  type Tile,
  TILE_SHIFT,
  TILE_SIZE,
} from "./tile.ts";
import type { TileMap } from "./tile_map.ts";

/** A polygon's edges, in the order of its links. Those that start within it come last. */
const MIN_X = 0;
const MAX_X = 1;
const MIN_Z = 2;
const MAX_Z = 3;
const WITHIN = 4;

/** V8 folds a local constant into hot code, but reads an imported one each time. */
const SHIFT = TILE_SHIFT;

/** What a linker needs of a mesh. */
interface LinkSource {
  readonly grid: Grid;
  readonly shape: AgentShape;
  readonly tiles: Pick<TileMap, "get">;
}

/** Gives polygons their links. */
export class Linker {
  /** The links of the current polygon are the first `#linkCount` of these. */
  readonly #links: Link[] = [];
  #linkCount = 0;
  readonly #climbsOverCubes: boolean;
  readonly #climbsOverShapes: boolean;

  constructor(readonly mesh: LinkSource) {
    this.#climbsOverCubes = Math.floor(mesh.shape.climb) > Math.ceil(mesh.shape.height);
    this.#climbsOverShapes = mesh.shape.climb > mesh.shape.height;
  }

  /** Makes the links of all a tile's polygons. */
  linkTile(tile: Tile): void {
    for (const polygon of tile.polygons) this.link(tile, polygon);
  }

  /** Makes the links over one of a tile's borders again: that at `at`, which is crossed the way of `sign`. */
  relinkBorder(tile: Tile, isAlongX: boolean, sign: number, at: number): void {
    const edge = edgeTowards(isAlongX, sign);
    for (const polygon of tile.polygons) {
      if (placeOf(polygon, edge) === at) this.#relink(tile, polygon, edge);
    }
  }

  /** Makes the links of one polygon. */
  link(tile: Tile, polygon: Polygon): void {
    this.#linkCount = 0;
    for (let edge = MIN_X; edge <= MAX_Z; edge++) {
      this.#linkEdge(tile, polygon, edge, placeOf(polygon, edge));
    }
    if (this.#climbsOverhead(tile)) this.#linkWithin(tile, polygon);
    polygon.links = this.#links.slice(0, this.#linkCount);
  }

  /** Whether the agent may be able to climb onto one of a tile's floors that it can also walk under. */
  #climbsOverhead({ treads }: Tile): boolean {
    return treads === undefined ? this.#climbsOverCubes : this.#climbsOverShapes;
  }

  /** An agent that climbs more than its height can climb onto a ledge that it could also walk under. */
  #linkWithin(tile: Tile, polygon: Polygon): void {
    const { minX, minZ, maxX, maxZ } = polygon;
    for (const [alongX, alongZ] of [[MIN_X, MIN_Z], [MAX_X, MAX_Z]]) {
      for (let x = minX + 1; x < maxX; x++) this.#linkEdge(tile, polygon, alongX, x);
      for (let z = minZ + 1; z < maxZ; z++) this.#linkEdge(tile, polygon, alongZ, z);
    }
  }

  /** Makes the links over one edge again, and keeps the rest. */
  #relink(tile: Tile, polygon: Polygon, edge: number): void {
    const old = polygon.links;
    let next = this.#linkCount = 0;
    while (next < old.length && edgeOf(old[next]) < edge) this.#add(old[next++]);
    this.#linkEdge(tile, polygon, edge, placeOf(polygon, edge));
    while (next < old.length && edgeOf(old[next]) === edge) next++;
    while (next < old.length) this.#add(old[next++]);
    polygon.links = this.#links.slice(0, this.#linkCount);
  }

  #add(link: Link): void {
    this.#links[this.#linkCount++] = link;
  }

  /** Adds the links that head out towards an edge, over the line at `at`. */
  #linkEdge(tile: Tile, from: Polygon, edge: number, at: number): void {
    const isAlongX = edge < MIN_Z;
    const sign = edge === MAX_X || edge === MAX_Z ? 1 : -1;
    const start = isAlongX ? from.minZ : from.minX;
    const end = isAlongX ? from.maxZ : from.maxX;
    const inside = sign > 0 ? at - 1 : at;
    const outside = inside + sign;
    const { y } = from;
    const firstLink = this.#linkCount;
    const other = outside >> SHIFT === inside >> SHIFT
      ? tile
      : isAlongX
      ? this.mesh.tiles.get(outside >> SHIFT, start >> SHIFT)
      : this.mesh.tiles.get(start >> SHIFT, outside >> SHIFT);
    if (other === undefined) return;
    const { height, climb, drop } = this.mesh.shape;
    // The steps within a shaped block can make up another block of height.
    const maxRise = other.treads !== undefined ? climb + 1 : climb;
    const maxFall = tile.treads !== undefined ? drop + 1 : drop;
    const climbsOverhead = this.#climbsOverhead(other);
    const { starts, floors } = other;
    const stride = isAlongX ? TILE_SIZE : 1;
    const firstCell = cellOf(isAlongX ? outside : start, isAlongX ? start : outside);
    const firstOwn = cellOf(isAlongX ? inside : start, isAlongX ? start : inside);
    for (let along = start; along < end; along++) {
      const offset = (along - start) * stride;
      const cell = firstCell + offset;
      for (let floor = starts[cell], top = starts[cell + 1]; floor < top; floor++) {
        const to = floors[floor];
        const rise = to.y - y;
        if (rise > maxRise) break;
        if (rise + maxFall < 0 || to === from) continue;
        if (rise === 0 && !climbsOverhead) {
          // A level floor leaves no way to any other in its cells, so its whole span is done at once.
          const last = Math.min(end, isAlongX ? to.maxZ : to.maxX);
          this.#add(new Link(from, to, isAlongX, sign, at, along, last, undefined));
          along = last - 1;
          break;
        }
        // The agent passes at the higher level, so the lower floor needs room up to there.
        if (rise < 0 && other.ceilings[floor] < y + height) continue;
        if (rise > 0 && tile.ceilings[floorAt(tile, firstOwn + offset, y)] < to.y + height) {
          continue;
        }
        let steps: readonly Step[] | undefined;
        if (rise !== 0 && (rise > 0 ? other : tile).treads !== undefined) {
          steps = this.#stepsBetween(y, to.y, isAlongX, sign, inside, along);
          if (highestRise(steps, y, to.y) > (rise > 0 ? climb : drop)) continue;
        }
        const open = this.#findOpenLink(firstLink, to, along);
        if (open && (open.steps === steps || areSameSteps(open.steps, steps))) open.end++;
        else this.#add(new Link(from, to, isAlongX, sign, at, along, along + 1, steps));
      }
    }
  }

  /** The steps between a floor in the cell at `inside` and one in the next cell, the way of `sign`. */
  #stepsBetween(
    fromY: number,
    toY: number,
    isAlongX: boolean,
    sign: number,
    inside: number,
    along: number,
  ): readonly Step[] | undefined {
    const { grid, shape: { width } } = this.mesh;
    return toY > fromY
      ? stepsOnto(grid, width, isAlongX, sign, inside + sign, along, fromY, toY)
      : stepsOnto(grid, width, isAlongX, -sign, inside, along, toY, fromY);
  }

  #findOpenLink(first: number, to: Polygon, end: number): Link | undefined {
    for (let index = this.#linkCount - 1; index >= first; index--) {
      const link = this.#links[index];
      if (link.to === to && link.end === end) return link;
    }
    return undefined;
  }
}

function placeOf({ minX, minZ, maxX, maxZ }: Polygon, edge: number): number {
  return edge === MIN_X ? minX : edge === MAX_X ? maxX : edge === MIN_Z ? minZ : maxZ;
}

function edgeTowards(isAlongX: boolean, sign: number): number {
  return isAlongX ? (sign < 0 ? MIN_X : MAX_X) : (sign < 0 ? MIN_Z : MAX_Z);
}

function edgeOf({ from, isAlongX, sign, at }: Link): number {
  const edge = edgeTowards(isAlongX, sign);
  return at === placeOf(from, edge) ? edge : WITHIN;
}
