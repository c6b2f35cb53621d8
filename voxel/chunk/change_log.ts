import { CHUNK_SIZE, type ChunkCoord, lowestBit } from "./chunk.ts";
import type { Layout, VoxelBox } from "./layout.ts";

/** What was edited since the changes were last drained. Each list is in the order of `blocks.chunks()`. */
export interface VoxelChanges {
  /** The chunks whose voxels changed. */
  readonly chunks: readonly ChunkCoord[];
  /** The chunks to mesh again: those, and each neighbour that an edit touches, even by a corner. */
  readonly surfaces: readonly ChunkCoord[];
  /** For each of `chunks`, a box around its edits. */
  readonly edits: readonly VoxelBox[];
}

/** A box within one chunk: the least x, y and z, and then the ends. */
export type Extent = [number, number, number, number, number, number];

export const WHOLE_CHUNK: Readonly<Extent> = [0, 0, 0, CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE];

/** Grows an extent along one axis, to cover the range from `start` up to `end`. */
export function growExtent(extent: Extent, axis: number, start: number, end: number): void {
  if (start < extent[axis]) extent[axis] = start;
  if (end > extent[3 + axis]) extent[3 + axis] = end;
}

/** A chunk's index, a bit for each of the 27 chunks around it that is touched, and its edits' extent. */
export type LogEntry = [chunk: number, touched: number, ...Extent];

/** What a grid tells of each edit, once the edited chunk is complete. */
export interface EditListener {
  add(chunk: number, extent: Readonly<Extent>): void;
}

/** Merges edits by chunk, so it has one entry for each edited chunk however long it goes unread. */
export class ChangeLog {
  readonly #entries = new Map<number, LogEntry>();

  constructor(readonly layout: Layout) {}

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  add(chunk: number, extent: Readonly<Extent>): void {
    const touched = spread(spread(spread(1 << 13, extent, 0, 1), extent, 1, 3), extent, 2, 9);
    const entry = this.#entries.get(chunk);
    if (!entry) return void this.#entries.set(chunk, [chunk, touched, ...extent]);
    entry[1] |= touched;
    for (let axis = 0; axis < 3; axis++) {
      entry[2 + axis] = Math.min(entry[2 + axis], extent[axis]);
      entry[5 + axis] = Math.max(entry[5 + axis], extent[3 + axis]);
    }
  }

  sorted(): LogEntry[] {
    return [...this.#entries.values()].sort((a, b) => a[0] - b[0]);
  }

  /** Puts back what `sorted` gave. It may come from a file, so it is checked. */
  load(entries: readonly LogEntry[]): void {
    const limits = [this.layout.count - 1, (1 << 27) - 1, ...new Array(6).fill(CHUNK_SIZE)];
    for (const entry of entries) {
      const isValid = limits.every((limit, at) =>
        Number.isInteger(entry[at]) && entry[at] >= 0 && entry[at] <= limit
      );
      if (!isValid) throw new Error("it is malformed: a change lies outside the world");
      this.#entries.set(entry[0], [...entry]);
    }
  }

  clear(): void {
    this.#entries.clear();
  }

  drain(): VoxelChanges {
    const { layout } = this;
    const chunks: ChunkCoord[] = [];
    const edits: VoxelBox[] = [];
    const surfaces = new Set<number>();
    for (const [index, touched, minX, minY, minZ, maxX, maxY, maxZ] of this.sorted()) {
      const chunk = layout.coordOf(index);
      const x = chunk.x * CHUNK_SIZE;
      const y = chunk.y * CHUNK_SIZE;
      const z = chunk.z * CHUNK_SIZE;
      chunks.push(chunk);
      edits.push({ min: [x + minX, y + minY, z + minZ], max: [x + maxX, y + maxY, z + maxZ] });
      for (let bits = touched; bits !== 0; bits &= bits - 1) {
        const bit = lowestBit(bits);
        const nearX = chunk.x + bit % 3 - 1;
        const nearY = chunk.y + (bit / 3 | 0) % 3 - 1;
        const nearZ = chunk.z + (bit / 9 | 0) - 1;
        if (layout.hasChunk(nearX, nearY, nearZ)) surfaces.add(layout.indexOf(nearX, nearY, nearZ));
      }
    }
    this.clear();
    return {
      chunks,
      surfaces: [...surfaces].sort((a, b) => a - b).map((index) => layout.coordOf(index)),
      edits,
    };
  }
}

/** Extends a set of neighbours along one axis, to each side where the extent reaches the border. */
function spread(bits: number, extent: Readonly<Extent>, axis: number, stride: number): number {
  return bits | (extent[axis] === 0 ? bits >> stride : 0) |
    (extent[3 + axis] === CHUNK_SIZE ? bits << stride : 0);
}
