import { Chunk, uniformChunk } from "../../chunk/chunk.ts";
import { digestOf } from "../../chunk/digest.ts";
import type { Grid } from "../../chunk/grid.ts";
import type { BlockTable } from "../../material/blocks.ts";
import { columnCacheOf } from "../prepare_column.ts";

/** A chunk in a message: the code of its only block, or the arguments of its constructor. */
export type PackedChunk = number | ConstructorParameters<typeof Chunk>;

/** Copies a chunk, and adds the copy's buffer to `transfer`. */
export function packChunk(chunk: Chunk, transfer: ArrayBuffer[]): PackedChunk {
  if (chunk.isUniform()) return chunk.data[0];
  const data = chunk.data.slice();
  transfer.push(data.buffer);
  return [data, chunk.filledCount, chunk.solidCount, chunk.shapedCount];
}

/** Gives a shared chunk. */
export function unpackChunk(packed: PackedChunk, { byCode }: BlockTable): Chunk {
  if (typeof packed === "number") return uniformChunk(byCode[packed]);
  const chunk = new Chunk(...packed);
  chunk.isShared = true;
  return chunk;
}

/** A digest of one generated column, to notice two different generators that have the same name. */
export function sampleTerrain(grid: Grid): string {
  const column = columnCacheOf(grid)?.get(0, 0) ?? [];
  return digestOf(column.map(({ data }) => new Uint8Array(data.buffer)));
}
