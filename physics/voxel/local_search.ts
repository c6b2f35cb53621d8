/**
 * A* for a short walk among blocks and characters, over a lattice of places a quarter of a metre apart.
 * The lattice is aligned with the blocks, so it has places along the middle of every door.
 *
 * @module
 */
import type { Cylinder } from "../character/cylinder.ts";
import type { Vector } from "../math/isometry.ts";
import type { Footing } from "./footing.ts";
import { levelDistance } from "./polyline.ts";

/** Another character, as a search sees it. */
export interface Occupant {
  readonly at: Vector;
  readonly body: Cylinder;
  /** What each place in it adds to a walk's cost, in metres. `Infinity` is for one that will not move. */
  readonly cost: number;
}

export interface LocalRequest {
  readonly footing: Footing;
  readonly body: Cylinder;
  readonly from: Vector;
  readonly occupants: readonly Occupant[];
  /** Guides the search, if the goals are all near one place. */
  readonly towards: Vector | undefined;
  readonly isGoal: (place: Vector) => boolean;
}

export interface LocalResult {
  /** The corners of the walk and its end, if there is one. */
  readonly walk: Vector[] | undefined;
  readonly visitedPlaces: number;
}

interface Place extends Vector {
  readonly column: number;
  readonly row: number;
  /** What entering it adds. It is `Infinity` if the character cannot. */
  readonly penalty: number;
  /** Whether the character overhangs an edge there, so that it should not stop. */
  readonly isOnEdge: boolean;
  cost: number;
  previous: Place | undefined;
  /** The index of the move that led here. */
  move: number;
  isClosed: boolean;
}

export const SPACING = 0.25;
/** How far within the edge of a floor a character's centre must be. */
const EDGE_GAP = 0.01;
const MAX_PLACES = 2000;
const MOVES = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] as const;
/** Costs, in metres. A level walk is much preferred, and a straight one a little. */
const RISE_COST = 4;
const FALL_COST = 1;
const TURN_COST = 0.05;
const HEURISTIC_WEIGHT = 1.5;
/** Characters slide round each other, so a walk may cut this far into one. */
const SLIDE_ALLOWANCE = 0.01;
/** Estimates are sorted into buckets of this size, which is simpler than a heap and as good here. */
const BUCKET_SIZE = 0.05;

export function searchLocally(request: LocalRequest): LocalResult {
  return new LocalSearch(request).run();
}

class LocalSearch {
  readonly #places = new Map<number, Place>();
  readonly #buckets: (Place[] | undefined)[] = [];
  #firstBucket = 0;
  readonly #firstColumn: number;
  readonly #firstRow: number;
  /** A character that swims, or stands on a collider, keeps its height where there is no floor. */
  readonly #needsFloor: boolean;
  readonly #avoidsFluid: boolean;

  constructor(readonly request: LocalRequest) {
    const { footing, body, from: { x, y, z } } = request;
    this.#firstColumn = Math.round(x / SPACING);
    this.#firstRow = Math.round(z / SPACING);
    this.#needsFloor = !Number.isNaN(footing.floorAt(x, y, z, body.radius));
    this.#avoidsFluid = !footing.isInFluid(x, y, z);
  }

  run(): LocalResult {
    const { from, isGoal } = this.request;
    for (const [column, row] of [[0, 0], ...MOVES]) {
      const place = this.#placeAt(column, row, from.y);
      if (place) this.#reach(place, undefined, -1, levelDistance(from, place));
    }
    for (let place = this.#take(); place && this.#places.size < MAX_PLACES; place = this.#take()) {
      if (!place.isOnEdge && isGoal(place)) {
        return { walk: cornersTo(place), visitedPlaces: this.#places.size };
      }
      for (let move = 0; move < MOVES.length; move++) {
        const offset = MOVES[move];
        const next = this.#placeAt(place.column + offset[0], place.row + offset[1], place.y);
        if (!next) continue;
        const length = move < 4 ? SPACING : SPACING * Math.SQRT2;
        this.#reach(next, place, move, length + (move === place.move ? 0 : TURN_COST));
      }
    }
    return { walk: undefined, visitedPlaces: this.#places.size };
  }

  #reach(place: Place, previous: Place | undefined, move: number, length: number): void {
    const { from, towards, footing } = this.request;
    const before = previous ?? from;
    const rise = Math.abs(place.y - before.y);
    const cost = (previous?.cost ?? 0) + length + place.penalty + RISE_COST * rise;
    if (place.isClosed || cost >= place.cost) return;
    // It passes between two floors at the height of the upper one.
    const lower = place.y < before.y ? place : before;
    if (rise > 0.1 && !footing.fits(lower.x, lower.y + rise, lower.z)) return;
    place.cost = cost;
    place.previous = previous;
    place.move = move;
    const estimate = cost + (towards ? HEURISTIC_WEIGHT * levelDistance(place, towards) : 0);
    const bucket = Math.floor(estimate / BUCKET_SIZE);
    (this.#buckets[bucket] ??= []).push(place);
    this.#firstBucket = Math.min(this.#firstBucket, bucket);
  }

  #take(): Place | undefined {
    while (this.#firstBucket < this.#buckets.length) {
      const place = this.#buckets[this.#firstBucket]?.pop();
      if (!place) this.#firstBucket++;
      else if (!place.isClosed) {
        place.isClosed = true;
        return place;
      }
    }
    return undefined;
  }

  /** The place in a column of the lattice that the character gets to from the height `fromY`. */
  #placeAt(column: number, row: number, fromY: number): Place | undefined {
    const { footing, body, from } = this.request;
    const level = Math.round(fromY - from.y);
    const key = (level * 2 * MAX_PLACES + row) * 2 * MAX_PLACES + column;
    const known = this.#places.get(key);
    if (known) return known.penalty === Infinity ? undefined : known;

    const x = (this.#firstColumn + column) * SPACING;
    const z = (this.#firstRow + row) * SPACING;
    const floor = footing.floorAt(x, fromY, z, body.radius);
    const y = this.#needsFloor || floor > fromY ? floor : fromY;
    const centerFloor = this.#needsFloor ? footing.floorAround(x, y, z, EDGE_GAP) : y;
    const canStand = !Number.isNaN(centerFloor) && footing.fits(x, y, z);
    const isNearFall = canStand && this.#needsFloor &&
      Number.isNaN(footing.floorAround(x, y, z, body.radius));
    const place: Place = {
      x,
      y,
      z,
      column,
      row,
      penalty: canStand ? this.#penaltyAt(x, y, z) + (isNearFall ? FALL_COST : 0) : Infinity,
      isOnEdge: isNearFall || centerFloor < y - 0.5,
      cost: Infinity,
      previous: undefined,
      move: -1,
      isClosed: false,
    };
    this.#places.set(key, place);
    return place.penalty === Infinity ? undefined : place;
  }

  #penaltyAt(x: number, y: number, z: number): number {
    const { footing, body, occupants } = this.request;
    let penalty = this.#avoidsFluid && footing.isInFluid(x, y, z) ? Infinity : 0;
    for (const { at, body: other, cost } of occupants) {
      const reach = body.radius + other.radius - SLIDE_ALLOWANCE;
      const dx = at.x - x, dz = at.z - z;
      const isLevel = at.y < y + body.height && y < at.y + other.height;
      if (isLevel && dx * dx + dz * dz < reach * reach) penalty += cost;
    }
    return penalty;
  }
}

function cornersTo(end: Place): Vector[] {
  const corners: Vector[] = [];
  let after: Place | undefined;
  for (let place: Place | undefined = end; place; after = place, place = place.previous) {
    const isStraight = after?.move === place.move && after.y === place.y &&
      place.previous?.y === place.y;
    // The first place is only the nearest on the lattice, and may lie behind the character.
    const isNeeded = place.previous !== undefined || after?.y !== place.y;
    if (isNeeded && !isStraight) corners.push({ x: place.x, y: place.y, z: place.z });
  }
  return corners.reverse();
}
