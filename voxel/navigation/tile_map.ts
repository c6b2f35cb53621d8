import type { Layout } from "../chunk/layout.ts";
import { type Tile, TILE_SHIFT } from "./tile.ts";

/**
 * Tiles by their place. A bounded world has them all in an array, and an endless one has some in a
 * map. A tile's **key** ascends by z and then x, and needs up to 38 bits.
 */
export class TileMap {
  readonly isSparse: boolean;
  /** The least x and z that a tile can have, and where they end. */
  readonly first: number;
  readonly endX: number;
  readonly endZ: number;
  readonly #across: number;
  readonly #dense: Tile[] = [];
  readonly #sparse = new Map<number, Tile>();
  #sorted: readonly Tile[] | undefined;

  constructor({ isEndless, firstVoxel, endX, endZ }: Layout) {
    this.isSparse = isEndless;
    this.first = firstVoxel >> TILE_SHIFT;
    this.endX = endX >> TILE_SHIFT;
    this.endZ = endZ >> TILE_SHIFT;
    this.#across = this.endX - this.first;
  }

  keyOf(x: number, z: number): number {
    return (z - this.first) * this.#across + x - this.first;
  }

  xOf(key: number): number {
    return key % this.#across + this.first | 0;
  }

  zOf(key: number): number {
    return Math.floor(key / this.#across) + this.first | 0;
  }

  get(x: number, z: number): Tile | undefined {
    if (x < this.first || z < this.first || x >= this.endX || z >= this.endZ) return undefined;
    return this.isSparse ? this.#sparse.get(this.keyOf(x, z)) : this.#dense[z * this.endX + x];
  }

  /** A bounded world's tiles must first be set in order. */
  set(key: number, tile: Tile): void {
    if (this.isSparse) this.#sparse.set(key, tile);
    else this.#dense[key] = tile;
    this.#sorted = undefined;
  }

  /** Only for an endless world. */
  delete(key: number): void {
    this.#sparse.delete(key);
    this.#sorted = undefined;
  }

  /** Every tile, by z and then x. */
  all(): readonly Tile[] {
    if (!this.isSparse) return this.#dense;
    return this.#sorted ??= [...this.#sparse].sort((a, b) => a[0] - b[0]).map(([, tile]) => tile);
  }
}
