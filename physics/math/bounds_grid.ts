import { type Bounds, intersects } from "./bounds.ts";

interface Entry<T> {
  readonly item: T;
  readonly bounds: Bounds;
  /** The last search that saw it, since it may lie in several cells. */
  search: number;
}

/** What covers more cells than this is kept in a list, and so is searched through. */
const MOST_CELLS = 64;

/** Finds things by their bounds, in square cells on the level. */
export class BoundsGrid<T> {
  readonly #all: Entry<T>[] = [];
  readonly #large: Entry<T>[] = [];
  readonly #cells = new Map<number, Entry<T>[]>();
  #search = 0;

  constructor(readonly cellSize: number) {}

  add(item: T, bounds: Bounds): void {
    const entry = { item, bounds, search: 0 };
    this.#all.push(entry);
    const firstX = this.#cellAt(bounds.minX), lastX = this.#cellAt(bounds.maxX);
    const firstZ = this.#cellAt(bounds.minZ), lastZ = this.#cellAt(bounds.maxZ);
    if ((lastX - firstX + 1) * (lastZ - firstZ + 1) > MOST_CELLS) {
      this.#large.push(entry);
      return;
    }
    for (let x = firstX; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ; z++) {
        const cell = this.#cells.get(keyOf(x, z));
        if (cell) cell.push(entry);
        else this.#cells.set(keyOf(x, z), [entry]);
      }
    }
  }

  /** The things whose bounds meet these. */
  find(bounds: Bounds): T[] {
    const found: T[] = [];
    this.#search++;
    const firstX = this.#cellAt(bounds.minX), lastX = this.#cellAt(bounds.maxX);
    const firstZ = this.#cellAt(bounds.minZ), lastZ = this.#cellAt(bounds.maxZ);
    if ((lastX - firstX + 1) * (lastZ - firstZ + 1) > this.#all.length) {
      this.#gather(this.#all, bounds, found);
      return found;
    }
    this.#gather(this.#large, bounds, found);
    for (let x = firstX; x <= lastX; x++) {
      for (let z = firstZ; z <= lastZ; z++) {
        const cell = this.#cells.get(keyOf(x, z));
        if (cell) this.#gather(cell, bounds, found);
      }
    }
    return found;
  }

  #gather(entries: readonly Entry<T>[], bounds: Bounds, found: T[]): void {
    for (const entry of entries) {
      if (entry.search === this.#search) continue;
      entry.search = this.#search;
      if (intersects(entry.bounds, bounds)) found.push(entry.item);
    }
  }

  #cellAt(position: number): number {
    return Math.floor(position / this.cellSize);
  }
}

/** Cells that are far apart may share a key, which costs only a test of their bounds. */
function keyOf(x: number, z: number): number {
  return (x & 0x7fff) << 15 | z & 0x7fff;
}
