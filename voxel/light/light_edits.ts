/**
 * Collects the voxels whose block was replaced by one that treats light differently. Other edits, such
 * as water flowing into air or dirt turning to grass, cost the light nothing.
 *
 * @module
 */
import type { Extent } from "../chunk/change_log.ts";
import { type Chunk, COLUMNS, lowestBit, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";

/** The voxels of one chunk that must be lit again. */
export class ChunkEdits {
  /** A mask for each column. */
  readonly masks: Uint16Array = new Uint16Array(COLUMNS);
  count = 0;

  add(voxel: number): void {
    const bit = 1 << (voxel & 15);
    if ((this.masks[voxel >> 4] & bit) === 0) this.count++;
    this.masks[voxel >> 4] |= bit;
  }

  extent(): Extent {
    let alongX = 0;
    let alongY = 0;
    let alongZ = 0;
    for (let column = 0; column < COLUMNS; column++) {
      if (this.masks[column] === 0) continue;
      alongX |= 1 << (column & 15);
      alongY |= this.masks[column];
      alongZ |= 1 << (column >> 4);
    }
    return extentOfBits(alongX, alongY, alongZ);
  }
}

/** The extent from the lowest to the highest bit along each axis. */
export function extentOfBits(x: number, y: number, z: number): Extent {
  const end = (bits: number) => 32 - Math.clz32(bits);
  return [lowestBit(x), lowestBit(y), lowestBit(z), end(x), end(y), end(z)];
}

export class LightEdits {
  /** By chunk index. */
  readonly chunks: Map<number, ChunkEdits> = new Map();
  readonly #traits: Uint16Array;

  constructor(traits: Uint16Array) {
    this.#traits = traits;
  }

  /** Notes that a chunk's voxels from `start` up to `end` are about to get a code. */
  addWrite(index: number, { data }: Chunk, start: number, end: number, code: number): void {
    const traits = this.#traits;
    let edits: ChunkEdits | undefined;
    for (let voxel = start; voxel < end; voxel++) {
      if (traits[data[voxel]] !== traits[code]) (edits ??= this.#editsOf(index)).add(voxel);
    }
  }

  /** Notes where two grids with the same base differ. It generates no terrain. */
  addDifferences(one: Grid, other: Grid): void {
    for (const index of one.editCounts.keys()) {
      const { storage } = one;
      const after = other.editCounts.has(index)
        ? other.storage.chunkOf(index)
        : storage.baseOf(index);
      this.addReplacement(index, storage.chunkOf(index), after);
    }
    for (const index of other.editCounts.keys()) {
      if (one.editCounts.has(index)) continue;
      this.addReplacement(index, other.storage.baseOf(index), other.storage.chunkOf(index));
    }
  }

  /** Notes where a chunk differs from the one that takes its place. */
  addReplacement(index: number, before: Chunk, after: Chunk): void {
    if (before === after) return;
    const traits = this.#traits;
    let edits: ChunkEdits | undefined;
    for (let pair = 0; pair < VOLUME / 2; pair++) {
      if (before.pairs[pair] === after.pairs[pair]) continue;
      for (let voxel = 2 * pair; voxel < 2 * pair + 2; voxel++) {
        if (traits[before.data[voxel]] === traits[after.data[voxel]]) continue;
        (edits ??= this.#editsOf(index)).add(voxel);
      }
    }
  }

  #editsOf(index: number): ChunkEdits {
    let edits = this.chunks.get(index);
    if (!edits) this.chunks.set(index, edits = new ChunkEdits());
    return edits;
  }
}
