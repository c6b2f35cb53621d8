import { SIXTEENTHS } from "./body.ts";
import type { Search } from "./search.ts";
import { FLAGS, IS_SETTLED, type Page, RESULT_STRIDE } from "./search_area.ts";
import { cellOf, NONE } from "./tile.ts";

/** Finds the node that an agent stands on in a search. It holds the result of the last `find`. */
export class Place {
  page!: Page;
  /** `NONE` if the search has no floor there. */
  node = NONE;
  /** The node's cell. */
  x = 0;
  z = 0;
  /** The node's flags, or 0 if there is none. */
  flags = 0;
  /** Whether more steps could change what the search says about the place. */
  isPending = false;
  /** How far the node's floor is from the agent's feet, in sixteenths. */
  #gap = 0;
  /** How far the node is to the side, which decides between equal gaps. */
  #distance = 0.5;

  find(search: Search, x: number, y: number, z: number, radius: number): void {
    const { area } = search;
    const offset = (area.body.width - 1) / 2;
    const height = Math.floor(y * SIXTEENTHS) | 0;
    const cellX = Math.floor(x - offset) | 0, cellZ = Math.floor(z - offset) | 0;
    this.node = NONE;
    this.#gap = 1 << 20;
    this.#consider(search, cellX, height, cellZ, 0);
    if (this.#gap !== 0) {
      if (this.node === NONE && area.isUnread(cellX >> 4, cellZ >> 4)) {
        this.flags = 0;
        this.isPending = !search.isFinished;
        return;
      }
      // It may be standing on the edge of the next cell, or beside a thin block in its own.
      const reach = this.node === NONE ? 1 : radius - offset;
      const lastX = Math.ceil(x - offset + reach), lastZ = Math.ceil(z - offset + reach);
      for (let nearZ = Math.floor(z - offset - reach) | 0; nearZ < lastZ; nearZ++) {
        for (let nearX = Math.floor(x - offset - reach) | 0; nearX < lastX; nearX++) {
          const distance = Math.abs(nearX + 0.5 + offset - x) + Math.abs(nearZ + 0.5 + offset - z);
          this.#consider(search, nearX, height, nearZ, distance);
        }
      }
    }
    this.flags = this.node === NONE ? 0 : this.page.results[this.node * RESULT_STRIDE + FLAGS];
    this.isPending = this.node !== NONE && (this.flags & IS_SETTLED) === 0;
  }

  #consider(search: Search, x: number, height: number, z: number, distance: number): void {
    const page = search.area.find(x >> 4, z >> 4);
    if (!page) return;
    const node = page.tile.nodeAt(cellOf(x & 15, z & 15), height);
    if (node === NONE) return;
    const above = height - page.tile.heightOf(node);
    // A floor above its feet is one that it has yet to climb, so any floor beneath them comes first.
    const gap = above >= 0 ? above : (1 << 16) - above;
    if (gap > this.#gap || gap === this.#gap && distance >= this.#distance) return;
    this.#distance = distance;
    this.#gap = gap;
    this.page = page;
    this.node = node;
    this.x = x;
    this.z = z;
  }
}
