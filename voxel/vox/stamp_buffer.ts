import type { VoxelCanvas } from "../terrain/generator.ts";

/**
 * Palette indices laid over a world, chunk by chunk. Overlaps are resolved here, so that the world has
 * each voxel written and counted once, and a run of one material as a single edit.
 */
export class StampBuffer {
  /** Upright columns of 16, where 0 leaves a voxel alone. A key is a chunk's x, z and y, a byte each. */
  readonly #chunks = new Map<number, Uint8Array>();

  constructor(readonly blocks: VoxelCanvas) {}

  /** Lays down a model's voxels, turned about the one at (0, 0, 0), which goes to `origin`. */
  add(voxels: Uint8Array, rotation: readonly number[], origin: readonly number[]): void {
    const { sizeX, sizeY, sizeZ } = this.blocks;
    const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = rotation;
    const [originX, originY, originZ] = origin;
    let lastKey = -1;
    let chunk: Uint8Array | undefined;
    for (let at = 0; at < voxels.length; at += 4) {
      const a = voxels[at];
      const b = voxels[at + 1];
      const c = voxels[at + 2];
      const x = originX + xx * a + xy * b + xz * c;
      const y = originY + yx * a + yy * b + yz * c;
      const z = originZ + zx * a + zy * b + zz * c;
      if (!(x >= 0 && y >= 0 && z >= 0 && x < sizeX && y < sizeY && z < sizeZ)) continue;
      const key = x >> 4 << 16 | z >> 4 << 8 | y >> 4;
      if (key !== lastKey) {
        chunk = this.#chunks.get(lastKey = key);
        if (!chunk) this.#chunks.set(key, chunk = new Uint8Array(4096));
      }
      chunk![(x & 15) << 8 | (z & 15) << 4 | y & 15] = voxels[at + 3];
    }
  }

  /** Edits the world, with a material id for each palette index, and gives how many voxels changed. */
  apply(ids: Uint16Array): number {
    const { blocks } = this;
    let changed = 0;
    for (const [key, chunk] of this.#chunks) {
      for (let start = 0, end = 1; start < chunk.length; start = end++) {
        if (chunk[start] === 0) continue;
        const id = ids[chunk[start]];
        while (end & 15 && chunk[end] !== 0 && ids[chunk[end]] === id) end++;
        const x = key >> 16 << 4 | start >> 8;
        const y = (key & 255) << 4 | start & 15;
        const z = (key >> 8 & 255) << 4 | start >> 4 & 15;
        changed += blocks.fillBox([x, y, z], [x + 1, y + end - start, z + 1], id);
      }
    }
    return changed;
  }
}
