import { digestOf, jsonBytes } from "../chunk/digest.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { AgentShape } from "./agent.ts";
import { bakeTile } from "./bake_tile.ts";
import { cellOf, Link, NO_LINKS, type Polygon, type Tile, TILE_SHIFT, TILE_SIZE } from "./tile.ts";

/** A polygon's edges, in the order of its links. Those that start within it come last. */
const MIN_X = 0;
const MAX_X = 1;
const MIN_Z = 2;
const MAX_Z = 3;
const WITHIN = 4;

/** The linked tiles of one world, for one agent shape. It is a function of the blocks alone, in every order. */
export class NavMesh {
  readonly tilesX: number;
  readonly tilesZ: number;
  readonly tiles: Tile[] = [];
  /** The links of the current polygon are the first `#linkCount` of these. */
  readonly #links: Link[] = [];
  #linkCount = 0;

  constructor(public grid: Grid, readonly shape: AgentShape) {
    this.tilesX = grid.layout.endX >> TILE_SHIFT;
    this.tilesZ = grid.layout.endZ >> TILE_SHIFT;
    for (let z = 0; z < this.tilesZ; z++) {
      for (let x = 0; x < this.tilesX; x++) this.tiles.push(bakeTile(grid, shape, x, z));
    }
    for (const tile of this.tiles) for (const polygon of tile.polygons) this.#link(tile, polygon);
  }

  /** The tile of a cell, if it is in the world. */
  tileAt(x: number, z: number): Tile | undefined {
    const tileX = x >> TILE_SHIFT, tileZ = z >> TILE_SHIFT;
    return tileX >= 0 && tileZ >= 0 && tileX < this.tilesX && tileZ < this.tilesZ
      ? this.tiles[tileZ * this.tilesX + tileX]
      : undefined;
  }

  hasFloor(x: number, z: number, y: number): boolean {
    const tile = this.tileAt(x, z);
    return tile !== undefined && floorAt(tile, cellOf(x, z), y) >= 0;
  }

  /** The polygon of a cell that has a floor at `y`. */
  polygonAt(x: number, z: number, y: number): Polygon {
    const tile = this.tileAt(x, z)!;
    return tile.floors[floorAt(tile, cellOf(x, z), y)];
  }

  /** Bakes the tiles that some edits reach, and gives how many. */
  rebake(edits: readonly VoxelBox[]): number {
    const { grid, tiles, tilesX, tilesZ, shape } = this;
    const stale = new Set<number>();
    const first = (min: number): number => Math.max(0, min - shape.width + 1) >> TILE_SHIFT;
    for (const { min, max } of edits) {
      for (let z = first(min[2]); z < tilesZ && z << TILE_SHIFT < max[2]; z++) {
        for (let x = first(min[0]); x < tilesX && x << TILE_SHIFT < max[0]; x++) {
          stale.add(z * tilesX + x);
        }
      }
    }
    for (const index of stale) {
      // A search may have left a reference to one, which must not keep all that it leads to.
      for (const polygon of tiles[index].polygons) {
        polygon.links = NO_LINKS;
        polygon.via = undefined;
      }
      tiles[index] = bakeTile(grid, shape, index % tilesX, index / tilesX | 0);
    }
    for (const index of stale) {
      const x = index % tilesX;
      const z = index / tilesX | 0;
      const left = x << TILE_SHIFT;
      const back = z << TILE_SHIFT;
      for (const polygon of tiles[index].polygons) this.#link(tiles[index], polygon);
      const relink = (other: number, edge: number, at: number): void => {
        if (stale.has(other)) return;
        for (const polygon of tiles[other].polygons) {
          if (placeOf(polygon, edge) === at) this.#relink(tiles[other], polygon, edge);
        }
      };
      if (x > 0) relink(index - 1, MAX_X, left);
      if (z > 0) relink(index - tilesX, MAX_Z, back);
      if (x + 1 < tilesX) relink(index + 1, MIN_X, left + TILE_SIZE);
      if (z + 1 < tilesZ) relink(index + tilesX, MIN_Z, back + TILE_SIZE);
    }
    return stale.size;
  }

  digest(): string {
    const ids = new Map(
      this.tiles.flatMap(({ polygons }) => polygons).map((polygon, id) => [polygon, id]),
    );
    const describe = ({ minX, minZ, maxX, maxZ, y, links }: Polygon): unknown => [
      [minX, minZ, maxX, maxZ, y],
      links.map(({ to, isAlongX, sign, start, end }) => [ids.get(to), isAlongX, sign, start, end]),
    ];
    return digestOf(
      this.tiles.map(({ ceilings, polygons }) => jsonBytes([ceilings, polygons.map(describe)])),
    );
  }

  #link(tile: Tile, polygon: Polygon): void {
    this.#linkCount = 0;
    for (let edge = MIN_X; edge <= MAX_Z; edge++) {
      this.#linkEdge(tile, polygon, edge, placeOf(polygon, edge));
    }
    if (this.shape.climb > this.shape.height) this.#linkWithin(tile, polygon);
    polygon.links = this.#links.slice(0, this.#linkCount);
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
    const other = isAlongX ? this.tileAt(outside, start) : this.tileAt(start, outside);
    const { height, climb, drop } = this.shape;
    if (other === undefined) return;
    const { starts, floors } = other;
    const stride = isAlongX ? TILE_SIZE : 1;
    const firstCell = isAlongX ? cellOf(outside, start) : cellOf(start, outside);
    const firstOwn = isAlongX ? cellOf(inside, start) : cellOf(start, inside);
    for (let along = start; along < end; along++) {
      const offset = (along - start) * stride;
      const cell = firstCell + offset;
      for (let floor = starts[cell], top = starts[cell + 1]; floor < top; floor++) {
        const to = floors[floor];
        const rise = to.y - y;
        if (rise > climb) break;
        if (rise + drop < 0 || to === from) continue;
        if (rise === 0 && climb <= height) {
          // A level floor leaves no way to any other in its cells, so its whole span is done at once.
          const last = Math.min(end, isAlongX ? to.maxZ : to.maxX);
          this.#add(new Link(from, to, isAlongX, sign, at, along, last));
          along = last - 1;
          break;
        }
        // The agent passes at the higher level, so the lower floor needs room up to there.
        if (rise < 0 && other.ceilings[floor] < y + height) continue;
        if (rise > 0 && tile.ceilings[floorAt(tile, firstOwn + offset, y)] < to.y + height) {
          continue;
        }
        const open = this.#findOpenLink(firstLink, to, along);
        if (open) open.end++;
        else this.#add(new Link(from, to, isAlongX, sign, at, along, along + 1));
      }
    }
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

function edgeOf({ from, isAlongX, sign, at }: Link): number {
  const edge = isAlongX ? (sign < 0 ? MIN_X : MAX_X) : (sign < 0 ? MIN_Z : MAX_Z);
  return at === placeOf(from, edge) ? edge : WITHIN;
}

function floorAt({ starts, floors }: Tile, cell: number, y: number): number {
  for (let floor = starts[cell]; floor < starts[cell + 1]; floor++) {
    if (floors[floor].y === y) return floor;
  }
  return -1;
}
