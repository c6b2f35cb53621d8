import { CHUNK_SIZE } from "../chunk/chunk.ts";
import { digestOf, jsonBytes } from "../chunk/digest.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelBox } from "../chunk/layout.ts";
import type { LoadedColumns } from "../chunk/loaded_columns.ts";
import type { AgentShape } from "./agent.ts";
import { bakeTile } from "./bake_tile.ts";
import { Linker } from "./linker.ts";
import { type Mesh, PLAIN_RATES, type Rates } from "./mesh.ts";
import {
  cellOf,
  floorAt,
  type Link,
  NO_LINKS,
  type Polygon,
  type Tile,
  TILE_SHIFT,
  TILE_SIZE,
} from "./tile.ts";
import { TileMap } from "./tile_map.ts";

const TILES_ACROSS_CHUNK = CHUNK_SIZE / TILE_SIZE;

/**
 * The linked tiles of one world, for one agent shape. It is a function of the blocks and of its
 * columns alone, whatever the order in which they changed.
 */
export class NavMesh implements Mesh {
  readonly rates: Rates = PLAIN_RATES;
  readonly tiles: TileMap;
  /** The chunk columns that it covers of an endless world, which at first are none. */
  columns: LoadedColumns | undefined;
  readonly #linker: Linker;
  /** The keys of the tiles to bake or drop. Some stay here only if a generator throws in an update. */
  readonly #stale = new Set<number>();

  constructor(public grid: Grid, readonly shape: AgentShape) {
    const tiles = this.tiles = new TileMap(grid.layout);
    this.#linker = new Linker(this);
    if (tiles.isSparse) return;
    for (let z = 0; z < tiles.endZ; z++) {
      for (let x = 0; x < tiles.endX; x++) {
        tiles.set(tiles.keyOf(x, z), bakeTile(grid, shape, x, z));
      }
    }
    for (const tile of tiles.all()) this.#linker.linkTile(tile);
  }

  /** The tile of a cell, if the mesh covers it. */
  tileAt(x: number, z: number): Tile | undefined {
    return this.tiles.get(x >> TILE_SHIFT, z >> TILE_SHIFT);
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

  linksOf(polygon: Polygon): readonly Link[] {
    return polygon.links;
  }

  /**
   * Bakes the tiles that some edits reach, and gives how many it baked. For an endless world it also
   * adds and drops tiles, so as to cover just `columns`.
   */
  update(edits: readonly VoxelBox[], columns: LoadedColumns | undefined): number {
    const { grid, shape, tiles } = this;
    const stale = this.#stale;
    if (columns !== this.columns) {
      this.#addDifference(this.columns, columns, stale);
      this.#addDifference(columns, this.columns, stale);
    }
    this.columns = columns;
    this.#addEdited(edits, stale);
    let bakedCount = 0;
    for (const key of stale) {
      const x = tiles.xOf(key), z = tiles.zOf(key);
      // A search may have left a reference to one, which must not keep all that it leads to.
      for (const polygon of tiles.get(x, z)?.polygons ?? []) {
        polygon.links = NO_LINKS;
        polygon.via = undefined;
      }
      if (columns && !columns.has(x >> 1, z >> 1)) tiles.delete(key);
      else {
        tiles.set(key, bakeTile(grid, shape, x, z));
        bakedCount++;
      }
    }
    for (const key of stale) this.#linkAround(tiles.xOf(key), tiles.zOf(key));
    stale.clear();
    return bakedCount;
  }

  /** Whether it needs no update to cover just those columns. */
  covers(columns: LoadedColumns | undefined): boolean {
    return columns === this.columns && this.#stale.size === 0;
  }

  digest(): string {
    const tiles = this.tiles.all();
    const ids = new Map(
      tiles.flatMap(({ polygons }) => polygons).map((polygon, id) => [polygon, id]),
    );
    const describe = ({ minX, minZ, maxX, maxZ, y, links }: Polygon): unknown => [
      [minX, minZ, maxX, maxZ, y],
      links.map(({ to, isAlongX, sign, start, end, steps = [] }) => [
        ids.get(to),
        isAlongX,
        sign,
        start,
        end,
        ...steps,
      ]),
    ];
    return digestOf(
      tiles.map(({ ceilings, polygons, treads = [] }) =>
        jsonBytes([ceilings, polygons.map(describe), ...treads])
      ),
    );
  }

  /** Adds the keys of the tiles in the columns that `one` has and `other` lacks. */
  #addDifference(
    one: LoadedColumns | undefined,
    other: LoadedColumns | undefined,
    keys: Set<number>,
  ): void {
    for (const column of one?.columns ?? []) {
      if (other?.has(column.x, column.z)) continue;
      const left = column.x * TILES_ACROSS_CHUNK;
      const back = column.z * TILES_ACROSS_CHUNK;
      for (let z = back; z < back + TILES_ACROSS_CHUNK; z++) {
        for (let x = left; x < left + TILES_ACROSS_CHUNK; x++) keys.add(this.tiles.keyOf(x, z));
      }
    }
  }

  /** Adds the keys of the tiles with a footprint that touches an edit. */
  #addEdited(edits: readonly VoxelBox[], keys: Set<number>): void {
    const { tiles, shape: { width } } = this;
    const first = (min: number): number => Math.max(tiles.first, min - width + 1 >> TILE_SHIFT);
    for (const { min, max } of edits) {
      for (let z = first(min[2]); z < tiles.endZ && z << TILE_SHIFT < max[2]; z++) {
        for (let x = first(min[0]); x < tiles.endX && x << TILE_SHIFT < max[0]; x++) {
          if (tiles.get(x, z)) keys.add(tiles.keyOf(x, z));
        }
      }
    }
  }

  /** Links a tile that was baked or dropped, and the borders of its neighbours that were not. */
  #linkAround(x: number, z: number): void {
    const tile = this.tiles.get(x, z);
    if (tile) this.#linker.linkTile(tile);
    this.#relink(x - 1, z, true, 1);
    this.#relink(x, z - 1, false, 1);
    this.#relink(x + 1, z, true, -1);
    this.#relink(x, z + 1, false, -1);
  }

  #relink(x: number, z: number, isAlongX: boolean, sign: number): void {
    const tile = this.tiles.get(x, z);
    if (!tile || this.#stale.has(this.tiles.keyOf(x, z))) return;
    const border = (isAlongX ? x : z) + (sign > 0 ? 1 : 0);
    this.#linker.relinkBorder(tile, isAlongX, sign, border << TILE_SHIFT);
  }
}
