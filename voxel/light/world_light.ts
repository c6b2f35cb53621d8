/**
 * The light of a world, for meshing and streaming. Places are counted in chunks.
 *
 * @module
 */
import { type ChunkCoord, VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { asUniform, type ColumnLight } from "./chunk_light.ts";
import { type LightCache, lightCacheOf } from "./light_cache.ts";
import { LightLog } from "./light_log.ts";

export type { ColumnLight };

/** Stands for a world's blocks at one moment. */
export interface LightStamp {
  readonly cache: LightCache;
  readonly version: number;
}

/** Every answer is up to date with one world's blocks, however long this is kept. */
export class WorldLight {
  readonly #grid: Grid;

  constructor(grid: Grid, readonly cache: LightCache) {
    this.#grid = grid;
  }

  /**
   * A byte for each voxel in `voxelOf` order: `sky << 4 | block`. Outside the world is full sky. Never
   * write or transfer the array. An edit replaces it, and so leaves it as it was.
   */
  chunkLight(x: number, y: number, z: number): Uint8Array {
    return this.cache.chunkLight(this.#grid, x, y, z);
  }

  /** The light of each chunk of a column in the world, from the bottom up. */
  columnLight(x: number, z: number): ColumnLight {
    return this.cache.columnLight(this.#grid, x, z).slice();
  }

  /** Whether reading a column's light would find it ready. */
  hasColumn(x: number, z: number): boolean {
    this.cache.follow(this.#grid);
    return !this.#grid.layout.hasChunk(x, 0, z) || this.cache.columns.has(x, z);
  }

  /** Take one when you send blocks to a worker, and give it to `putColumn` with the result. */
  stamp(): LightStamp {
    this.cache.follow(this.#grid);
    return { cache: this.cache, version: this.cache.version };
  }

  /**
   * Keeps what `columnLight` gave elsewhere, for the blocks as they were at `stamp`. It takes over the
   * arrays. If an edit or a restore may have changed that light since, it gives false and keeps nothing.
   */
  putColumn(x: number, z: number, light: ColumnLight, stamp: LightStamp): boolean {
    const { cache } = this;
    const { layout } = this.#grid;
    const isWellFormed = layout.hasChunk(x, 0, z) && light.length === layout.chunksY &&
      light.every((each) =>
        each instanceof Uint8Array && each.length === VOLUME && each.byteOffset % 4 === 0
      );
    if (!isWellFormed) {
      throw new TypeError(`Cannot keep the light of column ${x}, ${z}: it does not fit the world`);
    }
    cache.follow(this.#grid);
    if (stamp.cache !== cache || !cache.isUnchangedSince(stamp.version, x, z)) return false;
    if (cache.columns.has(x, z)) return true;
    cache.columns.add(x, z, light.map((each) => asUniform(each) ?? each));
    return true;
  }
}

export function lightOf(blocks: VoxelWorld): WorldLight {
  const { grid, cachedColumns } = internalsOf("get the light", blocks);
  return new WorldLight(grid, lightCacheOf(grid, cachedColumns));
}

/** Tells one reader which meshes have the wrong light. It follows a world across restores. */
export class LightWatcher {
  #watched: { readonly cache: LightCache; readonly log: LightLog } | undefined;

  /**
   * The chunks in or beside which the light has changed since the last call. Where the old light was
   * not cached, that is every chunk that an edit could have reached. It is `"all"` in the first call,
   * and for a world that is not a restored copy of the last.
   */
  changesIn(blocks: VoxelWorld): ChunkCoord[] | "all" {
    const { grid, cachedColumns } = internalsOf("watch the light", blocks);
    const cache = lightCacheOf(grid, cachedColumns);
    cache.follow(grid);
    if (this.#watched?.cache === cache) return this.#watched.log.drain();
    this.dispose();
    this.#watched = { cache, log: new LightLog(grid.layout) };
    cache.logs.add(this.#watched.log);
    return "all";
  }

  dispose(): void {
    this.#watched?.cache.logs.delete(this.#watched.log);
    this.#watched = undefined;
  }
}
