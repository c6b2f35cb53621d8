/**
 * A search tests either the candidates from a grid, or all the points if that is cheaper. The test is
 * the same for both, and results are put in row order, so the choice never changes an answer.
 *
 * @module
 */
import { type Entity, type Query, rowOf, type World } from "@basalt/core";
import { X, Y, Z } from "../world_transform/pose.ts";
import { Candidates, type HashGrid } from "./hash_grid.ts";
import { type Box, POINT_LENGTH, type PointList, withSlack } from "./point_list.ts";
import type { PositionSource } from "./position_source.ts";

/** Widens a sphere's box, since rounding can bring a point just outside it into the sphere. */
const ROUNDING_MARGIN = 1 + 1e-12;
/** Widens it by any distance whose square may underflow. */
const UNDERFLOW_MARGIN = 1e-150;

/** A grid's candidate costs about this many scanned points, because candidates are out of order. */
const CANDIDATE_COST = 2;

/** Longer lists are sorted natively. */
const MAX_INSERTION_SORT = 48;

const NO_POINT = -1;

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
  readonly #candidates = new Candidates();
  /** The numbers from 0 up, which are the candidates of a scan. */
  #everyIndex = new Int32Array(0);
  /** The indexes of the points that passed the test. */
  #hits = new Int32Array(0);
  #nearestSquared = Infinity;

  constructor(world: World, source: PositionSource) {
    this.#world = world;
    this.#source = source;
  }

  inSphere(radius: number): Entity[] {
    this.#setBoxAroundCenter(radius);
    const indexed = this.#source.pointsFor(this.matches, this.box);
    const { points } = indexed;
    const isScan = this.#listCandidates(points, indexed.gridFor(radius));
    return this.#entitiesOfHits(points, this.#testSphere(points, radius), isScan);
  }

  inBox(): Entity[] {
    const { box } = this;
    const indexed = this.#source.pointsFor(this.matches, box);
    const { points } = indexed;
    const sizeX = box[3] - box[0], sizeY = box[4] - box[1], sizeZ = box[5] - box[2];
    // The middle size suits flat boxes as well as tall ones.
    const size = Math.max(Math.min(sizeX, sizeY), Math.min(Math.max(sizeX, sizeY), sizeZ));
    const isScan = this.#listCandidates(points, indexed.gridFor(size / 2));
    return this.#entitiesOfHits(points, this.#testBox(points), isScan);
  }

  /** Searches ever larger boxes, until no point outside the box can be nearer than the best in it. */
  nearest(radius: number): Entity | undefined {
    this.#setBoxAroundCenter(radius);
    const indexed = this.#source.pointsFor(this.matches, this.box);
    const { points } = indexed;
    const grid = indexed.gridForNearest(radius);
    let reach = grid ? Math.min(radius, grid.cellSize / 2) : radius;
    while (true) {
      this.#setBoxAroundCenter(reach);
      const isScan = this.#listCandidates(points, grid);
      const nearest = this.#testNearest(points, radius);
      if (isScan || reach === radius || this.#nearestSquared < reach * reach) {
        return nearest === NO_POINT ? undefined : points.entityAt(nearest);
      }
      // A candidate from another cell of the same bucket may be far away, so the growth is limited.
      reach = Math.min(radius, 2 * reach, Math.sqrt(this.#nearestSquared) * ROUNDING_MARGIN);
    }
  }

  #setBoxAroundCenter(radius: number): void {
    const { box, center } = this;
    // If the radius's square overflows, every point passes the test.
    const reach = radius * radius < Infinity
      ? radius * ROUNDING_MARGIN + UNDERFLOW_MARGIN
      : Infinity;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = center[axis] - reach;
      box[axis + 3] = center[axis] + reach;
    }
  }

  /** Lists candidates that include every point in the box. Returns true if it listed all, in order. */
  #listCandidates({ count }: PointList, grid: HashGrid | undefined): boolean {
    if (count > this.#hits.length) {
      this.#hits = new Int32Array(withSlack(count));
      this.#everyIndex = this.#hits.map((_, index) => index);
    }
    const candidates = this.#candidates;
    if (grid?.collect(this.box, count / CANDIDATE_COST, candidates)) return false;
    candidates.reset(this.#everyIndex);
    candidates.addRange(0, count);
    return true;
  }

  /** Returns the number of hits. It does not branch on a point, so that cache misses overlap. */
  #testSphere({ values }: PointList, radius: number): number {
    const { order, ranges, rangesLength } = this.#candidates;
    const { center } = this;
    const centerX = center[X], centerY = center[Y], centerZ = center[Z];
    const hits = this.#hits;
    const squaredRadius = radius * radius;
    let hitCount = 0;
    for (let range = 0; range < rangesLength; range += 2) {
      for (let next = ranges[range], end = ranges[range + 1]; next < end; next++) {
        const index = order[next];
        const at = index * POINT_LENGTH;
        const dx = values[at + X] - centerX;
        const dy = values[at + Y] - centerY;
        const dz = values[at + Z] - centerZ;
        hits[hitCount] = index;
        hitCount += Number(dx * dx + dy * dy + dz * dz <= squaredRadius);
      }
    }
    return hitCount;
  }

  #testBox({ values }: PointList): number {
    const { order, ranges, rangesLength } = this.#candidates;
    const { box } = this;
    const minX = box[0], minY = box[1], minZ = box[2];
    const maxX = box[3], maxY = box[4], maxZ = box[5];
    const hits = this.#hits;
    let hitCount = 0;
    for (let range = 0; range < rangesLength; range += 2) {
      for (let next = ranges[range], end = ranges[range + 1]; next < end; next++) {
        const index = order[next];
        const at = index * POINT_LENGTH;
        const x = values[at + X], y = values[at + Y], z = values[at + Z];
        hits[hitCount] = index;
        hitCount += Number(x >= minX) & Number(x <= maxX) & Number(y >= minY) & Number(y <= maxY) &
          Number(z >= minZ) & Number(z <= maxZ);
      }
    }
    return hitCount;
  }

  /** Returns the nearest candidate within `radius`, the first among equals, and sets `#nearestSquared`. */
  #testNearest(points: PointList, radius: number): number {
    const { order, ranges, rangesLength } = this.#candidates;
    const { values } = points;
    const { center } = this;
    const centerX = center[X], centerY = center[Y], centerZ = center[Z];
    let nearest = NO_POINT;
    let least = radius * radius;
    for (let range = 0; range < rangesLength; range += 2) {
      for (let next = ranges[range], end = ranges[range + 1]; next < end; next++) {
        const index = order[next];
        const at = index * POINT_LENGTH;
        const dx = values[at + X] - centerX;
        const dy = values[at + Y] - centerY;
        const dz = values[at + Z] - centerZ;
        const squared = dx * dx + dy * dy + dz * dz;
        if (squared > least || squared === least && nearest !== NO_POINT && index >= nearest) {
          continue;
        }
        if (!this.#isAllowed(points.entityAt(index))) continue;
        nearest = index;
        least = squared;
        // Its equals are all in the same cell, and so come later.
        if (squared === 0) break;
      }
    }
    this.#nearestSquared = nearest === NO_POINT ? Infinity : least;
    return nearest;
  }

  #isAllowed(entity: Entity): boolean {
    if (!this.#world.isAlive(entity) || !this.matches.includes(rowOf(entity))) return false;
    const { excluded } = this;
    return typeof excluded === "object" ? !excluded.includes(entity) : entity !== excluded;
  }

  #entitiesOfHits(points: PointList, hitCount: number, isSorted: boolean): Entity[] {
    const hits = this.#hits;
    if (!isSorted) sortStart(hits, hitCount);
    const entities: Entity[] = [];
    for (let hit = 0; hit < hitCount; hit++) {
      if (hit > 0 && hits[hit] === hits[hit - 1]) continue;
      const entity = points.entityAt(hits[hit]);
      if (this.#isAllowed(entity)) entities.push(entity);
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
