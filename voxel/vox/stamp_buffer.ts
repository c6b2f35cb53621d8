import { type ChunkCoord, VOLUME } from "../chunk/chunk.ts";
import { columnKeyOf } from "../chunk/loaded_columns.ts";
import { ACTION, type StampTarget } from "./stamp_target.ts";

/** As many as the largest bounded world has. */
const MAX_CHUNKS = 65_536;
const MAX_CHUNKS_HIGH = 64;

interface StampedChunk extends ChunkCoord {
  /** Upright columns of 16, where 0 leaves a voxel alone. */
  readonly indices: Uint8Array;
}

/**
 * Palette indices laid over a world, chunk by chunk. Overlaps are resolved here, so that the world has
 * each voxel written and counted once, and a run of one material as a single edit.
 */
export class StampBuffer {
  readonly #chunks = new Map<number, StampedChunk>();

  constructor(readonly target: StampTarget) {}

  /** Lays down a model's voxels, turned about the one at (0, 0, 0), which goes to `origin`. */
  add(voxels: Uint8Array, rotation: readonly number[], origin: readonly number[]): void {
    const { target } = this;
    const { min: [minX, , minZ], max: [maxX, maxY, maxZ] } = target.bounds;
    const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = rotation;
    const [originX, originY, originZ] = origin;
    let chunk: StampedChunk | undefined;
    for (let at = 0; at < voxels.length; at += 4) {
      const a = voxels[at];
      const b = voxels[at + 1];
      const c = voxels[at + 2];
      const x = originX + xx * a + xy * b + xz * c;
      const y = originY + yx * a + yy * b + yz * c;
      const z = originZ + zx * a + zy * b + zz * c;
      if (!(x >= minX && y >= 0 && z >= minZ && x < maxX && y < maxY && z < maxZ)) {
        target.checkOutside?.(x, z);
        continue;
      }
      if (chunk === undefined || chunk.x !== x >> 4 || chunk.y !== y >> 4 || chunk.z !== z >> 4) {
        chunk = this.#chunkAt(x >> 4, y >> 4, z >> 4);
      }
      chunk.indices[(x & 15) << 8 | (z & 15) << 4 | y & 15] = voxels[at + 3];
    }
  }

  /** Edits the target, with a material id for each palette index, and gives how many voxels changed. */
  apply(ids: Uint16Array): number {
    const { target } = this;
    const chunks = [...this.#chunks.values()];
    target.checkRoom?.(chunks);
    let changed = 0;
    for (const chunk of chunks) {
      const { indices } = chunk;
      for (let start = 0, end = 1; start < VOLUME; start = end++) {
        if (indices[start] === 0) continue;
        const id = ids[indices[start]];
        while (end & 15 && indices[end] !== 0 && ids[indices[end]] === id) end++;
        const x = chunk.x << 4 | start >> 8;
        const y = chunk.y << 4 | start & 15;
        const z = chunk.z << 4 | start >> 4 & 15;
        changed += target.fill(x, z, y, y + end - start, id);
      }
    }
    return changed;
  }

  #chunkAt(x: number, y: number, z: number): StampedChunk {
    const key = columnKeyOf(x, z) * MAX_CHUNKS_HIGH + y;
    let chunk = this.#chunks.get(key);
    if (chunk) return chunk;
    if (this.#chunks.size === MAX_CHUNKS) {
      throw new RangeError(
        `Cannot ${ACTION}: it covers more than ${MAX_CHUNKS} chunks. Stamp fewer instances at a time`,
      );
    }
    chunk = { x, y, z, indices: new Uint8Array(VOLUME) };
    this.#chunks.set(key, chunk);
    return chunk;
  }
}
