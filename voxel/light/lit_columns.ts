import type { Layout } from "../chunk/layout.ts";

interface Entry {
  readonly x: number;
  readonly z: number;
  readonly light: Uint8Array[];
  /** Whether it was added or read since it was last spared from eviction. */
  wasRead: boolean;
}

/** Holds the light of a limited number of chunk columns, and evicts one that was not read lately. */
export class LitColumns {
  /** By the index of the lowest chunk, the oldest first. */
  readonly #entries = new Map<number, Entry>();
  readonly #layout: Layout;
  #latest: Entry | undefined;

  constructor(layout: Layout, readonly capacity: number) {
    this.#layout = layout;
  }

  get size(): number {
    return this.#entries.size;
  }

  has(x: number, z: number): boolean {
    return this.#entries.has(this.#layout.indexOf(x, 0, z));
  }

  get(x: number, z: number): Uint8Array[] | undefined {
    let entry = this.#latest;
    if (entry === undefined || entry.x !== x || entry.z !== z) {
      entry = this.#latest = this.#entries.get(this.#layout.indexOf(x, 0, z));
      if (entry === undefined) return undefined;
    }
    entry.wasRead = true;
    return entry.light;
  }

  /** Adds a column that it does not have. */
  add(x: number, z: number, light: Uint8Array[]): void {
    if (this.#entries.size >= this.capacity) this.#evict();
    this.#latest = { x, z, light, wasRead: true };
    this.#entries.set(this.#layout.indexOf(x, 0, z), this.#latest);
  }

  delete(x: number, z: number): void {
    this.#entries.delete(this.#layout.indexOf(x, 0, z));
    this.#latest = undefined;
  }

  #evict(): void {
    for (const [key, entry] of this.#entries) {
      this.#entries.delete(key);
      if (!entry.wasRead) return;
      entry.wasRead = false;
      this.#entries.set(key, entry);
    }
  }
}
