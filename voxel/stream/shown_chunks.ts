import type { ChunkCoord } from "../chunk/chunk.ts";
import type { MeshData } from "../mesh/mesh_data.ts";
import type { ChunkTask } from "./chunk_queue.ts";

/** A chunk and its new meshes. */
export interface MeshedChunk {
  /** Its place. */
  readonly chunk: ChunkCoord;
  /** What `meshChunk` gives for it, which is at least one mesh. */
  readonly meshes: readonly MeshData[];
}

/** What a renderer must do to be up to date: first free `freed`, and then add `meshed`. */
export interface ChunkUpdate {
  /** The chunks whose earlier meshes are out of view or out of date, including those in `meshed`. */
  readonly freed: readonly ChunkCoord[];
  /** The chunks that have new meshes. A chunk with no faces is left out. */
  readonly meshed: readonly MeshedChunk[];
}

const NO_UPDATE: ChunkUpdate = Object.freeze({
  freed: Object.freeze([]),
  meshed: Object.freeze([]),
});

/** Knows which chunks the renderer has meshes for, and collects its next update. */
export class ShownChunks {
  readonly #shown = new Map<number, ChunkCoord>();
  readonly #meshed = new Map<number, MeshedChunk>();
  #freed: ChunkCoord[] = [];

  has(index: number): boolean {
    return this.#shown.has(index);
  }

  replace({ index, chunk }: ChunkTask, meshes: readonly MeshData[]): void {
    this.free(index);
    if (meshes.length === 0) return;
    this.#shown.set(index, chunk);
    this.#meshed.set(index, { chunk, meshes });
  }

  free(index: number): void {
    const chunk = this.#shown.get(index);
    if (!chunk) return;
    this.#shown.delete(index);
    if (!this.#meshed.delete(index)) this.#freed.push(chunk);
  }

  freeAll(): void {
    for (const index of this.#shown.keys()) this.free(index);
  }

  takeUpdate(): ChunkUpdate {
    if (this.#freed.length === 0 && this.#meshed.size === 0) return NO_UPDATE;
    const update = { freed: this.#freed, meshed: [...this.#meshed.values()] };
    this.#freed = [];
    this.#meshed.clear();
    return update;
  }
}
