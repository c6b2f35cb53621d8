/**
 * A **change reader** is the one way to learn what changed in a grid. Each reader has its own log,
 * so readers never take changes from each other. `drainChanges`, `VoxelsChanged`, `VoxelWatcher` and
 * navigation each hold one.
 *
 * @module
 */
import {
  ChangeLog,
  type EditListener,
  type Extent,
  growExtent,
  WHOLE_CHUNK,
} from "./change_log.ts";
import { type Chunk, CHUNK_SIZE, SOLID, VOLUME } from "./chunk.ts";
import type { Layout } from "./layout.ts";
import type { ChunkStorage } from "./storage.ts";

/** What a reader needs of a grid. */
export interface ChangeSource {
  readonly layout: Layout;
  readonly storage: ChunkStorage;
  /** Its keys are the edited chunks. */
  readonly editCounts: ReadonlyMap<number, number>;
  /** The grid adds each edit to all of these. */
  readonly logs: EditListener[];
}

/** Gives the part of a chunk to report as changed, or `undefined` if the reader sees no difference. */
export type ChunkComparer = (before: Chunk, after: Chunk) => Readonly<Extent> | undefined;

/** Collects one reader's unread changes, from its creation until `dispose`. */
export class ChangeReader extends ChangeLog {
  #source: ChangeSource;

  constructor(source: ChangeSource) {
    super(source.layout);
    this.#source = source;
    source.logs.push(this);
  }

  get source(): ChangeSource {
    return this.#source;
  }

  /** Reports every chunk as changed, or of an endless world every edited one, for a new reader. */
  addAllChunks(): void {
    const indexes = this.layout.isEndless ? this.#source.editCounts.keys() : this.#everyIndex();
    for (const index of indexes) this.add(index, WHOLE_CHUNK);
  }

  /** Whether `switchTo` can list all the differences. Two endless terrains differ everywhere. */
  canSwitchTo(next: ChangeSource): boolean {
    if (!this.layout.equals(next.layout)) return false;
    return !this.layout.isEndless || this.#source.storage.base === next.storage.base;
  }

  /**
   * Follows another grid of the same size, as after a restore, and reports where the two differ.
   * Only grids with different terrain need a pass over all chunks.
   */
  switchTo(next: ChangeSource, compare: ChunkComparer): void {
    const previous = this.#source;
    const candidates = previous.storage.base === next.storage.base
      ? new Set([...previous.editCounts.keys(), ...next.editCounts.keys()])
      : this.#everyIndex();
    for (const index of candidates) {
      const before = previous.storage.chunkOf(index);
      const after = next.storage.chunkOf(index);
      const extent = before !== after && compare(before, after);
      if (extent) this.add(index, extent);
    }
    this.dispose();
    this.#source = next;
    next.logs.push(this);
  }

  /** Stops collecting. Call it once. */
  dispose(): void {
    const { logs } = this.#source;
    logs.splice(logs.indexOf(this), 1);
  }

  #everyIndex(): Iterable<number> {
    return new Array(this.layout.count).keys();
  }
}

/** Reports the whole chunk if any voxel differs. */
export const compareVoxels: ChunkComparer = (before, after) => compareFrom(0, before, after);

/** Reports the whole chunk if any voxel differs in whether it is solid, or may differ in shape. */
export const compareSolidity: ChunkComparer = (before, after) =>
  compareFrom(before.shapedCount + after.shapedCount > 0 ? 0 : SOLID, before, after);

/** Reports the smallest box around the voxels that differ. */
export const compareExactly: ChunkComparer = ({ data: before }, { data: after }) => {
  const extent: Extent = [CHUNK_SIZE, CHUNK_SIZE, CHUNK_SIZE, 0, 0, 0];
  for (let voxel = 0; voxel < VOLUME; voxel++) {
    if (before[voxel] === after[voxel]) continue;
    const x = voxel >> 4 & 15, y = voxel & 15, z = voxel >> 8;
    growExtent(extent, 0, x, x + 1);
    growExtent(extent, 1, y, y + 1);
    growExtent(extent, 2, z, z + 1);
  }
  return extent[3] > 0 ? extent : undefined;
};

/** Compares `data` from an even offset to its end. */
function compareFrom(start: number, before: Chunk, after: Chunk): Readonly<Extent> | undefined {
  for (let pair = start >> 1; pair < before.pairs.length; pair++) {
    if (before.pairs[pair] !== after.pairs[pair]) return WHOLE_CHUNK;
  }
  return undefined;
}
