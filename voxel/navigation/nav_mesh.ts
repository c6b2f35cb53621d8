import { digestOf, jsonBytes } from "../chunk/digest.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { Body } from "./agent.ts";
import { bakeTile } from "./bake_tile.ts";
import { cellOf, type Link, type Polygon, type Tile, TILE_SHIFT } from "./tile.ts";

/** The linked tiles of one world, for one body. It is a function of the blocks alone, in every order. */
export class NavMesh {
  readonly tilesX: number;
  readonly tilesZ: number;
  readonly tiles: Tile[] = [];

  constructor(public grid: Grid, readonly body: Body) {
    this.tilesX = grid.layout.sizeX >> TILE_SHIFT;
    this.tilesZ = grid.layout.sizeZ >> TILE_SHIFT;
    for (let z = 0; z < this.tilesZ; z++) {
      for (let x = 0; x < this.tilesX; x++) this.tiles.push(bakeTile(grid, body, x, z));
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

  /** Bakes the tiles that some edits reach, and gives how many. */
  rebake(edits: readonly VoxelBox[]): number {
    const { grid, tiles, tilesX, tilesZ, body } = this, stale = new Set<number>();
    const first = (min: number): number => Math.max(0, min - body.width + 1) >> TILE_SHIFT;
    for (const { min, max } of edits) {
      for (let z = first(min[2]); z < tilesZ && z << TILE_SHIFT < max[2]; z++) {
        for (let x = first(min[0]); x < tilesX && x << TILE_SHIFT < max[0]; x++) {
          stale.add(z * tilesX + x);
        }
      }
    }
    for (const index of stale) {
      // A search may have left a reference to one, which must not keep all that it leads to.
      for (const polygon of tiles[index].polygons) polygon.links = [], polygon.via = undefined;
      tiles[index] = bakeTile(grid, body, index % tilesX, index / tilesX | 0);
    }
    for (const index of stale) {
      const x = index % tilesX,
        z = index / tilesX | 0,
        left = x << TILE_SHIFT,
        back = z << TILE_SHIFT;
      for (const polygon of tiles[index].polygons) this.#link(tiles[index], polygon);
      const relink = (other: number, touches: (polygon: Polygon) => boolean): void => {
        if (!stale.has(other)) {
          for (const polygon of tiles[other].polygons) {
            if (touches(polygon)) this.#link(tiles[other], polygon);
          }
        }
      };
      if (x > 0) relink(index - 1, ({ maxX }) => maxX === left);
      if (z > 0) relink(index - tilesX, ({ maxZ }) => maxZ === back);
      if (x + 1 < tilesX) relink(index + 1, ({ minX }) => minX === x + 1 << TILE_SHIFT);
      if (z + 1 < tilesZ) relink(index + tilesX, ({ minZ }) => minZ === z + 1 << TILE_SHIFT);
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
    const { minX, minZ, maxX, maxZ } = polygon;
    polygon.links = [];
    this.#linkEdge(tile, polygon, true, -1, minX, minZ, maxZ);
    this.#linkEdge(tile, polygon, true, 1, maxX, minZ, maxZ);
    this.#linkEdge(tile, polygon, false, -1, minZ, minX, maxX);
    this.#linkEdge(tile, polygon, false, 1, maxZ, minX, maxX);
    if (this.body.climb <= this.body.height) return;
    // Such an agent can climb onto a ledge that it could also walk under, from within the polygon.
    for (const sign of [-1, 1]) {
      for (let x = minX + 1; x < maxX; x++) {
        this.#linkEdge(tile, polygon, true, sign, x, minZ, maxZ);
      }
      for (let z = minZ + 1; z < maxZ; z++) {
        this.#linkEdge(tile, polygon, false, sign, z, minX, maxX);
      }
    }
  }

  #linkEdge(
    tile: Tile,
    from: Polygon,
    isAlongX: boolean,
    sign: number,
    at: number,
    start: number,
    end: number,
  ): void {
    const inside = sign > 0 ? at - 1 : at,
      outside = inside + sign,
      { links, y } = from,
      firstLink = links.length;
    const other = isAlongX ? this.tileAt(outside, start) : this.tileAt(start, outside),
      { height, climb, drop } = this.body;
    if (other === undefined) return;
    for (let along = start; along < end; along++) {
      const cell = isAlongX ? cellOf(outside, along) : cellOf(along, outside);
      for (let floor = other.starts[cell]; floor < other.starts[cell + 1]; floor++) {
        const to = other.floors[floor], rise = to.y - y;
        if (rise > climb || -rise > drop || to === from) continue;
        if (rise === 0 && climb <= height) {
          // A level floor leaves no way to any other in its cells, so its whole stretch is done at once.
          const last = Math.min(end, isAlongX ? to.maxZ : to.maxX);
          links.push({ from, to, isAlongX, sign, at, start: along, end: last });
          along = last - 1;
          break;
        }
        // The agent passes at the higher level, so the lower floor needs room up to there.
        if (rise < 0 && other.ceilings[floor] < y + height) continue;
        if (
          rise > 0 &&
          tile.ceilings[
              floorAt(tile, isAlongX ? cellOf(inside, along) : cellOf(along, inside), y)
            ] < to.y + height
        ) continue;
        const open = findOpenLink(links, firstLink, to, along);
        if (open) open.end++;
        else links.push({ from, to, isAlongX, sign, at, start: along, end: along + 1 });
      }
    }
  }
}

function floorAt({ starts, floors }: Tile, cell: number, y: number): number {
  for (let floor = starts[cell]; floor < starts[cell + 1]; floor++) {
    if (floors[floor].y === y) return floor;
  }
  return -1;
}

function findOpenLink(
  links: readonly Link[],
  first: number,
  to: Polygon,
  end: number,
): Link | undefined {
  for (let index = links.length - 1; index >= first; index--) {
    if (links[index].to === to && links[index].end === end) return links[index];
  }
  return undefined;
}
