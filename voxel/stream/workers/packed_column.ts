/**
 * A chunk column's blocks, or its light, in a message. The chunks that vary share one buffer.
 *
 * @module
 */
import { Chunk, DATA_LENGTH, uniformChunk, VOLUME } from "../../chunk/chunk.ts";
import { asUniform, type ColumnLight, uniformLight } from "../../light/chunk_light.ts";
import type { BlockTable } from "../../material/blocks.ts";

/** In a header, marks a chunk whose values are the next in the buffer. */
const VARIED = -1;
/** Marks a chunk that is left out. */
const MISSING = -2;

export interface PackedColumn {
  /** For each chunk, the value of all its voxels or a mark. Varied blocks also have their three counts. */
  readonly header: readonly number[];
  readonly buffer: ArrayBuffer;
}

export function packBlocks(chunks: readonly (Chunk | undefined)[]): PackedColumn {
  const header: number[] = [];
  const varied: Uint16Array[] = [];
  for (const chunk of chunks) {
    if (!chunk) header.push(MISSING);
    else if (chunk.isUniform()) header.push(chunk.data[0]);
    else {
      header.push(VARIED, chunk.filledCount, chunk.solidCount, chunk.shapedCount);
      varied.push(chunk.data);
    }
  }
  const values = new Uint16Array(varied.length * DATA_LENGTH);
  varied.forEach((data, at) => values.set(data, at * DATA_LENGTH));
  return { header, buffer: values.buffer };
}

/** Gives shared chunks, each with a buffer of its own. */
export function unpackBlocks(
  { header, buffer }: PackedColumn,
  { byCode }: BlockTable,
): (Chunk | undefined)[] {
  const values = new Uint16Array(buffer);
  const chunks: (Chunk | undefined)[] = [];
  for (let at = 0, used = 0; at < header.length;) {
    const code = header[at++];
    if (code !== VARIED) {
      chunks.push(code === MISSING ? undefined : uniformChunk(byCode[code]));
      continue;
    }
    const data = values.slice(used, used += DATA_LENGTH);
    const chunk = new Chunk(data, header[at++], header[at++], header[at++]);
    chunk.isShared = true;
    chunks.push(chunk);
  }
  return chunks;
}

export function packLight(column: ColumnLight): PackedColumn {
  const header = column.map((light) => asUniform(light)?.[0] ?? VARIED);
  const varied = column.filter((_, y) => header[y] === VARIED);
  const values = new Uint8Array(varied.length * VOLUME);
  varied.forEach((light, at) => values.set(light, at * VOLUME));
  return { header, buffer: values.buffer };
}

export function unpackLight({ header, buffer }: PackedColumn): ColumnLight {
  let used = 0;
  return header.map((level) =>
    level === VARIED ? new Uint8Array(buffer, VOLUME * used++, VOLUME) : uniformLight(level)
  );
}
