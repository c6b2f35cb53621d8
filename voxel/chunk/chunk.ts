/**
 * A **chunk** is 16 x 16 x 16 voxels. A **column** is the 16 of one x and z, and has a bit **mask** for
 * each property that meshes, boxes and navigation use, with bit 0 at the bottom.
 *
 * @module
 */
import type { BlockTable, CodedBlock } from "../material/blocks.ts";

/** How many voxels a chunk has along each axis. */
export const CHUNK_SIZE = 16;

export const VOLUME = 4096;
export const COLUMNS = 256;

/** Where each kind of mask starts in `Chunk.data`. A filled voxel is any but air. */
export const FILLED = VOLUME;
export const OPAQUE = FILLED + COLUMNS;
export const SOLID = OPAQUE + COLUMNS;
/** A shaped voxel is neither air nor a whole cube. If it is solid, only its boxes are. */
export const SHAPED = SOLID + COLUMNS;
export const DATA_LENGTH = SHAPED + COLUMNS;

/** A chunk's place, counted in chunks. */
export interface ChunkCoord {
  /** It holds the voxels from 16 times this. */
  readonly x: number;
  /** Likewise, upwards. */
  readonly y: number;
  /** Likewise. */
  readonly z: number;
}

export function columnOf(x: number, z: number): number {
  return (x & 15) | (z & 15) << 4;
}

export function voxelOf(x: number, y: number, z: number): number {
  return (y & 15) | (x & 15) << 4 | (z & 15) << 8;
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** The bits from `start` up to `end`. */
export function bitRange(start: number, end: number): number {
  return (1 << end) - (1 << start);
}

function countBits(bits: number): number {
  bits -= bits >> 1 & 0x5555;
  bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
  bits = (bits + (bits >> 4)) & 0x0f0f;
  return (bits + (bits >> 8)) & 31;
}

export class Chunk {
  /** Whether other places or worlds may hold it too, so that it must be copied before a write. */
  isShared = false;
  /** The same as `data`, two at a time, with the even one in the low half. */
  readonly pairs: Int32Array;
  /** What is cached about its voxels. A write clears them. */
  digest: Uint8Array | undefined;
  edits: readonly number[] | undefined;
  specialVoxels: readonly number[] | undefined;

  /** `data` is each voxel's block code, and then the masks. */
  constructor(
    readonly data: Uint16Array,
    public filledCount: number,
    public solidCount: number,
    public shapedCount: number,
  ) {
    this.pairs = new Int32Array(data.buffer);
  }

  copy(): Chunk {
    return new Chunk(this.data.slice(), this.filledCount, this.solidCount, this.shapedCount);
  }

  /** Sets a column's voxels from `bottom` up to `top`. */
  write(
    column: number,
    bottom: number,
    top: number,
    { code, isSolid, isOpaque, isShaped }: CodedBlock,
  ): void {
    const { data } = this;
    const bits = bitRange(bottom, top);
    for (let y = bottom; y < top; y++) data[column << 4 | y] = code;
    this.filledCount += setBits(data, FILLED + column, bits, code !== 0);
    this.solidCount += setBits(data, SOLID + column, bits, isSolid);
    this.shapedCount += setBits(data, SHAPED + column, bits, isShaped);
    setBits(data, OPAQUE + column, bits, isOpaque);
    this.digest = this.edits = this.specialVoxels = undefined;
  }

  /** How many of the voxels from `start` up to `end` have another code. */
  countOthers(start: number, end: number, code: number): number {
    let count = 0;
    for (let voxel = start; voxel < end; voxel++) if (this.data[voxel] !== code) count++;
    return count;
  }

  isUniform(): boolean {
    if (this.filledCount < VOLUME) return this.filledCount === 0;
    const { data } = this;
    for (let voxel = 1; voxel < VOLUME; voxel++) if (data[voxel] !== data[0]) return false;
    return true;
  }
}

/** Gives how many more bits are set than before. */
function setBits(masks: Uint16Array, at: number, bits: number, on: boolean): number {
  const before = masks[at];
  masks[at] = on ? before | bits : before & ~bits;
  return on ? countBits(bits & ~before) : 0 - countBits(bits & before);
}

const uniformChunks = new WeakMap<CodedBlock, Chunk>();

/** The one chunk that stands for all those that hold nothing but one block. */
export function uniformChunk(block: CodedBlock): Chunk {
  let chunk = uniformChunks.get(block);
  if (!chunk) {
    chunk = new Chunk(new Uint16Array(DATA_LENGTH), 0, 0, 0);
    for (let column = 0; column < COLUMNS; column++) chunk.write(column, 0, CHUNK_SIZE, block);
    chunk.isShared = true;
    uniformChunks.set(block, chunk);
  }
  return chunk;
}

/** A shared chunk with a copy of some voxels. */
export function chunkOfCodes(codes: Uint16Array, { byCode }: BlockTable): Chunk {
  let sameCount = 1;
  while (sameCount < VOLUME && codes[sameCount] === codes[0]) sameCount++;
  if (sameCount === VOLUME) return uniformChunk(byCode[codes[0]]);

  const chunk = new Chunk(new Uint16Array(DATA_LENGTH), 0, 0, 0);
  for (let start = 0; start < VOLUME;) {
    const code = codes[start];
    let end = start + 1;
    while ((end & 15) !== 0 && codes[end] === code) end++;
    if (code !== 0) chunk.write(start >> 4, start & 15, end - (start & ~15), byCode[code]);
    start = end;
  }
  chunk.isShared = true;
  return chunk;
}
