import { Chunk, uniformChunk, VOLUME } from "../../chunk/chunk.ts";
import { digestOf } from "../../chunk/digest.ts";
import type { Grid } from "../../chunk/grid.ts";
import { asUniform, type ColumnLight, uniformLight } from "../../light/chunk_light.ts";
import type { BlockTable } from "../../material/blocks.ts";
import { columnCacheOf } from "../costs.ts";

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

/** A column's light in a message. */
export interface PackedLight {
  /** For each chunk, the light of all its voxels, or `undefined` if that varies. */
  readonly uniform: readonly (number | undefined)[];
  /** The light of each chunk in which it varies. */
  readonly levels: Uint8Array;
}

export function packLight(column: ColumnLight, transfer: ArrayBuffer[]): PackedLight {
  const uniform = column.map((light) => asUniform(light)?.[0]);
  const varied = column.filter((_, y) => uniform[y] === undefined);
  const levels = new Uint8Array(varied.length * VOLUME);
  varied.forEach((light, at) => levels.set(light, at * VOLUME));
  transfer.push(levels.buffer);
  return { uniform, levels };
}

export function unpackLight({ uniform, levels }: PackedLight): ColumnLight {
  let used = 0;
  return uniform.map((level) =>
    level === undefined ? levels.subarray(used, used += VOLUME) : uniformLight(level)
  );
}

/** A digest of one generated column, to notice two different generators that have the same name. */
export function sampleTerrain(grid: Grid): string {
  const column = columnCacheOf(grid)?.get(0, 0) ?? [];
  return digestOf(column.map(({ data }) => new Uint8Array(data.buffer)));
}
