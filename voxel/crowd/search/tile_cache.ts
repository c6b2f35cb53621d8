import { ChangeReader, compareVoxels } from "../../chunk/change_reader.ts";
import { CHUNK_SIZE } from "../../chunk/chunk.ts";
import type { Grid } from "../../chunk/grid.ts";
import { columnKeyOf, type LoadedColumns } from "../../chunk/loaded_columns.ts";
import type { Body } from "./body.ts";
import { areEqual, scanFloors } from "./floors.ts";
import { Tile } from "./tile.ts";

/** A tile of open ground takes about 12 kB. */
const MAX_TILES = 2048;
const MAX_EDITED_COLUMNS = 16_384;

/** The tiles of the blocks as they are now. It is only a cache: no result depends on what it holds. */
export class TileCache {
  /** It grows whenever the blocks or the loaded columns may have changed. */
  version = 0;
  #reader: ChangeReader | undefined;
  #grid!: Grid;
  #loaded: LoadedColumns | undefined;
  /** The least recently used first. */
  readonly #tiles = new Map<string, { readonly tile: Tile; version: number }>();
  /** The version at which each column was last edited. All others count as edited at `#resetAt`. */
  readonly #editedAt = new Map<number, number>();
  #resetAt = 0;
  /** The widest body so far, which decides how far from an edit a tile can change. */
  #widest = 1;

  get grid(): Grid {
    return this.#grid;
  }

  /** Takes note of the edits since the last call. Call it before reading tiles. */
  follow(grid: Grid): void {
    const isContinued = this.#reader?.canSwitchTo(grid) && this.#grid.materials === grid.materials;
    this.#grid = grid;
    if (!isContinued || this.#editedAt.size > MAX_EDITED_COLUMNS) {
      this.#reader?.dispose();
      this.#reader = new ChangeReader(grid);
      this.#editedAt.clear();
      this.#resetAt = ++this.version;
    }
    const reader = this.#reader!;
    if (reader.source !== grid) reader.switchTo(grid, compareVoxels);
    if (reader.isEmpty) return;
    this.version++;
    for (const [index, , minX, , minZ, maxX, , maxZ] of reader.sorted()) {
      const { x, z } = grid.layout.coordOf(index);
      const lastX = x + maxX / CHUNK_SIZE, lastZ = z + maxZ / CHUNK_SIZE;
      for (let nearZ = minZ < this.#widest ? z - 1 : z; nearZ <= lastZ; nearZ++) {
        for (let nearX = minX < this.#widest ? x - 1 : x; nearX <= lastX; nearX++) {
          this.#editedAt.set(columnKeyOf(nearX, nearZ), this.version);
        }
      }
    }
    reader.clear();
  }

  /** Sets the columns that agents may use. `undefined` stands for all that the world has. */
  setLoaded(loaded: LoadedColumns | undefined): void {
    if (loaded !== this.#loaded) this.version++;
    this.#loaded = loaded;
  }

  isLoaded(x: number, z: number): boolean {
    return this.#loaded ? this.#loaded.has(x, z) : this.#grid.layout.hasChunk(x, 0, z);
  }

  /** Whether a column's tiles may differ from those of an earlier version. */
  mayHaveChanged(x: number, z: number, since: number): boolean {
    return (this.#editedAt.get(columnKeyOf(x, z)) ?? this.#resetAt) > since;
  }

  tileAt(body: Body, x: number, z: number): Tile {
    const tiles = this.#tiles;
    const key = `${body.key} ${x} ${z}`;
    let entry = tiles.get(key);
    this.#widest = Math.max(this.#widest, body.width);
    if (!entry || this.mayHaveChanged(x, z, entry.version)) {
      const packed = scanFloors(this.#grid, body, x, z);
      const isSame = entry && areEqual(entry.tile.packed, packed);
      entry = { tile: isSame ? entry!.tile : new Tile(packed, body), version: this.version };
    }
    tiles.delete(key);
    tiles.set(key, entry);
    if (tiles.size > MAX_TILES) tiles.delete(tiles.keys().next().value!);
    return entry.tile;
  }
}
