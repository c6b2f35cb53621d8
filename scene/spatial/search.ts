/**
 * A search tests a list of rows: either the candidates from a grid, or all the rows that match the
 * filter, whichever is shorter. The test is the same for both, and results are put in row order, so
 * the choice never changes an answer.
 *
 * @module
 */
import { type Entity, NO_ROW, type Query, type Row, type World } from "@basalt/core";
import { areFinite, type Box, type HashGrid, RowList } from "./hash_grid.ts";
import type { PositionSource } from "./position_source.ts";

/** Widens a sphere's box, since rounding can bring a point just outside it into the sphere. */
const ROUNDING_MARGIN = 1 + 1e-12;

/** A grid's candidate costs about this many scanned rows, because they are out of order. */
const CANDIDATE_COST = 2;

/** Longer lists are sorted natively. */
const MAX_INSERTION_SORT = 48;

/** One query at a time. The caller sets the fields that describe it, and then calls a method. */
export class Search {
  /** The entities that may be found, apart from `excluded`. */
  matches!: Query;
  excluded: Entity | readonly Entity[] | undefined;
  /** The centre of a sphere, and a box. Arrays, because doubles passed to a function may be boxed. */
  readonly center: Float64Array = new Float64Array(3);
  readonly box: Box = new Float64Array(6);
  readonly #world: World;
  readonly #source: PositionSource;
  readonly #candidates = new RowList();
  /** The first `#rowCount` are the rows to test. */
  #rows: readonly Row[] = [];
  #rowCount = 0;
  /** The rows that passed the test. */
  #hits = new Int32Array(64);
  #nearestSquared = Infinity;

  constructor(world: World, source: PositionSource) {
    this.#world = world;
    this.#source = source;
  }

  inSphere(radius: number): Entity[] {
    const matchCount = this.#begin();
    this.#setBoxAroundCenter(radius);
    this.#listRows(this.#source.grids?.gridFor(radius, matchCount), matchCount);
    return this.#entitiesOfHits(this.#testSphere(radius));
  }

  inBox(): Entity[] {
    const matchCount = this.#begin();
    const { box } = this;
    const sizeX = box[3] - box[0], sizeY = box[4] - box[1], sizeZ = box[5] - box[2];
    // The middle size suits flat boxes as well as tall ones.
    const size = Math.max(Math.min(sizeX, sizeY), Math.min(Math.max(sizeX, sizeY), sizeZ));
    this.#listRows(this.#source.grids?.gridFor(size / 2, matchCount), matchCount);
    return this.#entitiesOfHits(this.#testBox());
  }

  /** Searches ever larger boxes, until no row outside the box can be nearer than the best in it. */
  nearest(radius: number): Entity | undefined {
    const matchCount = this.#begin();
    const grid = this.#source.grids?.gridForNearest(radius, matchCount);
    let reach = grid ? Math.min(radius, grid.cellSize / 2) : radius;
    while (true) {
      this.#setBoxAroundCenter(reach);
      const hasAllRows = this.#listRows(grid, matchCount) || grid!.isInside(this.box);
      const row = this.#testNearest(radius);
      if (hasAllRows || reach === radius || this.#nearestSquared < reach * reach) {
        return row === NO_ROW ? undefined : this.#source.entityAt(row);
      }
      const enough = Math.sqrt(this.#nearestSquared) * ROUNDING_MARGIN;
      reach = Math.min(radius, row === NO_ROW || enough <= reach ? 2 * reach : enough);
    }
  }

  /** Returns the number of matches. */
  #begin(): number {
    this.#source.prepare(this.matches);
    return this.matches.count();
  }

  #setBoxAroundCenter(radius: number): void {
    const { box, center } = this;
    const reach = radius * ROUNDING_MARGIN;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = center[axis] - reach;
      box[axis + 3] = center[axis] + reach;
    }
  }

  /** Lists rows that include every match in the box. Returns true if it listed all the matches. */
  #listRows(grid: HashGrid | undefined, matchCount: number): boolean {
    const candidates = this.#candidates;
    const isListed = grid?.collect(this.box, matchCount / CANDIDATE_COST, candidates) ?? false;
    const rows = this.#rows = isListed ? candidates.rows : this.matches.rows();
    let count = isListed ? candidates.count : rows.length;
    const { rowLimit } = this.#source;
    while (count > 0 && rows[count - 1] >= rowLimit) count--;
    this.#rowCount = count;
    if (count > this.#hits.length) this.#hits = new Int32Array(2 * count);
    return !isListed;
  }

  /** Returns the number of hits. */
  #testSphere(radius: number): number {
    const { x, y, z } = this.#source.coordinates;
    const { center } = this;
    const centerX = center[0], centerY = center[1], centerZ = center[2];
    const rows = this.#rows;
    const hits = this.#hits;
    const squaredRadius = radius * radius;
    let hitCount = 0;
    for (let index = 0, count = this.#rowCount; index < count; index++) {
      const row = rows[index];
      // Testing each axis saves reading the others, and is still right if the squares overflow.
      const dx = x[row] - centerX;
      if (!(Math.abs(dx) <= radius)) continue;
      const dy = y[row] - centerY, dz = z[row] - centerZ;
      if (!(dx * dx + dy * dy + dz * dz <= squaredRadius)) continue;
      if (Math.abs(dy) <= radius && Math.abs(dz) <= radius) hits[hitCount++] = row;
    }
    return hitCount;
  }

  #testBox(): number {
    const { x, y, z } = this.#source.coordinates;
    const { box } = this;
    const minX = box[0], minY = box[1], minZ = box[2];
    const maxX = box[3], maxY = box[4], maxZ = box[5];
    const rows = this.#rows;
    const hits = this.#hits;
    let hitCount = 0;
    for (let index = 0, count = this.#rowCount; index < count; index++) {
      const row = rows[index];
      if (!(x[row] >= minX && x[row] <= maxX && z[row] >= minZ && z[row] <= maxZ)) continue;
      if (y[row] >= minY && y[row] <= maxY) hits[hitCount++] = row;
    }
    return hitCount;
  }

  /** Returns the nearest row within `radius`, the lowest among equals, and sets `#nearestSquared`. */
  #testNearest(radius: number): Row {
    const { x, y, z } = this.#source.coordinates;
    const { center } = this;
    const centerX = center[0], centerY = center[1], centerZ = center[2];
    const rows = this.#rows;
    let nearest = NO_ROW;
    let least = radius * radius;
    for (let index = 0, count = this.#rowCount; index < count; index++) {
      const row = rows[index];
      const dx = x[row] - centerX, dy = y[row] - centerY, dz = z[row] - centerZ;
      const squared = dx * dx + dy * dy + dz * dz;
      if (!(squared <= least) || squared === least && nearest !== NO_ROW && row > nearest) continue;
      if (Math.abs(dx) > radius || Math.abs(dy) > radius || Math.abs(dz) > radius) continue;
      if (!this.#isAllowed(row)) continue;
      nearest = row;
      least = squared;
    }
    this.#nearestSquared = nearest === NO_ROW ? Infinity : least;
    return nearest;
  }

  #isAllowed(row: Row): boolean {
    if (!this.matches.includes(row)) return false;
    const { x, y, z } = this.#source.coordinates;
    const entity = this.#source.entityAt(row);
    if (!this.#world.isAlive(entity) || !areFinite(x[row], y[row], z[row])) return false;
    const { excluded } = this;
    return typeof excluded === "object" ? !excluded.includes(entity) : entity !== excluded;
  }

  #entitiesOfHits(hitCount: number): Entity[] {
    const hits = this.#hits;
    if (this.#rows === this.#candidates.rows) sortStart(hits, hitCount);
    const entities: Entity[] = [];
    for (let index = 0, previous = NO_ROW; index < hitCount; index++) {
      const row = hits[index] as Row;
      if (row !== previous && this.#isAllowed(row)) entities.push(this.#source.entityAt(row));
      previous = row;
    }
    return entities;
  }
}

/** Sorts the first `count` values. */
function sortStart(values: Int32Array, count: number): void {
  if (count > MAX_INSERTION_SORT) return void values.subarray(0, count).sort();
  for (let next = 1; next < count; next++) {
    const value = values[next];
    let index = next;
    for (; index > 0 && values[index - 1] > value; index--) values[index] = values[index - 1];
    values[index] = value;
  }
}
