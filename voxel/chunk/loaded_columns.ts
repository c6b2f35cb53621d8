import { CHUNK_SIZE } from "./chunk.ts";
import { WORLD_LIMIT } from "./layout.ts";

/** A chunk column's place, counted in chunks. */
export interface ColumnCoord {
  readonly x: number;
  readonly z: number;
}

/** The column that a loader is in, and its radius in metres. */
export interface LoaderPlace extends ColumnCoord {
  readonly radius: number;
}

const REACH = WORLD_LIMIT / CHUNK_SIZE;

/** A number for each column within the limit, which ascends by z and then x. It needs 36 bits. */
export function columnKeyOf(x: number, z: number): number {
  return (z + REACH) * 2 * REACH + x + REACH;
}

/**
 * The chunk columns that some loaders load: each loader's own, and those that are nearer to any part of
 * that than its radius. They are within `WORLD_LIMIT`, but may lie outside a bounded world.
 */
export class LoadedColumns {
  #byKey: Map<number, ColumnCoord> | undefined;
  #sorted: readonly ColumnCoord[] | undefined;

  /** A position that is not finite loads nothing. */
  static placeOf(x: number, z: number, radius: number): LoaderPlace {
    const columnOf = (at: number): number =>
      Math.abs(at) < 2 * WORLD_LIMIT ? Math.floor(at / CHUNK_SIZE) | 0 : 2 * REACH;
    return { x: columnOf(x), z: columnOf(z), radius };
  }

  constructor(readonly places: readonly LoaderPlace[]) {}

  get hasLoaders(): boolean {
    return this.places.length > 0;
  }

  /** Each column once, by z and then x. */
  get columns(): readonly ColumnCoord[] {
    return this.#sorted ??= [...this.#all().values()].sort((a, b) => a.z - b.z || a.x - b.x);
  }

  has(x: number, z: number): boolean {
    return isWithinLimit(x, z) && this.#all().has(columnKeyOf(x, z));
  }

  hasPlaces(places: readonly LoaderPlace[]): boolean {
    return places.length === this.places.length && places.every(({ x, z, radius }, index) => {
      const own = this.places[index];
      return own.x === x && own.z === z && own.radius === radius;
    });
  }

  #all(): Map<number, ColumnCoord> {
    if (this.#byKey) return this.#byKey;
    const byKey = new Map<number, ColumnCoord>();
    for (const place of this.places) {
      const reach = Math.ceil(place.radius / CHUNK_SIZE);
      for (let z = place.z - reach; z <= place.z + reach; z++) {
        for (let x = place.x - reach; x <= place.x + reach; x++) {
          if (isWithinLimit(x, z) && loads(place, x, z)) byKey.set(columnKeyOf(x, z), { x, z });
        }
      }
    }
    return this.#byKey = byKey;
  }
}

function isWithinLimit(x: number, z: number): boolean {
  return x >= -REACH && x < REACH && z >= -REACH && z < REACH;
}

function loads(place: LoaderPlace, x: number, z: number): boolean {
  const gapX = Math.max(0, Math.abs(x - place.x) - 1) * CHUNK_SIZE;
  const gapZ = Math.max(0, Math.abs(z - place.z) - 1) * CHUNK_SIZE;
  return place.radius === 0 || gapX * gapX + gapZ * gapZ < place.radius * place.radius;
}
