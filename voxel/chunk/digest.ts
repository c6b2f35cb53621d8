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

/** Hashes the materials' names, so the order of the table does not count. */
export function digestGrid({ layout, chunks, materials }: Grid): string {
  const digestChunk = ({ data }: Chunk): Uint8Array => {
    const runs: (string | number)[] = [];
    for (let voxel = 0; voxel < VOLUME; voxel++) {
      if (voxel === 0 || data[voxel] !== data[voxel - 1]) {
        runs.push(voxel, materials.all[data[voxel]].name);
      }
    }
    return sha256(jsonBytes(runs));
  };
  return digestOf([
    jsonBytes([layout.chunksX, layout.chunksY, layout.chunksZ]),
    ...chunks.map((chunk) => chunk.digest ??= digestChunk(chunk)),
  ]);
}
