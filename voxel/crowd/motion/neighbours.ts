import type { Member } from "../member.ts";

/** Agents take notice of each other when the gap between them is less than this. */
export const NOTICE_GAP = 0.35;
/** These bound the work when many agents stand in one spot. They grow with an agent's width. */
const MAX_PAIRS = 10;
const MAX_TESTS = 48;
const MAX_NARROW_RADIUS = 0.5;

/** Where each number of an agent is. The members are copied, because they do not fit in a CPU's cache. */
const X = 0, Z = 1;
const RADIUS = 2;
const LANDING_Y = 3;
const TOP = 4;
const ROW = 5;
const STRIDE = 6;

/** Where each number of a pair is. The normal points from its first agent to its second. */
export const NORMAL_X = 0, NORMAL_Z = 1;
export const GAP = 2;
/** Avoidance sets these speeds along the normal, once it has put the follower first. */
export const LEAVING = 3;
export const RETREAT = 4;
export const MAX_PRESSING = 5;
export const PAIR_STRIDE = 6;

/**
 * Finds the pairs of agents that are close to each other. It sorts them into a grid of 1 m cells, which
 * wraps around, so that its size follows their number and not the area that they are spread over.
 */
export class Neighbours {
  pairCount = 0;
  /** The indexes of each pair's two members. */
  pairs = new Int32Array(0);
  /** `PAIR_STRIDE` numbers for each pair. */
  contacts = new Float64Array(0);
  /** Room for each member's `vx` and `vz`, while avoidance changes them pair by pair. */
  velocities = new Float64Array(0);
  /** Where each cell starts in the sorted order. */
  #starts = new Int32Array(0);
  #cells = new Int32Array(0);
  #order = new Int32Array(0);
  #unsorted = new Float64Array(0);
  #sorted = new Float64Array(0);
  /** The greatest radius of a narrow agent. */
  #narrowRadius = 0.5;

  find(members: readonly Member[], count: number): void {
    let side = 32;
    while (side * side < 4 * count) side *= 2;
    this.#sort(members, count, side);
    this.pairCount = 0;
    for (let at = 0; at < count; at++) this.#findPairsOf(at, side);
  }

  #sort(members: readonly Member[], count: number, side: number): void {
    if (this.#starts.length !== side * side + 1) {
      this.#starts = new Int32Array(side * side + 1);
      this.#cells = new Int32Array(side * side / 4);
      this.#order = new Int32Array(side * side / 4);
      this.velocities = new Float64Array(2 * side * side / 4);
      this.#unsorted = new Float64Array(STRIDE * side * side / 4);
      this.#sorted = new Float64Array(STRIDE * side * side / 4);
    }
    const starts = this.#starts.fill(0);
    const cells = this.#cells;
    const unsorted = this.#unsorted;
    const sorted = this.#sorted;
    this.#narrowRadius = 0;
    for (let index = 0; index < count; index++) {
      const { x, y, z, radius, height, landingY, row } = members[index];
      if (radius <= MAX_NARROW_RADIUS && radius > this.#narrowRadius) this.#narrowRadius = radius;
      unsorted[index * STRIDE + X] = x;
      unsorted[index * STRIDE + Z] = z;
      unsorted[index * STRIDE + RADIUS] = radius;
      unsorted[index * STRIDE + LANDING_Y] = landingY;
      unsorted[index * STRIDE + TOP] = y + height;
      unsorted[index * STRIDE + ROW] = row;
      cells[index] = (Math.floor(z) & side - 1) * side + (Math.floor(x) & side - 1);
      starts[cells[index]]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let index = count - 1; index >= 0; index--) {
      const at = --starts[cells[index]];
      this.#order[at] = index;
      for (let field = 0; field < STRIDE; field++) {
        sorted[at * STRIDE + field] = unsorted[index * STRIDE + field];
      }
    }
  }

  /**
   * Of two narrow agents, the one that comes first in the grid finds the pair, so each looks only ahead.
   * Any other pair is found by its wider agent, so that one giant does not make all the others look far.
   */
  #findPairsOf(at: number, side: number): void {
    const starts = this.#starts;
    const sorted = this.#sorted;
    const x = sorted[at * STRIDE + X], z = sorted[at * STRIDE + Z];
    const radius = sorted[at * STRIDE + RADIUS];
    const isWide = radius > MAX_NARROW_RADIUS;
    const range = radius + (isWide ? radius : this.#narrowRadius) + NOTICE_GAP;
    const width = Math.ceil(2 * radius) | 0;
    const pairLimit = this.pairCount + MAX_PAIRS * width * width;
    this.#reserve(pairLimit);
    const ownX = Math.floor(x) | 0, ownZ = Math.floor(z) | 0;
    const minX = Math.floor(x - range) | 0, minZ = isWide ? Math.floor(z - range) | 0 : ownZ;
    const maxX = Math.floor(x + range) | 0, maxZ = Math.floor(z + range) | 0;
    for (let cellZ = minZ; cellZ <= maxZ; cellZ++) {
      const row = (cellZ & side - 1) * side;
      const isOwnRow = !isWide && cellZ === ownZ;
      // The cells of a row are one run of the sorted agents, or two if the row wraps around.
      for (let cellX = isOwnRow ? ownX : minX; cellX <= maxX; cellX = (cellX | side - 1) + 1) {
        const start = isOwnRow && cellX === ownX ? at + 1 : starts[row + (cellX & side - 1)];
        const end = starts[row + (Math.min(maxX, cellX | side - 1) & side - 1) + 1];
        const last = Math.min(end, start + MAX_TESTS * width);
        for (let other = start; other < last; other++) {
          const awayX = sorted[other * STRIDE + X] - x, awayZ = sorted[other * STRIDE + Z] - z;
          const otherRadius = sorted[other * STRIDE + RADIUS];
          const limit = radius + otherRadius + NOTICE_GAP;
          if (awayX * awayX + awayZ * awayZ >= limit * limit) continue;
          const isOthers = otherRadius > MAX_NARROW_RADIUS &&
            (otherRadius > radius || otherRadius === radius && other <= at);
          if (isOthers) continue;
          this.#addPair(at, other);
          if (this.pairCount === pairLimit) return;
        }
      }
    }
  }

  #addPair(at: number, otherAt: number): void {
    const sorted = this.#sorted;
    const one = at * STRIDE;
    const other = otherAt * STRIDE;
    // One that is about to drop keeps clear of those below, and so waits at the rim of a full pit.
    if (sorted[one + LANDING_Y] >= sorted[other + TOP]) return;
    if (sorted[other + LANDING_Y] >= sorted[one + TOP]) return;
    let awayX = sorted[other + X] - sorted[one + X], awayZ = sorted[other + Z] - sorted[one + Z];
    let distance = Math.sqrt(awayX * awayX + awayZ * awayZ);
    const gap = distance - sorted[one + RADIUS] - sorted[other + RADIUS];
    if (distance < 1e-6) {
      // They are in one spot, so their rows pick a direction.
      const hash = Math.imul(
        Math.imul(sorted[one + ROW], 0x2c1b3c6d) ^ sorted[other + ROW],
        0x297a2d39,
      );
      awayX = (hash >> 24) + 0.5;
      awayZ = (hash << 8 >> 24) + 0.5;
      distance = Math.sqrt(awayX * awayX + awayZ * awayZ);
    }
    const pair = this.pairCount++;
    this.pairs[2 * pair] = this.#order[at];
    this.pairs[2 * pair + 1] = this.#order[otherAt];
    this.contacts[pair * PAIR_STRIDE + NORMAL_X] = awayX / distance;
    this.contacts[pair * PAIR_STRIDE + NORMAL_Z] = awayZ / distance;
    this.contacts[pair * PAIR_STRIDE + GAP] = gap;
  }

  #reserve(pairCount: number): void {
    if (2 * pairCount <= this.pairs.length) return;
    const { pairs, contacts } = this;
    this.pairs = new Int32Array(4 * pairCount);
    this.pairs.set(pairs);
    this.contacts = new Float64Array(2 * PAIR_STRIDE * pairCount);
    this.contacts.set(contacts);
  }
}
