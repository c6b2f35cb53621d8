/**
 * A **light cache** holds the light of the chunk columns that were read lately. All the grids with one
 * base, which are a world and its restored copies, share one cache. It **follows** the grid that was
 * read last: it listens to that grid's edits, and takes the differences from any other as more edits.
 *
 * @module
 */
import { type Chunk, CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import type { Grid, WriteListener } from "../chunk/grid.ts";
import type { Layout } from "../chunk/layout.ts";
import { type ColumnLight, FULL_SKY, LIGHT_RANGE, uniformLight } from "./chunk_light.ts";
import { ColumnLighter } from "./column_lighter.ts";
import { type ChunkEdits, LightEdits } from "./light_edits.ts";
import type { LightLog } from "./light_log.ts";
import { lightTraitsOf } from "./light_table.ts";
import { LightUpdate } from "./light_update.ts";
import { LitColumns } from "./lit_columns.ts";

/** One mesh reads the light of 3 x 3 columns. */
const MIN_CAPACITY = 16;
/** With more edited voxels than this in a chunk, lighting from scratch is faster than an update. */
const MAX_UPDATED_IN_CHUNK = 1024;
/** So it is with more levels than this to write, for each column that would have to be lit again. */
const MAX_WRITES_PER_COLUMN = 1024;
/** How many edited chunks may wait for the next read. */
const MAX_WAITING_CHUNKS = 1024;
/** How many edited chunks it remembers, to tell whether light from elsewhere is out of date. */
const MAX_REMEMBERED = 1024;

const caches = new WeakMap<object, LightCache>();

/** The cache for a grid. Nothing about light exists or runs until the first call. */
export function lightCacheOf(grid: Grid, cachedColumns: number): LightCache {
  if (grid.writeListener instanceof LightCache) return grid.writeListener;
  let cache = caches.get(grid.storage.base);
  if (!cache) {
    cache = new LightCache(grid, Math.max(MIN_CAPACITY, cachedColumns));
    caches.set(grid.storage.base, cache);
  }
  return cache;
}

export class LightCache implements WriteListener {
  /** How many columns it has lit from scratch, for tests and profiles. */
  litCount = 0;
  /** It adds each change of light to all of these. */
  readonly logs: Set<LightLog> = new Set();
  readonly columns: LitColumns;
  readonly #layout: Layout;
  readonly #edits: LightEdits;
  readonly #lighter: ColumnLighter;
  readonly #update: LightUpdate;
  #grid: Grid;
  #version = 0;
  /** The edited chunk that ended each of the latest versions, as a ring. */
  readonly #history: ChunkCoord[] = [];

  constructor(grid: Grid, capacity: number) {
    const traits = lightTraitsOf(grid.blocks);
    this.#layout = grid.layout;
    this.columns = new LitColumns(grid.layout, capacity);
    this.#edits = new LightEdits(traits);
    this.#lighter = new ColumnLighter(grid.layout.chunksY, traits);
    this.#update = new LightUpdate(traits);
    this.#grid = grid;
    grid.writeListener = this;
  }

  /** Counts the edited chunks that it has dealt with. */
  get version(): number {
    return this.#version;
  }

  beforeWrite(index: number, chunk: Chunk, start: number, end: number, code: number): void {
    this.#limitWaitingEdits();
    this.#edits.addWrite(index, chunk, start, end, code);
  }

  beforeReplace(index: number, chunk: Chunk, replacement: Chunk): void {
    this.#limitWaitingEdits();
    this.#edits.addReplacement(index, chunk, replacement);
  }

  /** Brings the cached light up to date with a grid's blocks. */
  follow(grid: Grid): void {
    if (grid !== this.#grid) {
      this.#edits.addDifferences(this.#grid, grid);
      this.#grid.writeListener = undefined;
      this.#grid = grid;
      grid.writeListener = this;
    }
    if (this.#edits.chunks.size > 0) this.#applyEdits();
  }

  chunkLight(grid: Grid, x: number, y: number, z: number): Uint8Array {
    if (!this.#layout.hasChunk(x, y, z)) return uniformLight(FULL_SKY);
    return this.columnLight(grid, x, z)[y];
  }

  /** The column must be in the world. The list, unlike its arrays, changes with later edits. */
  columnLight(grid: Grid, x: number, z: number): ColumnLight {
    this.follow(grid);
    let light = this.columns.get(x, z);
    if (!light) {
      this.columns.add(x, z, light = this.#lighter.light(grid, x, z));
      this.litCount++;
    }
    return light;
  }

  /** Whether a column's light is certainly what it was at an earlier version. */
  isUnchangedSince(version: number, x: number, z: number): boolean {
    if (this.#version - version > MAX_REMEMBERED) return false;
    for (let next = version; next < this.#version; next++) {
      const edited = this.#history[next % MAX_REMEMBERED];
      if (Math.abs(edited.x - x) <= 1 && Math.abs(edited.z - z) <= 1) return false;
    }
    return true;
  }

  #limitWaitingEdits(): void {
    if (this.#edits.chunks.size >= MAX_WAITING_CHUNKS) this.#discardWhere(() => true);
  }

  #applyEdits(): void {
    const { chunks } = this.#edits;
    // Discarding the light around one edit can leave another without the light that its update needs.
    for (let count = 0; count !== chunks.size;) {
      count = chunks.size;
      this.#discardWhere((chunk, edits) =>
        edits.count > MAX_UPDATED_IN_CHUNK || !this.#hasLightAround(chunk)
      );
    }
    if (chunks.size === 0) return;

    const { columns } = this;
    const read = (x: number, y: number, z: number) => columns.get(x, z)![y];
    const maxWrites = this.#countColumnsNearEdits() * MAX_WRITES_PER_COLUMN;
    const relit = this.#update.run(this.#grid, chunks, read, maxWrites);
    if (!relit) return this.#discardWhere(() => true);
    for (const { chunk, light, extent } of relit) {
      columns.get(chunk.x, chunk.z)![chunk.y] = light;
      for (const log of this.logs) log.add(chunk, extent);
    }
    for (const index of chunks.keys()) this.#remember(this.#layout.coordOf(index));
    chunks.clear();
  }

  /** Deals with some edited chunks by dropping all the light that they could have changed. */
  #discardWhere(shouldDiscard: (chunk: ChunkCoord, edits: ChunkEdits) => boolean): void {
    for (const [index, edits] of this.#edits.chunks) {
      const chunk = this.#layout.coordOf(index);
      if (!shouldDiscard(chunk, edits)) continue;
      this.#edits.chunks.delete(index);
      this.#remember(chunk);
      for (let z = chunk.z - 1; z <= chunk.z + 1; z++) {
        for (let x = chunk.x - 1; x <= chunk.x + 1; x++) {
          if (this.#layout.hasChunk(x, 0, z)) this.columns.delete(x, z);
        }
      }
      const reach = edits.extent();
      for (let axis = 0; axis < 3; axis++) {
        reach[axis] -= LIGHT_RANGE;
        reach[3 + axis] += LIGHT_RANGE;
      }
      // A shadow can fall to the bottom of the world.
      reach[1] = -chunk.y * CHUNK_SIZE;
      for (const log of this.logs) log.add(chunk, reach);
    }
  }

  /** It counts places outside the world too, so that a torch fits the limit in any world. */
  #countColumnsNearEdits(): number {
    if (this.#edits.chunks.size === 1) return 9;
    const places = new Set<number>();
    for (const index of this.#edits.chunks.keys()) {
      const { x, z } = this.#layout.coordOf(index);
      for (let near = 0; near < 9; near++) {
        places.add((z + (near / 3 | 0)) * (this.#layout.chunksX + 2) + x + near % 3);
      }
    }
    return places.size;
  }

  #hasLightAround(chunk: ChunkCoord): boolean {
    for (let z = chunk.z - 1; z <= chunk.z + 1; z++) {
      for (let x = chunk.x - 1; x <= chunk.x + 1; x++) {
        if (this.#layout.hasChunk(x, 0, z) && !this.columns.has(x, z)) return false;
      }
    }
    return true;
  }

  #remember(edited: ChunkCoord): void {
    this.#history[this.#version++ % MAX_REMEMBERED] = edited;
  }
}
