/**
 * A **chunk column** is all the chunks of one x and z, from the bottom up. An endless world keeps the
 * ones that it has lately generated. That is only a cache: any of them can be generated again.
 *
 * @module
 */
import type { Chunk } from "./chunk.ts";
import type { Layout } from "./layout.ts";

/** Gives the shared chunks of a column, by its place in chunks. */
export type ColumnMaker = (x: number, z: number) => readonly Chunk[];

export class ColumnCache {
  /** How many columns it has generated itself. Streaming counts that against its budget. */
  generatedCount = 0;
  /** By the index of the lowest chunk, the least recently used first. */
  readonly #columns = new Map<number, readonly Chunk[]>();
  readonly #layout: Layout;
  readonly #generate: ColumnMaker;

  constructor(layout: Layout, generate: ColumnMaker, readonly capacity: number) {
    this.#layout = layout;
    this.#generate = generate;
  }

  get size(): number {
    return this.#columns.size;
  }

  has(x: number, z: number): boolean {
    return this.#columns.has(this.#layout.indexOf(x, 0, z));
  }

  /** Generates the column if it must. */
  get(x: number, z: number): readonly Chunk[] {
    let column = this.#columns.get(this.#layout.indexOf(x, 0, z));
    if (!column) {
      column = this.#generate(x, z);
      this.generatedCount++;
    }
    this.put(x, z, column);
    return column;
  }

  /** Keeps a column, which must be just what the generator makes. */
  put(x: number, z: number, column: readonly Chunk[]): void {
    const columns = this.#columns;
    const key = this.#layout.indexOf(x, 0, z);
    columns.delete(key);
    columns.set(key, column);
    if (columns.size > this.capacity) columns.delete(columns.keys().next().value!);
  }
}
