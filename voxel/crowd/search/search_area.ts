/**
 * A search's **area** is the tiles that it has read, each as it was at that moment, with the search's
 * results for their nodes. Keeping the old tiles is what lets a search go on through edits. A save needs
 * only the cells in which they differ from the blocks that are saved with it.
 *
 * @module
 */
import type { Body } from "./body.ts";
import { applyPatch, patchBetween } from "./floor_patch.ts";
import { areEqual } from "./floors.ts";
import { Tile } from "./tile.ts";
import type { TileCache } from "./tile_cache.ts";

/** The least x and z, and then the greatest. */
export type Rectangle = readonly [minX: number, minZ: number, maxX: number, maxZ: number];

/** Where each of a node's results is. */
export const COST = 0;
export const FLAGS = 1;
export const ANCHOR = 2;
export const RESULT_STRIDE = 3;

/** `FLAGS` has a bit for each move that starts a cheapest path, and then these. */
export const BEST_MOVES = 255;
export const IS_REACHED = 256;
export const IS_SETTLED = 512;
/** The node's path ends at the closest place, and not at the goal. */
export const IS_CUT_OFF = 1024;
/** The bits from here up have the move that is closed at the node's anchor, or `NO_MOVE`. */
export const CLOSED_MOVE_SHIFT = 11;

/** A node's id has its page's index above these bits. */
export const NODE_BITS = 18;
export const NODE_MASK = (1 << NODE_BITS) - 1;

/** The steps that reading a tile counts as, whether or not it was cached. */
export const TILE_STEPS = 64;

/** One tile of an area. */
export interface Page {
  readonly index: number;
  /** Its chunk column. */
  readonly x: number;
  readonly z: number;
  readonly tile: Tile;
  /** `RESULT_STRIDE` numbers for each node. */
  readonly results: Int32Array;
  /** The last version of the cache at which the tile was known to match the blocks, or -1. */
  matchedAt: number;
}

/** How an area differs from the world. Columns are given by their places in its bounds. */
export interface SavedArea {
  /** The columns that were not loaded when they were read. */
  readonly unloaded: readonly number[];
  /** For each column that has changed since it was read, the patch that undoes the change. */
  readonly edited: readonly (readonly [place: number, patch: Int16Array])[];
}

export class SearchArea {
  readonly pages: Page[] = [];
  /** What reading the tiles has cost. */
  steps = 0;
  /** By place. It has `null` for a column that was not loaded. */
  readonly #byPlace = new Map<number, Page | null>();
  /** While a search is being repeated, what to read in place of the world. */
  #saved: Map<number, Int16Array | null> | undefined;
  #checkedAt = -1;
  #wasOutdated = false;

  /** `bounds` has the chunk columns that may be read. */
  constructor(readonly cache: TileCache, readonly body: Body, readonly bounds: Rectangle) {}

  /** A column's page, if it has been read. */
  find(x: number, z: number): Page | undefined {
    return this.contains(x, z) ? this.#byPlace.get(this.#placeOf(x, z)) ?? undefined : undefined;
  }

  contains(x: number, z: number): boolean {
    const { bounds } = this;
    return x >= bounds[0] && z >= bounds[1] && x <= bounds[2] && z <= bounds[3];
  }

  /** Whether reading a column would add anything. */
  isUnread(x: number, z: number): boolean {
    return this.contains(x, z) && !this.#byPlace.has(this.#placeOf(x, z));
  }

  /** A column's page, which is added if need be. There is none for a column that is not loaded. */
  read(x: number, z: number): Page | undefined {
    if (!this.contains(x, z)) return undefined;
    const { cache, body } = this;
    const place = this.#placeOf(x, z);
    const known = this.#byPlace.get(place);
    if (known !== undefined) return known ?? undefined;

    const saved = this.#saved?.get(place);
    if (this.#saved ? saved === null : !cache.isLoaded(x, z)) {
      this.#byPlace.set(place, null);
      return undefined;
    }
    const present = cache.tileAt(body, x, z);
    const tile = saved ? new Tile(applyPatch(present.packed, saved), body) : present;
    const results = new Int32Array(RESULT_STRIDE * tile.cells.length);
    const matchedAt = saved ? -1 : cache.version;
    const page = { index: this.pages.length, x, z, tile, results, matchedAt };
    this.pages.push(page);
    this.#byPlace.set(place, page);
    this.steps += TILE_STEPS;
    return page;
  }

  /** Whether reading the same columns now would give anything else. */
  isOutdated(): boolean {
    if (this.#checkedAt === this.cache.version) return this.#wasOutdated;
    this.#checkedAt = this.cache.version;
    const [minX, minZ, maxX] = this.bounds;
    const across = maxX - minX + 1;
    for (const [place, page] of this.#byPlace) {
      const isLoaded = this.cache.isLoaded(minX + place % across, minZ + (place / across | 0));
      if (page ? !isLoaded || this.#isEdited(page) : isLoaded) return this.#wasOutdated = true;
    }
    return this.#wasOutdated = false;
  }

  save(): SavedArea {
    const unloaded: number[] = [];
    const edited: [number, Int16Array][] = [];
    for (const [place, page] of this.#byPlace) {
      if (!page) unloaded.push(place);
      else if (this.#isEdited(page)) {
        const present = this.cache.tileAt(this.body, page.x, page.z);
        edited.push([place, patchBetween(present.packed, page.tile.packed)]);
      }
    }
    return { unloaded, edited };
  }

  /** Runs `repeat`, during which reads give what they gave before the save. */
  replay({ unloaded, edited }: SavedArea, repeat: () => void): void {
    this.#saved = new Map(edited);
    for (const place of unloaded) this.#saved.set(place, null);
    repeat();
    this.#saved = undefined;
  }

  #isEdited(page: Page): boolean {
    const { cache } = this;
    if (!cache.mayHaveChanged(page.x, page.z, page.matchedAt)) return false;
    const tile = cache.tileAt(this.body, page.x, page.z);
    if (tile !== page.tile && !areEqual(tile.packed, page.tile.packed)) return true;
    page.matchedAt = cache.version;
    return false;
  }

  #placeOf(x: number, z: number): number {
    const { bounds } = this;
    return (z - bounds[1]) * (bounds[2] - bounds[0] + 1) + x - bounds[0];
  }
}
