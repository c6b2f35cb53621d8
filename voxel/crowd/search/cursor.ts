import { MOVE_X, MOVE_Z } from "./moves.ts";
import type { Page, SearchArea } from "./search_area.ts";
import { cellOf, NONE } from "./tile.ts";

/** Goes from node to node over the tiles that a search has read. It reads no others. */
export class Cursor {
  page!: Page;
  node = NONE;
  /** The node's cell. */
  x = 0;
  z = 0;

  moveTo({ page, node, x, z }: Pick<Cursor, "page" | "node" | "x" | "z">): void {
    this.page = page;
    this.node = node;
    this.x = x;
    this.z = z;
  }

  /** Goes to a cell's floor at a height in sixteenths, and gives whether there is one. */
  find(area: SearchArea, x: number, height: number, z: number): boolean {
    const page = area.find(x >> 4, z >> 4);
    const node = page ? page.tile.nodeAt(cellOf(x & 15, z & 15), height) : NONE;
    if (node === NONE) return false;
    this.page = page!;
    this.node = node;
    this.x = x;
    this.z = z;
    return true;
  }

  /** Makes a move that could be walked back, and gives whether it did. */
  walk(area: SearchArea, move: number): boolean {
    const { tile } = this.page;
    if (((tile.openMoves[this.node] & ~tile.dropMoves[this.node]) >> move & 1) === 0) return false;
    const x = this.x + MOVE_X[move];
    const z = this.z + MOVE_Z[move];
    const isSamePage = x >> 4 === this.page.x && z >> 4 === this.page.z;
    const page = isSamePage ? this.page : area.find(x >> 4, z >> 4);
    if (!page) return false;
    const cell = cellOf(x & 15, z & 15);
    const node = page.tile.firstNodes[cell] + tile.links[8 * this.node + move];
    // Two tiles that were read before and after an edit can disagree.
    if (node >= page.tile.firstNodes[cell + 1]) return false;
    this.page = page;
    this.node = node;
    this.x = x;
    this.z = z;
    return true;
  }
}
