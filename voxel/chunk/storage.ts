/**
 * A **storage** holds a world's chunks twice: as its generator left them, the **base**, and as they are
 * now. The two share a chunk until it is edited. A bounded world has all its chunks in arrays. An
 * endless one has only its edited chunks, and generates the others when they are read.
 *
 * @module
 */
import type { Chunk } from "./chunk.ts";
import type { ColumnCache } from "./column_cache.ts";
import type { Layout } from "./layout.ts";

/** Every place that it is given must be within the layout. */
export interface ChunkStorage {
  /** Storages with the same one can differ only in their edited chunks. */
  readonly base: readonly Chunk[] | ColumnCache;
  chunkAt(x: number, y: number, z: number): Chunk;
  chunkOf(index: number): Chunk;
  baseOf(index: number): Chunk;
  setChunk(index: number, chunk: Chunk): void;
  /** Makes a chunk the base's again. */
  revert(index: number): void;
  /** A storage with the same base and no edits. `willEdit` lists the chunks that it is about to get. */
  withoutEdits(willEdit: Iterable<number>): ChunkStorage;
}

export class BoundedStorage implements ChunkStorage {
  readonly chunks: Chunk[];

  constructor(readonly layout: Layout, readonly base: readonly Chunk[]) {
    this.chunks = base.slice();
  }

  chunkAt(x: number, y: number, z: number): Chunk {
    const { chunksX, chunksY } = this.layout;
    return this.chunks[(z * chunksX + x) * chunksY + y];
  }

  chunkOf(index: number): Chunk {
    return this.chunks[index];
  }

  baseOf(index: number): Chunk {
    return this.base[index];
  }

  setChunk(index: number, chunk: Chunk): void {
    this.chunks[index] = chunk;
  }

  revert(index: number): void {
    this.chunks[index] = this.base[index];
  }

  withoutEdits(): ChunkStorage {
    return new BoundedStorage(this.layout, this.base);
  }
}

/** A column with its edits applied. */
interface RecentColumn {
  x: number;
  z: number;
  chunks: Chunk[] | undefined;
}

/** The most columns along each axis that are found without a lookup in a map. */
const MAX_RECENT_ACROSS = 8;

export class EndlessStorage implements ChunkStorage {
  /** Each keeps its base chunk, so that a save or a restore never has to generate that again. */
  readonly #edited = new Map<number, { chunk: Chunk; readonly base: Chunk }>();
  /** By the low bits of x and z. */
  readonly #recent: RecentColumn[];
  readonly #mask: number;

  constructor(readonly layout: Layout, readonly base: ColumnCache) {
    let across = MAX_RECENT_ACROSS;
    while (across * across > base.capacity) across /= 2;
    this.#mask = across - 1;
    this.#recent = Array.from(
      { length: MAX_RECENT_ACROSS * MAX_RECENT_ACROSS },
      () => ({ x: 0, z: 0, chunks: undefined }),
    );
  }

  chunkAt(x: number, y: number, z: number): Chunk {
    const recent = this.#recentAt(x, z);
    if (recent.chunks === undefined || recent.x !== x || recent.z !== z) this.#load(recent, x, z);
    return recent.chunks![y];
  }

  chunkOf(index: number): Chunk {
    return this.#edited.get(index)?.chunk ?? this.baseOf(index);
  }

  baseOf(index: number): Chunk {
    const edited = this.#edited.get(index);
    if (edited) return edited.base;
    const { x, y, z } = this.layout.coordOf(index);
    return this.chunkAt(x, y, z);
  }

  setChunk(index: number, chunk: Chunk): void {
    this.#edited.set(index, { chunk, base: this.baseOf(index) });
    this.#updateRecent(index, chunk);
  }

  revert(index: number): void {
    const edited = this.#edited.get(index);
    if (!edited) return;
    this.#edited.delete(index);
    this.#updateRecent(index, edited.base);
  }

  withoutEdits(willEdit: Iterable<number>): ChunkStorage {
    const storage = new EndlessStorage(this.layout, this.base);
    for (const index of willEdit) {
      const base = this.#edited.get(index)?.base;
      if (base) storage.#edited.set(index, { chunk: base, base });
    }
    return storage;
  }

  #recentAt(x: number, z: number): RecentColumn {
    return this.#recent[(z & this.#mask) * MAX_RECENT_ACROSS + (x & this.#mask)];
  }

  #load(recent: RecentColumn, x: number, z: number): void {
    const first = this.layout.indexOf(x, 0, z);
    const generated = this.base.get(x, z);
    recent.chunks = generated.map((chunk, y) => this.#edited.get(first + y)?.chunk ?? chunk);
    recent.x = x;
    recent.z = z;
  }

  #updateRecent(index: number, chunk: Chunk): void {
    const { x, y, z } = this.layout.coordOf(index);
    const recent = this.#recentAt(x, z);
    if (recent.chunks && recent.x === x && recent.z === z) recent.chunks[y] = chunk;
  }
}
