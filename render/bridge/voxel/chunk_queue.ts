import type { Vec3 } from "@basalt/core";
import { CHUNK_SIZE, type ChunkCoord } from "@basalt/voxel";

export function keyOf({ x, y, z }: ChunkCoord): number {
  return z << 14 | x << 6 | y;
}

/** The chunks that wait to be meshed. */
export class ChunkQueue {
  readonly #keys = new Set<number>();
  /** The farthest first. */
  #chunks: ChunkCoord[] = [];
  /** Where the eye was at the last sort, unless chunks have come since. */
  #sortedFrom: Readonly<Vec3> | undefined;

  get size(): number {
    return this.#chunks.length;
  }

  add(chunk: ChunkCoord): void {
    if (this.#keys.has(keyOf(chunk))) return;
    this.#keys.add(keyOf(chunk));
    this.#chunks.push(chunk);
    this.#sortedFrom = undefined;
  }

  /** Sorting is expensive in a large world, so the eye may move half a chunk first. */
  takeNearest(eye: Readonly<Vec3>): ChunkCoord {
    if (!this.#sortedFrom?.every((part, axis) => Math.abs(part - eye[axis]) < CHUNK_SIZE / 2)) {
      const [x, y, z] = eye.map((part) => part / CHUNK_SIZE - 0.5);
      const distanceOf = (chunk: ChunkCoord): number =>
        (chunk.x - x) ** 2 + (chunk.y - y) ** 2 + (chunk.z - z) ** 2;
      this.#chunks.sort((a, b) => distanceOf(b) - distanceOf(a));
      this.#sortedFrom = eye;
    }
    const nearest = this.#chunks.pop()!;
    this.#keys.delete(keyOf(nearest));
    return nearest;
  }

  clear(): void {
    this.#keys.clear();
    this.#chunks = [];
  }
}
