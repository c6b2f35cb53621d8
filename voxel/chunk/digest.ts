import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Chunk, VOLUME } from "./chunk.ts";
import type { Grid } from "./grid.ts";

/** Sixteen hex digits over some pieces of data. */
export function digestOf(pieces: Iterable<Uint8Array>): string {
  const hash = sha256.create();
  for (const piece of pieces) hash.update(piece);
  return bytesToHex(hash.digest()).slice(0, 16);
}

export function jsonBytes(value: unknown): Uint8Array {
  return utf8ToBytes(JSON.stringify(value));
}

/**
 * Hashes the materials' names, so the order of the table does not count. For an endless world,
 * `terrain` stands for the chunks that were not edited.
 */
export function digestGrid(
  { layout, storage, blocks, editCounts }: Grid,
  terrain: unknown,
): string {
  const digestChunk = ({ data }: Chunk): Uint8Array => {
    const runs: unknown[] = [];
    for (let voxel = 0; voxel < VOLUME; voxel++) {
      if (voxel === 0 || data[voxel] !== data[voxel - 1]) {
        const { material, variant } = blocks.byCode[data[voxel]];
        runs.push(voxel, variant === "" ? material.name : [material.name, variant]);
      }
    }
    return sha256(jsonBytes(runs));
  };
  const digestAt = (index: number): Uint8Array => {
    const chunk = storage.chunkOf(index);
    return chunk.digest ??= digestChunk(chunk);
  };
  if (layout.isEndless) {
    const edited = [...editCounts.keys()].sort((a, b) => a - b);
    return digestOf([jsonBytes([layout.chunksY, terrain, edited]), ...edited.map(digestAt)]);
  }
  return digestOf([
    jsonBytes([layout.chunksX, layout.chunksY, layout.chunksZ]),
    ...Array.from({ length: layout.count }, (_, index) => digestAt(index)),
  ]);
}
