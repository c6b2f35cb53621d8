import type { Extent } from "../chunk/change_log.ts";
import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import type { Layout } from "../chunk/layout.ts";

/** Past this many unread chunks, a log only says that any light may have changed. */
const MAX_CHUNKS = 65_536;

/** The chunks whose meshes one reader has yet to light again. */
export class LightLog {
  readonly #indexes = new Set<number>();
  readonly #layout: Layout;
  #hasOverflowed = false;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  /**
   * Notes that the light changed in a box, which is measured from a chunk's corner and may reach out
   * of it. A mesh reads the light one voxel beyond its own chunk.
   */
  add({ x, y, z }: ChunkCoord, [minX, minY, minZ, maxX, maxY, maxZ]: Readonly<Extent>): void {
    if (this.#hasOverflowed) return;
    const layout = this.#layout;
    const first = (start: number) => Math.floor((start - 1) / CHUNK_SIZE);
    const last = (end: number) => Math.floor(end / CHUNK_SIZE);
    for (let nearZ = z + first(minZ); nearZ <= z + last(maxZ); nearZ++) {
      for (let nearX = x + first(minX); nearX <= x + last(maxX); nearX++) {
        for (let nearY = y + first(minY); nearY <= y + last(maxY); nearY++) {
          if (!layout.hasChunk(nearX, nearY, nearZ)) continue;
          this.#indexes.add(layout.indexOf(nearX, nearY, nearZ));
        }
      }
    }
    if (this.#indexes.size <= MAX_CHUNKS) return;
    this.#hasOverflowed = true;
    this.#indexes.clear();
  }

  /** Gives the chunks in index order, and forgets them. */
  drain(): ChunkCoord[] | "all" {
    if (this.#hasOverflowed) {
      this.#hasOverflowed = false;
      return "all";
    }
    if (this.#indexes.size === 0) return [];
    const indexes = [...this.#indexes].sort((a, b) => a - b);
    this.#indexes.clear();
    return indexes.map((index) => this.#layout.coordOf(index));
  }
}
