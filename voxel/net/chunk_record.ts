/**
 * A **record** is one chunk on the wire: its index, and then runs that cover its voxels in order. A
 * run holds one block, or what the generator made, or what the client already has. A record with runs of
 * the last kind is a **patch**. One without them is **whole**.
 *
 * Every number is a varint. A run is twice its symbol, plus 1 if a length follows. Without that, it is
 * one voxel long.
 *
 * @module
 */
import { VOLUME } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";

const UNCHANGED = 0;
const GENERATED = 1;
/** The symbol of the block with code 0. */
const FIRST_BLOCK = 2;

// Scratch space, which holds nothing from one call to the next. A voxel takes at most three bytes.
const output = /* @__PURE__ */ new Uint8Array(3 * VOLUME + 16);

/**
 * With `changed`, a mask for each column, it is a patch of those voxels. Each run is the longest of the
 * three kinds, so a patch never has more runs than the whole chunk, and becomes that if it is shorter.
 */
export function writeRecord(grid: Grid, index: number, changed?: Uint16Array): Uint8Array {
  let length = writeNumber(0, index);
  // Reading a chunk that has no edits could generate its column.
  if (!grid.editCounts.has(index)) return output.slice(0, writeRun(length, GENERATED, VOLUME));

  const { data } = grid.storage.chunkOf(index);
  const base = grid.storage.baseOf(index).data;
  for (let start = 0; start < VOLUME;) {
    const code = data[start];
    const unchangedEnd = changed ? nextChanged(changed, start) : start;
    if (unchangedEnd === VOLUME) {
      return output.slice(0, writeRun(length, UNCHANGED, VOLUME - start));
    }
    let generatedEnd = start;
    while (generatedEnd < VOLUME && data[generatedEnd] === base[generatedEnd]) generatedEnd++;
    let blockEnd = start + 1;
    while (blockEnd < VOLUME && data[blockEnd] === code) blockEnd++;

    const end = Math.max(unchangedEnd, generatedEnd, blockEnd);
    let symbol = FIRST_BLOCK + code;
    if (end === unchangedEnd) symbol = UNCHANGED;
    else if (end === generatedEnd) symbol = GENERATED;
    length = writeRun(length, symbol, end - start);
    start = end;
  }
  return output.slice(0, length);
}

function nextChanged(changed: Uint16Array, voxel: number): number {
  while (voxel < VOLUME) {
    const bits = changed[voxel >> 4] >> (voxel & 15);
    if (bits & 1) break;
    voxel = bits === 0 ? (voxel | 15) + 1 : voxel + 1;
  }
  return voxel;
}

function writeRun(at: number, symbol: number, count: number): number {
  if (count === 1) return writeNumber(at, 2 * symbol);
  return writeNumber(writeNumber(at, 2 * symbol + 1), count);
}

/** Returns where it ends. An index can need more than 32 bits. */
function writeNumber(at: number, value: number): number {
  for (; value >= 128; value = Math.floor(value / 128)) output[at++] = 128 + value % 128;
  output[at] = value;
  return at + 1;
}

/** A chunk's index, and the codes that its voxels are to have. */
export interface ChunkCodes {
  readonly index: number;
  readonly codes: Uint16Array;
}

/** `ownCodes` has the grid's code for each of the server's. Its errors give only the cause. */
export function readRecord(grid: Grid, bytes: Uint8Array, ownCodes: Uint16Array): ChunkCodes {
  let at = 0;
  function readNumber(): number {
    let value = 0;
    for (let scale = 1; at < bytes.length; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at++] < 128) return value;
    }
    throw new Error("a chunk's data ends too soon");
  }

  const index = readNumber();
  if (!(index < grid.layout.count)) throw new Error("a chunk lies outside the world");
  const codes = grid.storage.chunkOf(index).data.slice(0, VOLUME);
  const base = grid.storage.baseOf(index).data;
  for (let start = 0; start < VOLUME;) {
    const head = readNumber();
    const symbol = Math.floor(head / 2);
    const end = start + (head % 2 === 1 ? readNumber() : 1);
    if (!(end <= VOLUME && symbol < FIRST_BLOCK + ownCodes.length)) {
      throw new Error("a chunk's data is malformed");
    }
    if (symbol === GENERATED) {
      for (let voxel = start; voxel < end; voxel++) codes[voxel] = base[voxel];
    } else if (symbol !== UNCHANGED) codes.fill(ownCodes[symbol - FIRST_BLOCK], start, end);
    start = end;
  }
  return { index, codes };
}
