import { CHUNK_SIZE } from "../../chunk/chunk.ts";
import { SIXTEENTHS } from "./body.ts";
import { Heap } from "../../chunk/heap.ts";
import { FLAGS, IS_REACHED, NODE_BITS, RESULT_STRIDE, type SearchArea } from "./search_area.ts";
import { cellOf } from "./tile.ts";

/** The steps that listing the nodes of a tile counts as. */
const LISTING_STEPS = 64;

/**
 * Lists the nodes that a search has not reached, by their straight distance from a point. It reads
 * tiles in square rings around the point, and only as far out as it must.
 */
export class ClosestNodes {
  /** The ids of the listed nodes, by distance in sixteenths. */
  readonly nodes = new Heap();
  steps = 0;
  #ring = 0;
  /** How many columns of that ring have been listed. */
  #listed = 0;
  readonly #lastRing: number;
  readonly #skipped: [distance: number, id: number][] = [];

  /** `x` and `z` are a cell, and `height` is in sixteenths. */
  constructor(
    readonly area: SearchArea,
    readonly x: number,
    readonly height: number,
    readonly z: number,
  ) {
    const [minX, minZ, maxX, maxZ] = area.bounds;
    this.#lastRing = Math.max((x >> 4) - minX, maxX - (x >> 4), (z >> 4) - minZ, maxZ - (z >> 4));
  }

  /** Whether all the nodes up to a distance have been listed. */
  hasListedUpTo(distance: number): boolean {
    if (this.#ring > this.#lastRing) return true;
    const x = this.x & 15, z = this.z & 15;
    const toEdge = Math.min(x, z, 15 - x, 15 - z) - this.area.body.width / 2;
    return distance < ((this.#ring - 1) * CHUNK_SIZE + toEdge + 1) * SIXTEENTHS;
  }

  /** Keeps a node that was taken from `nodes` and not used, until `restoreSkipped`. */
  skip(distance: number, id: number): void {
    this.#skipped.push([distance, id]);
  }

  restoreSkipped(): void {
    for (const [distance, id] of this.#skipped.splice(0)) this.nodes.push(distance, id);
  }

  listNextColumn(): void {
    const ring = this.#ring;
    // Each of the ring's four sides has twice as many columns as the ring's number.
    const side = ring === 0 ? 0 : Math.floor(this.#listed / (2 * ring));
    const along = this.#listed - side * 2 * ring - ring;
    const x = (this.x >> 4) + [along, ring, -along, -ring][side];
    const z = (this.z >> 4) + [-ring, along, ring, -along][side];
    if (++this.#listed >= 8 * ring) {
      this.#ring++;
      this.#listed = 0;
    }
    this.steps++;
    const page = this.area.read(x, z);
    if (!page) return;
    this.steps += LISTING_STEPS;
    const { tile, results } = page;
    const offset = (this.area.body.width - 1) / 2;
    for (let localZ = 0; localZ < CHUNK_SIZE; localZ++) {
      for (let localX = 0; localX < CHUNK_SIZE; localX++) {
        const cell = cellOf(localX, localZ);
        const awayX = (x * CHUNK_SIZE + localX + offset - this.x) * SIXTEENTHS;
        const awayZ = (z * CHUNK_SIZE + localZ + offset - this.z) * SIXTEENTHS;
        for (let node = tile.firstNodes[cell]; node < tile.firstNodes[cell + 1]; node++) {
          if (results[node * RESULT_STRIDE + FLAGS] & IS_REACHED) continue;
          const awayY = tile.heightOf(node) - this.height;
          const distance = Math.floor(Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ));
          this.nodes.push(distance, page.index << NODE_BITS | node);
        }
      }
    }
  }
}
