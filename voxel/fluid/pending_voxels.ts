import { bitRange, CHUNK_SIZE, COLUMNS, lowestBit } from "../chunk/chunk.ts";
import type { Layout } from "../chunk/layout.ts";
import type { LoadedColumns } from "../chunk/loaded_columns.ts";

/** One chunk's pending voxels. There is at least one. */
interface PendingChunk {
  /** A bit mask for each column, as in a `Chunk`. */
  readonly masks: Uint16Array;
  count: number;
  /** A cache for saves. A change clears it. */
  runs: readonly number[] | undefined;
}

/** The voxels that wait to flow. It is a set: the order in which they came has no effect. */
export class PendingVoxels {
  count = 0;
  readonly #layout: Layout;
  readonly #chunks = new Map<number, PendingChunk>();
  /** The last answer of `chunksIn`, which each change keeps up to date, and what that was asked. */
  #active: number[] | undefined;
  #area: LoadedColumns | undefined;
  /** The last chunk that was looked up. An endless world's index is slow as the key of a map. */
  #lastIndex = -1;
  #lastChunk: PendingChunk | undefined;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  hasChunk(index: number): boolean {
    return this.#chunks.has(index);
  }

  countIn(index: number): number {
    return this.#chunks.get(index)?.count ?? 0;
  }

  maskOf(index: number, column: number): number {
    return this.#find(index)?.masks[column] ?? 0;
  }

  set(index: number, voxel: number, isPending: boolean): void {
    let chunk = this.#find(index);
    const bit = 1 << (voxel & 15);
    if (isPending === (chunk !== undefined && (chunk.masks[voxel >> 4] & bit) !== 0)) return;
    chunk ??= this.#addChunk(index);
    chunk.masks[voxel >> 4] ^= bit;
    chunk.runs = undefined;
    chunk.count += isPending ? 1 : -1;
    this.count += isPending ? 1 : -1;
    if (chunk.count === 0) this.#removeChunk(index);
  }

  /** The chunks with pending voxels in an area, or anywhere, in ascending order. A change alters the list. */
  chunksIn(area: LoadedColumns | undefined): readonly number[] {
    if (this.#active && this.#area === area) return this.#active;
    const layout = this.#layout;
    this.#area = area;
    if (!area) return this.#active = this.#sortedChunks();
    const active: number[] = [];
    for (const { x, z } of area.columns) {
      for (let y = 0; layout.hasChunk(x, y, z); y++) {
        const index = layout.indexOf(x, y, z);
        if (this.#chunks.has(index)) active.push(index);
      }
    }
    return this.#active = active;
  }

  /** A chunk's first pending voxels, in ascending order. */
  voxelsIn(index: number, most: number): number[] {
    const { masks } = this.#chunks.get(index)!;
    const voxels: number[] = [];
    for (let column = 0; column < COLUMNS && voxels.length < most; column++) {
      for (let bits = masks[column]; bits !== 0 && voxels.length < most; bits &= bits - 1) {
        voxels.push(column << 4 | lowestBit(bits));
      }
    }
    return voxels;
  }

  /** For each chunk in ascending order: its x, y and z, and then runs of first voxel and length. */
  toLists(): number[][] {
    return this.#sortedChunks().map((index) => {
      const chunk = this.#chunks.get(index)!;
      const { x, y, z } = this.#layout.coordOf(index);
      return [x, y, z].concat(chunk.runs ??= runsOf(this.voxelsIn(index, chunk.count)));
    });
  }

  /** Fills an empty set with what `toLists` gave. The caller has checked it. */
  load(lists: readonly (readonly number[])[]): void {
    for (const list of lists) {
      if (list.length === 3) continue;
      const chunk = this.#addChunk(this.#layout.indexOf(list[0], list[1], list[2]));
      for (let at = 3; at < list.length; at += 2) {
        const end = list[at] + list[at + 1];
        for (let voxel = list[at]; voxel < end; voxel = (voxel | 15) + 1) {
          chunk.masks[voxel >> 4] |= bitRange(
            voxel & 15,
            Math.min(CHUNK_SIZE, end - (voxel & ~15)),
          );
        }
        chunk.count += list[at + 1];
      }
      this.count += chunk.count;
    }
  }

  #find(index: number): PendingChunk | undefined {
    if (index === this.#lastIndex) return this.#lastChunk;
    this.#lastIndex = index;
    return this.#lastChunk = this.#chunks.get(index);
  }

  #sortedChunks(): number[] {
    return [...this.#chunks.keys()].sort((a, b) => a - b);
  }

  #addChunk(index: number): PendingChunk {
    const chunk = { masks: new Uint16Array(COLUMNS), count: 0, runs: undefined };
    this.#chunks.set(index, chunk);
    this.#lastIndex = -1;
    const { x, z } = this.#layout.coordOf(index);
    if (this.#active && (!this.#area || this.#area.has(x, z))) {
      this.#active.splice(placeIn(this.#active, index), 0, index);
    }
    return chunk;
  }

  #removeChunk(index: number): void {
    this.#chunks.delete(index);
    this.#lastIndex = -1;
    if (!this.#active) return;
    const place = placeIn(this.#active, index);
    if (this.#active[place] === index) this.#active.splice(place, 1);
  }
}

/** How many of some ascending numbers are less than `value`. */
function placeIn(sorted: readonly number[], value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = low + high >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function runsOf(voxels: readonly number[]): number[] {
  const runs: number[] = [];
  voxels.forEach((voxel, at) => {
    if (at > 0 && voxels[at - 1] === voxel - 1) runs[runs.length - 1]++;
    else runs.push(voxel, 1);
  });
  return runs;
}
