import type { Vec3Like } from "@basalt/core";
import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";

/** A chunk that waits to be meshed. */
export interface ChunkTask {
  /** The chunk's index in its layout. */
  readonly index: number;
  readonly chunk: ChunkCoord;
  /** How many times the chunk has changed while a worker had this task. */
  readonly retries: number;
}

interface Entry extends ChunkTask {
  /** From the eye at the last sort, in chunks. */
  squaredDistance: number;
  isDeleted: boolean;
}

/** How many of the nearest entries `nearestWhere` looks at. */
const SEARCH_LENGTH = 256;

/** Tasks in order of their distance from the eye, with at most one for each chunk. */
export class ChunkQueue {
  readonly #byIndex = new Map<number, Entry>();
  /** The farthest first. Deleted entries stay until they reach the end, or outnumber the others. */
  #entries: Entry[] = [];
  /** Where the eye was at the last sort, unless tasks have come since. */
  #sortedFrom: readonly number[] | undefined;

  get size(): number {
    return this.#byIndex.size;
  }

  has(index: number): boolean {
    return this.#byIndex.has(index);
  }

  /** In the order in which they were added. */
  tasks(): Iterable<ChunkTask> {
    return this.#byIndex.values();
  }

  add({ index, chunk, retries }: ChunkTask): void {
    if (this.#byIndex.has(index)) return;
    const entry = { index, chunk, retries, squaredDistance: 0, isDeleted: false };
    this.#byIndex.set(index, entry);
    this.#entries.push(entry);
    this.#sortedFrom = undefined;
  }

  /** Removes a chunk's task and gives it, if there is one. */
  take(index: number): ChunkTask | undefined {
    const entry = this.#byIndex.get(index);
    if (!entry) return undefined;
    this.#byIndex.delete(index);
    entry.isDeleted = true;
    if (this.#entries.length > 2 * this.size) {
      this.#entries = this.#entries.filter(({ isDeleted }) => !isDeleted);
    }
    return entry;
  }

  /** The queue must not be empty. */
  nearest(eye: Vec3Like): ChunkTask {
    if (!this.#isSortedFor(eye)) this.#sort(eye);
    const entries = this.#entries;
    while (entries.at(-1)!.isDeleted) entries.pop();
    return entries.at(-1)!;
  }

  /** The nearest task that passes a test, if one of the first few does, and otherwise the nearest. */
  nearestWhere(eye: Vec3Like, test: (chunk: ChunkCoord) => boolean): ChunkTask {
    const nearest = this.nearest(eye);
    const entries = this.#entries;
    for (let at = entries.length - 1, left = SEARCH_LENGTH; at >= 0 && left > 0; at--) {
      if (entries[at].isDeleted) continue;
      if (test(entries[at].chunk)) return entries[at];
      left--;
    }
    return nearest;
  }

  /** Sorting is expensive in a large world, so the eye may move half a chunk first. */
  #isSortedFor(eye: Vec3Like): boolean {
    const from = this.#sortedFrom;
    if (!from) return false;
    for (let axis = 0; axis < 3; axis++) {
      if (Math.abs(from[axis] - eye[axis]) >= CHUNK_SIZE / 2) return false;
    }
    return true;
  }

  #sort(eye: Vec3Like): void {
    this.#sortedFrom = [eye[0], eye[1], eye[2]];
    const [x, y, z] = this.#sortedFrom.map((part) => part / CHUNK_SIZE - 0.5);
    for (const entry of this.#entries) {
      const { chunk } = entry;
      entry.squaredDistance = (chunk.x - x) ** 2 + (chunk.y - y) ** 2 + (chunk.z - z) ** 2;
    }
    this.#entries.sort((a, b) => b.squaredDistance - a.squaredDistance);
  }
}
