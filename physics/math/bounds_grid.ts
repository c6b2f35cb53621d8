import type { Bounds } from "./bounds.ts";

/** What covers more cells than this is kept in a list, and so is searched through. */
const MAX_CELLS = 64;
const NONE = -1;

/**
 * Finds things by their bounds, in square cells on the level. It is made anew in each step, so it keeps flat
 * lists and no object for each thing.
 */
export class BoundsGrid<T> {
  readonly #items: T[] = [];
  /** Six numbers for each item. */
  #bounds: Float64Array;
  /** The last search that saw each item, since it may lie in several cells. */
  readonly #searches: number[] = [];
  readonly #large: number[] = [];
  /** For each hash of a cell, its last link. */
  readonly #heads: Int32Array;
  /** Two numbers for each link: an item, and the link before it. */
  readonly #links: number[] = [];
  #search = 0;

  /** `expected` is about how many things it will hold. */
  constructor(readonly cellSize: number, expected: number) {
    this.#bounds = new Float64Array(6 * (expected + 1));
    this.#heads = new Int32Array(4 << 32 - Math.clz32(expected)).fill(NONE);
  }

  add(item: T, { minX, minY, minZ, maxX, maxY, maxZ }: Bounds): void {
    const index = this.#items.push(item) - 1;
    const at = 6 * index;
    this.#searches.push(0);
    if (at === this.#bounds.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.#bounds);
      this.#bounds = grown;
    }
    const bounds = this.#bounds;
    bounds[at] = minX;
    bounds[at + 1] = minY;
    bounds[at + 2] = minZ;
    bounds[at + 3] = maxX;
    bounds[at + 4] = maxY;
    bounds[at + 5] = maxZ;

    const firstX = this.#cellAt(minX);
    const lastX = this.#cellAt(maxX);
    const firstZ = this.#cellAt(minZ);
    const lastZ = this.#cellAt(maxZ);
    if ((lastX - firstX + 1) * (lastZ - firstZ + 1) > MAX_CELLS) {
      this.#large.push(index);
      return;
    }
    for (let x = firstX; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ; z++) {
        const hash = this.#hashOf(x, z);
        this.#heads[hash] = this.#links.push(index, this.#heads[hash]) - 2;
      }
    }
  }

  /** Adds to `found` the things whose bounds meet these. */
  find(bounds: Bounds, found: T[] = []): T[] {
    this.#search++;
    const firstX = this.#cellAt(bounds.minX);
    const lastX = this.#cellAt(bounds.maxX);
    const firstZ = this.#cellAt(bounds.minZ);
    const lastZ = this.#cellAt(bounds.maxZ);
    const links = this.#links;
    const count = this.#items.length;
    if ((lastX - firstX + 1) * (lastZ - firstZ + 1) > count) {
      for (let index = 0; index < count; index++) this.#test(index, bounds, found);
      return found;
    }
    for (const index of this.#large) this.#test(index, bounds, found);
    for (let x = firstX; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ; z++) {
        for (let link = this.#heads[this.#hashOf(x, z)]; link !== NONE; link = links[link + 1]) {
          this.#test(links[link], bounds, found);
        }
      }
    }
    return found;
  }

  #test(index: number, wanted: Bounds, found: T[]): void {
    if (this.#searches[index] === this.#search) return;
    this.#searches[index] = this.#search;
    const bounds = this.#bounds;
    const at = 6 * index;
    const canHit = bounds[at] <= wanted.maxX && wanted.minX <= bounds[at + 3] &&
      bounds[at + 1] <= wanted.maxY && wanted.minY <= bounds[at + 4] &&
      bounds[at + 2] <= wanted.maxZ && wanted.minZ <= bounds[at + 5];
    if (canHit) found.push(this.#items[index]);
  }

  #cellAt(position: number): number {
    return Math.floor(position / this.cellSize);
  }

  /** Cells may share a hash, which costs only a test of their things' bounds. */
  #hashOf(x: number, z: number): number {
    return (x + Math.imul(z, 0x9e37_79b1)) & this.#heads.length - 1;
  }
}
