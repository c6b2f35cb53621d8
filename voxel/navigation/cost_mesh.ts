import type { Grid } from "../chunk/grid.ts";
import type { AgentShape } from "./agent.ts";
import { Linker } from "./linker.ts";
import { type MaterialCosts, rateIndexAt } from "./material_costs.ts";
import type { Mesh, Rates } from "./mesh.ts";
import type { NavMesh } from "./nav_mesh.ts";
import { cellOf, floorAt, type Link, NO_LINKS, Polygon, type Tile, TILE_SHIFT } from "./tile.ts";

/**
 * A baked mesh as one query with `costs` sees it. It has the same floors, in polygons that each have
 * one rate. The baked mesh knows no materials, so tiles and links are made as the search reaches them,
 * and last only for the query.
 */
export class CostMesh implements Mesh {
  readonly grid: Grid;
  readonly shape: AgentShape;
  readonly rates: Rates;
  readonly #baked: NavMesh;
  readonly #costs: MaterialCosts;
  readonly #linker: Linker;
  /** By the baked tile. */
  readonly #tiles = new Map<Tile, Tile>();
  readonly #rateIndexes = new Map<Polygon, readonly number[]>();

  constructor(baked: NavMesh, costs: MaterialCosts) {
    const grid = this.grid = baked.grid;
    const shape = this.shape = baked.shape;
    this.rates = costs.rates;
    this.#baked = baked;
    this.#costs = costs;
    const get = (x: number, z: number) => this.tileAt(x << TILE_SHIFT, z << TILE_SHIFT);
    this.#linker = new Linker({ grid, shape, tiles: { get } });
  }

  tileAt(x: number, z: number): Tile | undefined {
    const baked = this.#baked.tileAt(x, z);
    if (!baked) return undefined;
    let tile = this.#tiles.get(baked);
    if (!tile) this.#tiles.set(baked, tile = this.#split(baked));
    return tile;
  }

  hasFloor(x: number, z: number, y: number): boolean {
    const tile = this.tileAt(x, z);
    const floor = tile ? floorAt(tile, cellOf(x, z), y) : -1;
    return floor >= 0 && tile!.floors[floor].rateIndex !== this.rates.forbidden;
  }

  polygonAt(x: number, z: number, y: number): Polygon {
    const tile = this.tileAt(x, z)!;
    return tile.floors[floorAt(tile, cellOf(x, z), y)];
  }

  linksOf(polygon: Polygon): readonly Link[] {
    if (polygon.links === NO_LINKS) {
      this.#linker.link(this.tileAt(polygon.minX, polygon.minZ)!, polygon);
    }
    return polygon.links;
  }

  #split(baked: Tile): Tile {
    const { starts, ceilings, treads } = baked;
    const floors = baked.floors.slice();
    const polygons: Polygon[] = [];
    const add = (polygon: Polygon, rateIndex: number): void => {
      polygon.rateIndex = rateIndex;
      polygons.push(polygon);
      for (let z = polygon.minZ; z < polygon.maxZ; z++) {
        for (let x = polygon.minX; x < polygon.maxX; x++) {
          floors[floorAt(baked, cellOf(x, z), polygon.y)] = polygon;
        }
      }
    };
    for (const polygon of baked.polygons) {
      const { minX, minZ, maxX, maxZ, y } = polygon;
      const indexes = this.#rateIndexesOf(polygon);
      if (this.#canStayWhole(polygon, indexes)) {
        add(new Polygon(minX, minZ, maxX, maxZ, y), indexes[0]);
        continue;
      }
      for (let z = minZ, cell = 0; z < maxZ; z++) {
        for (let x = minX; x < maxX; x++) add(new Polygon(x, z, x + 1, z + 1, y), indexes[cell++]);
      }
    }
    return { starts, ceilings, floors, polygons, treads };
  }

  /**
   * A search enters each polygon at one point, chosen as if all ground cost the same. That is a poor
   * choice wherever cheaper ground is near, so there it needs single cells.
   */
  #canStayWhole(polygon: Polygon, indexes: readonly number[]): boolean {
    const [own] = indexes;
    const { byIndex, least, forbidden } = this.rates;
    if (indexes.some((index) => index !== own)) return false;
    if (indexes.length === 1 || own === forbidden || byIndex[own] === least) return true;
    return polygon.links.every(({ to }) =>
      this.#rateIndexesOf(to).every((index) => byIndex[index] >= byIndex[own])
    );
  }

  /** For each cell of a baked polygon, row by row. */
  #rateIndexesOf(polygon: Polygon): readonly number[] {
    const known = this.#rateIndexes.get(polygon);
    if (known) return known;
    const indexes: number[] = [];
    for (let z = polygon.minZ; z < polygon.maxZ; z++) {
      for (let x = polygon.minX; x < polygon.maxX; x++) {
        indexes.push(rateIndexAt(this.grid, this.shape, this.#costs, x, polygon.y, z));
      }
    }
    this.#rateIndexes.set(polygon, indexes);
    return indexes;
  }
}
