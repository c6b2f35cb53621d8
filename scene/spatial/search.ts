/**
 * A search tests either the candidates from a grid, or all the points if that is cheaper. The test is
 * the same for both, and results are put in row order, so the choice never changes an answer.
 *
 * @module
 */
import { type Entity, type Query, rowOf, type World } from "@basalt/core";
import { X, Y, Z } from "../world_transform/pose.ts";
import { Exclusions } from "./exclusions.ts";
import { Candidates } from "./hash_grid.ts";
import { CANDIDATE_COST, type IndexedPoints } from "./indexed_points.ts";
import { NearestScan, NO_POINT } from "./nearest_scan.ts";
import { type Box, POINT_LENGTH, type PointList, withSlack } from "./point_list.ts";
import type { PositionSource } from "./position_source.ts";
import { sortIndexes } from "./sort_indexes.ts";

/** Widens a sphere's box, since rounding can bring a point just outside it into the sphere. */
const ROUNDING_MARGIN = 1 + 1e-12;
/** Widens it by any squared distance that may underflow. */
const UNDERFLOW_MARGIN = 1e-300;

/** The costs of the first candidates for `nearest`: what it aims for, and what is too much. */
const USUAL_COST = 16;
const CROWDED_COST = 256;

/** What a round of `nearest` costs besides its candidates, counted in candidates. */
const ROUND_COST = 32;

/** The least that `nearest` widens its search to, so that doubling gets somewhere. */
const MIN_DEPTH = 0.001;

const NO_GAPS: Float64Array = /* @__PURE__ */ new Float64Array(3);

/** One query at a time. The caller sets the fields that describe it, and then calls a method. */
export class Search {
  /** The entities that may be found, apart from `excluded`. */
  matches!: Query;
  readonly excluded: Exclusions;
  /** The centre of a sphere, and a box. Arrays, because doubles passed to a function may be boxed. */
  readonly center: Float64Array = new Float64Array(3);
  readonly box: Box = new Float64Array(6);
  readonly #world: World;
  readonly #source: PositionSource;
  /** The points that the query in progress searches. */
  #indexed!: IndexedPoints;
  readonly #candidates = new Candidates();
  readonly #scan = new NearestScan(
    this.center,
    (index) => this.#isAllowed(this.#indexed.points.entityAt(index)),
  );
  /** The numbers from 0 up, which are the candidates of a scan. */
  #everyIndex = new Int32Array(0);
  /** The indexes of the points that passed the test. */
  #hits = new Int32Array(0);
  #nearestSquared = Infinity;
  /** How far the centre is outside the points' bounds, along each axis. */
  readonly #gaps = new Float64Array(3);

  constructor(world: World, source: PositionSource) {
    this.#world = world;
    this.#source = source;
    this.excluded = new Exclusions(world);
  }

  inSphere(radius: number): Entity[] {
    this.#setBoxAroundCenter(radius);
    const isScan = this.#listCandidatesInBox(radius);
    const { points } = this.#indexed;
    return this.#entitiesOfHits(points, this.#testSphere(points, radius), isScan);
  }

  inBox(): Entity[] {
    const { box } = this;
    const sizeX = box[3] - box[0], sizeY = box[4] - box[1], sizeZ = box[5] - box[2];
    // The middle size suits flat boxes as well as tall ones.
    const size = Math.max(Math.min(sizeX, sizeY), Math.min(Math.max(sizeX, sizeY), sizeZ));
    const isScan = this.#listCandidatesInBox(size / 2);
    const { points } = this.#indexed;
    return this.#entitiesOfHits(points, this.#testBox(points), isScan);
  }

  nearest(radius: number): Entity | undefined {
    this.#setBoxAroundCenter(radius);
    this.#indexed = this.#source.pointsFor(this.matches, this.box);
    return this.#searchOutwards(radius);
  }

  /**
   * Searches ever larger spheres, starting with one that just reaches the points' bounds. `depth` is
   * how far each goes past that. Once they have cost half as much as a scan, it ends with one.
   */
  #searchOutwards(radius: number): Entity | undefined {
    const indexed = this.#indexed;
    const { points } = indexed;
    const distance = this.#measureGaps(indexed.bounds);
    let limit = radius;
    let depth = indexed.spacing;
    let spent = 0;
    for (let round = 0;; round++) {
      const reach = Math.min(limit, distance + depth);
      this.#setBoxAroundCenter(reach, this.#gaps);
      const isScan = this.#listCandidates(
        spent > points.count / 2 ? Infinity : Math.min(radius, depth),
      );
      if (this.#switchToSubset()) return this.#searchOutwards(radius);
      const { cost } = this.#candidates;
      if (round === 0 && !isScan && cost > CROWDED_COST) {
        // This place is much denser than most, so start again with a smaller sphere.
        depth = Math.min(radius, depth) * Math.sqrt(USUAL_COST / cost);
        continue;
      }
      const nearest = isScan ? this.#scan.find(points, radius) : this.#testNearest(points, radius);
      if (isScan || reach === limit || this.#nearestSquared < reach * reach) {
        return nearest === NO_POINT ? undefined : points.entityAt(nearest);
      }
      spent += CANDIDATE_COST * (cost + ROUND_COST);
      limit = Math.min(limit, Math.sqrt(this.#nearestSquared) * ROUNDING_MARGIN);
      depth = Math.max(2 * depth, MIN_DEPTH);
    }
  }

  /** Sets `#gaps`, and returns the distance from the centre to `bounds`. */
  #measureGaps(bounds: Box | undefined): number {
    const { center } = this;
    const gaps = this.#gaps;
    for (let axis = 0; axis < 3; axis++) {
      const at = center[axis];
      gaps[axis] = bounds ? Math.max(0, bounds[axis] - at, at - bounds[axis + 3]) : 0;
    }
    return Math.sqrt(gaps[X] * gaps[X] + gaps[Y] * gaps[Y] + gaps[Z] * gaps[Z]);
  }

  /**
   * Sets the box around every point that can pass a sphere's test. Where no point is nearer than a gap
   * along one axis, that leaves less of the radius for the other two.
   */
  #setBoxAroundCenter(radius: number, gaps = NO_GAPS): void {
    const { box, center } = this;
    const squaredRadius = radius * radius * ROUNDING_MARGIN + UNDERFLOW_MARGIN;
    for (let axis = 0; axis < 3; axis++) {
      const gap = gaps[(axis + 1) % 3];
      const otherGap = gaps[(axis + 2) % 3];
      const squaredReach = Math.max(0, squaredRadius - gap * gap - otherGap * otherGap);
      const reach = squaredRadius < Infinity ? Math.sqrt(squaredReach) : Infinity;
      box[axis] = center[axis] - reach;
      box[axis + 3] = center[axis] + reach;
    }
  }

  /** Chooses the points to search, and then does as `#listCandidates`. */
  #listCandidatesInBox(reach: number): boolean {
    this.#indexed = this.#source.pointsFor(this.matches, this.box);
    const isScan = this.#listCandidates(reach);
    return this.#switchToSubset() ? this.#listCandidates(reach) : isScan;
  }

  /** Goes over to the filter's own points, and returns true, if it may reject too many candidates. */
  #switchToSubset(): boolean {
    const { subsets } = this.#source;
    if (this.#indexed.isFiltered || !subsets.isCheaperThan(this.#candidates.cost)) return false;
    this.#indexed = subsets.select();
    return true;
  }

  /** Lists candidates that include every point in the box. Returns true if it listed all, in order. */
  #listCandidates(reach: number): boolean {
    const indexed = this.#indexed;
    const { count } = indexed.points;
    if (count > this.#hits.length) {
      this.#hits = new Int32Array(withSlack(count));
      this.#everyIndex = this.#hits.map((_, index) => index);
    }
    const candidates = this.#candidates;
    if (indexed.collect(this.box, reach, candidates)) return false;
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
    if (!this.#world.isAlive(entity) || this.excluded.has(entity)) return false;
    if (this.#indexed.isFiltered) return true;
    this.#source.subsets.countTest();
    return this.matches.includes(rowOf(entity));
  }

  #entitiesOfHits(points: PointList, hitCount: number, isSorted: boolean): Entity[] {
    const hits = this.#hits;
    if (!isSorted) hitCount = sortIndexes(hits, hitCount, points.count);
    const entities: Entity[] = [];
    for (let hit = 0; hit < hitCount; hit++) {
      const entity = points.entityAt(hits[hit]);
      if (this.#isAllowed(entity)) entities.push(entity);
    }
    return entities;
  }
}
