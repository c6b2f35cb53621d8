/**
 * Ends a search early, once going on could not change its answer.
 *
 * A **flood** gathers every polygon from which one polygon can be reached. If it runs out before it
 * meets the forward search, they are all **cut off**. Floods take turns with the forward search, so a
 * query costs about as much as the smaller of the two sides, and no edit has anything to keep up to date.
 *
 * @module
 */
import type { ClosestPointSearch } from "./closest.ts";
import type { Mesh } from "./mesh.ts";
import { type MeshPoint, type Polygon, TILE_SHIFT, TILE_SIZE } from "./tile.ts";

/** The forward search closes this many polygons, none of them its nearest yet, between two turns. */
export const STEPS_IN_ROUND = 24;
/** Most goals can be reached, so the flood from the goal gets few steps, and later fewer. */
const EARLY_TURNS = 8;
const EARLY_GOAL_STEPS = 10;
const LATE_GOAL_STEPS = 3;
const CLOSEST_STEPS = 48;

/** It marks a polygon that is cut off by setting its `flood` to the search's number, negated. */
export class ReverseSearch {
  #mesh!: Mesh;
  #search = 0;
  #starts: readonly MeshPoint[] = [];
  /** The goal's polygon, until it is known to be cut off. */
  #target: Polygon | undefined;
  #closest: ClosestPointSearch | undefined;
  #closestProof: Iterator<void> | undefined;
  #turn = 0;

  #flood = 0;
  /** The flood's polygons are the first `#size` of these. */
  readonly #polygons: Polygon[] = [];
  #size = 0;
  /** How many of them have had their two-way links followed, and how many all their links. */
  #followed = 0;
  #scanned = 0;
  #hasMet = false;

  begin(
    mesh: Mesh,
    search: number,
    starts: readonly MeshPoint[],
    target: Polygon | undefined,
    closest: ClosestPointSearch | undefined,
  ): void {
    this.#mesh = mesh;
    this.#search = search;
    this.#starts = starts;
    this.#target = target;
    this.#closest = closest;
    this.#closestProof = undefined;
    this.#turn = 0;
  }

  /** Takes a turn, and gives whether the forward search can stop. */
  isSettled(): boolean {
    if (this.#target) {
      if (this.#turn++ === 0) this.#startFlood(this.#target);
      let steps = this.#turn <= EARLY_TURNS ? EARLY_GOAL_STEPS : LATE_GOAL_STEPS;
      while (!this.#stepFlood()) {
        if (--steps === 0 || this.#hasMet) return false;
      }
      this.#target = undefined;
    }
    if (!this.#closest) return true;
    this.#closestProof ??= this.#proveClosest(this.#closest);
    for (let step = 0; step < CLOSEST_STEPS; step++) {
      if (this.#closestProof.next().done) return true;
    }
    return false;
  }

  /** Ends once each polygon that could hold a closer place is either closed or cut off. */
  *#proveClosest(closest: ClosestPointSearch): Generator<void> {
    const mesh = this.#mesh;
    const { x: goalX, z: goalZ } = closest.point;
    const { layout } = mesh.grid;
    // A goal beyond the world's edge is nearest to the tiles at that edge.
    const centerX = Math.min(Math.max(goalX, layout.firstVoxel), layout.endX - 1) >> TILE_SHIFT;
    const centerZ = Math.min(Math.max(goalZ, layout.firstVoxel), layout.endZ - 1) >> TILE_SHIFT;
    // A polygon may give a place that is a margin outside it, and the shift rounds towards 0.
    for (let ring = 0; (ring - 1) * TILE_SIZE - 2 <= Math.sqrt(closest.least); ring++) {
      for (let z = centerZ - ring; z <= centerZ + ring; z++) {
        const stride = Math.abs(z - centerZ) === ring ? 1 : 2 * ring;
        for (let x = centerX - ring; x <= centerX + ring; x += stride) {
          for (const polygon of mesh.tileAt(x << TILE_SHIFT, z << TILE_SHIFT)?.polygons ?? []) {
            if (!this.#isInDoubt(polygon, closest)) continue;
            this.#startFlood(polygon);
            while (!this.#stepFlood() && this.#isInDoubt(polygon, closest)) yield;
          }
          yield;
        }
      }
    }
    // A place on a seam may lie on a polygon whose route is not yet final.
    while (!this.#isClosed(closest.meshPoint!.polygon)) yield;
  }

  #isInDoubt(polygon: Polygon, closest: ClosestPointSearch): boolean {
    return !this.#isClosed(polygon) && polygon.flood !== -this.#search &&
      polygon.rateIndex !== this.#mesh.rates.forbidden && closest.couldImprove(polygon);
  }

  #isClosed(polygon: Polygon): boolean {
    return polygon.search === this.#search && polygon.isClosed;
  }

  #startFlood(polygon: Polygon): void {
    this.#flood++;
    this.#size = this.#followed = this.#scanned = 0;
    this.#hasMet = false;
    this.#add(polygon);
  }

  /** Goes on from one polygon, or gives true if none is left and so all are cut off. */
  #stepFlood(): boolean {
    if (this.#hasMet) return false;
    if (this.#followed < this.#size) this.#followTwoWayLinks(this.#polygons[this.#followed++]);
    else if (this.#scanned < this.#size) this.#scanNeighbours(this.#polygons[this.#scanned++]);
    else {
      for (let index = 0; index < this.#size; index++) this.#polygons[index].flood = -this.#search;
      return true;
    }
    return false;
  }

  /** A polygon lists only the links out of it. Most can be crossed both ways, which is quick to see. */
  #followTwoWayLinks(polygon: Polygon): void {
    const { climb, drop } = this.#mesh.shape;
    const maxRise = Math.min(climb, drop);
    const links = this.#mesh.linksOf(polygon);
    for (let index = 0; index < links.length; index++) {
      const { to } = links[index];
      if (Math.abs(to.y - polygon.y) <= maxRise && this.#isNew(to)) this.#add(to);
    }
  }

  /** Finds the other links into a polygon, such as drops, among the polygons that touch it. */
  #scanNeighbours(polygon: Polygon): void {
    const { minX, minZ, maxX, maxZ } = polygon;
    this.#scanTile(polygon, minX, minZ);
    if (minX % TILE_SIZE === 0) this.#scanTile(polygon, minX - 1, minZ);
    if (maxX % TILE_SIZE === 0) this.#scanTile(polygon, maxX, minZ);
    if (minZ % TILE_SIZE === 0) this.#scanTile(polygon, minX, minZ - 1);
    if (maxZ % TILE_SIZE === 0) this.#scanTile(polygon, minX, maxZ);
  }

  #scanTile(polygon: Polygon, x: number, z: number): void {
    const tile = this.#mesh.tileAt(x, z);
    if (!tile) return;
    for (const other of tile.polygons) {
      const isTouching = other.minX <= polygon.maxX && polygon.minX <= other.maxX &&
        other.minZ <= polygon.maxZ && polygon.minZ <= other.maxZ;
      if (!isTouching || !this.#isNew(other)) continue;
      if (this.#mesh.linksOf(other).some(({ to }) => to === polygon)) this.#add(other);
    }
  }

  /** Whether the flood should take a polygon in. Only a path that starts on forbidden ground uses any. */
  #isNew({ flood, rateIndex }: Polygon): boolean {
    if (flood === this.#flood || flood === -this.#search) return false;
    const { forbidden } = this.#mesh.rates;
    return rateIndex !== forbidden || this.#startsOn(forbidden);
  }

  #startsOn(rateIndex: number): boolean {
    return this.#starts.some(({ polygon }) => polygon.rateIndex === rateIndex);
  }

  #add(polygon: Polygon): void {
    polygon.flood = this.#flood;
    this.#polygons[this.#size++] = polygon;
    if (polygon.search === this.#search) this.#hasMet = true;
  }
}
