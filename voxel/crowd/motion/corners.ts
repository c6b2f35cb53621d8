/**
 * All the cheapest paths round a corner touch it, so a crowd that followed them would pass in single
 * file. An agent with another on the inside of the bend takes it wide instead, as far as there is room.
 *
 * @module
 */
import type { Member } from "../member.ts";
import { SIXTEENTHS } from "../search/body.ts";
import { Cursor } from "../search/cursor.ts";
import { MOVE_X, MOVE_Z, movesAlong, NO_MOVE, oppositeOf } from "../search/moves.ts";
import { anchorXOf, anchorZOf, type Search } from "../search/search.ts";
import type { SearchArea } from "../search/search_area.ts";
import { NOTICE_GAP } from "./neighbours.ts";

/** The furthest that an agent passes from a corner, in cells. */
const MAX_ROOM = 8;
/** The sine of the most that it turns away from the corner. */
const MAX_SINE = 0.85;
/** The sine of the least angle from an agent's heading at which a neighbour is beside it. */
const MIN_ACROSS = 0.3;
const SLOT_BITS = 10;

// Scratch space, which holds nothing from one call to the next.
const corner = /* @__PURE__ */ new Cursor();
const cursor = /* @__PURE__ */ new Cursor();

/** Tells an agent of a neighbour that goes its way. */
export function noteBeside(member: Member, normalX: number, normalZ: number, gap: number): void {
  if (member.closedMove === NO_MOVE) return;
  const across = member.headingX * normalZ - member.headingZ * normalX;
  const closeness = Math.min(1, 2 * (1 - gap / NOTICE_GAP));
  if (across > MIN_ACROSS) member.rightCloseness = Math.max(member.rightCloseness, closeness);
  if (across < -MIN_ACROSS) member.leftCloseness = Math.max(member.leftCloseness, closeness);
}

/** Turns an agent's direction away from the corner that it is heading for. */
export function widenTurn(member: Member, rooms: Rooms): void {
  const { search, anchor, closedMove, headingX, headingZ } = member;
  if (!search || closedMove === NO_MOVE || member.isAtGroup) return;
  const isCornerRight = headingX * MOVE_Z[closedMove] - headingZ * MOVE_X[closedMove] > 0;
  const closeness = isCornerRight ? member.rightCloseness : member.leftCloseness;
  if (closeness === 0) return;
  // A height from above finds the floor beneath it, so the corner may be a little way up a slope.
  const height = Math.floor(member.y * SIXTEENTHS) + search.area.body.climb | 0;
  const room = rooms.at(search, anchor, height, closedMove);
  if (room === 0) return;

  const awayX = member.aimX - member.x;
  const awayZ = member.aimZ - member.z;
  const widest = room / Math.sqrt(awayX * awayX + awayZ * awayZ);
  const sine = (isCornerRight ? -1 : 1) * Math.min(MAX_SINE * closeness, widest);
  const cosine = Math.sqrt(1 - sine * sine);
  const x = headingX * cosine - headingZ * sine;
  const z = headingZ * cosine + headingX * sine;
  if ((movesAlong(x, z) & ~member.levelMoves) !== 0) return;
  member.directionX = x;
  member.directionZ = z;
}

/** Remembers the room at the corners that agents have asked about, while no search advances. */
export class Rooms {
  readonly #searches: (Search | undefined)[] = new Array(1 << SLOT_BITS).fill(undefined);
  readonly #anchors = new Int32Array(1 << SLOT_BITS);
  readonly #details = new Int32Array(1 << SLOT_BITS);
  readonly #rooms = new Uint8Array(1 << SLOT_BITS);

  clear(): void {
    this.#searches.fill(undefined);
  }

  at(search: Search, anchor: number, height: number, closedMove: number): number {
    const detail = height << 3 | closedMove;
    const slot = Math.imul(anchor ^ detail << 8, 0x2c1b3c6d) >>> 32 - SLOT_BITS;
    const isKnown = this.#searches[slot] === search && this.#anchors[slot] === anchor &&
      this.#details[slot] === detail;
    if (isKnown) return this.#rooms[slot];
    const { area, goal } = search;
    const isFound = corner.find(
      area,
      goal.x + anchorXOf(anchor),
      height,
      goal.z + anchorZOf(anchor),
    );
    this.#searches[slot] = search;
    this.#anchors[slot] = anchor;
    this.#details[slot] = detail;
    return this.#rooms[slot] = isFound ? roomAtCorner(area, closedMove) : 0;
  }
}

/** How many more cells are free beside the corner, on its narrower side. */
function roomAtCorner(area: SearchArea, closedMove: number): number {
  if (closedMove < 4) return roomFrom(area, NO_MOVE, closedMove, MAX_ROOM);
  const first = closedMove - 4;
  const second = first + 1 & 3;
  return roomFrom(area, second, first, roomFrom(area, first, second, MAX_ROOM));
}

/** Goes `along` one face of the corner's block, and counts the free cells in front of that. */
function roomFrom(area: SearchArea, along: number, towards: number, limit: number): number {
  cursor.moveTo(corner);
  if (along !== NO_MOVE && !cursor.walk(area, along)) return 0;
  let room = 0;
  while (room < limit && cursor.walk(area, oppositeOf(towards))) room++;
  return room;
}
