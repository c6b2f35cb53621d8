/**
 * A **chunk** is 16 x 16 x 16 voxels. A **column** is the 16 of one x and z, and has a bit **mask** for
 * each property that meshes, boxes and navigation use, with bit 0 at the bottom.
 *
 * @module
 */
import type { VoxelMaterial } from "../material/materials.ts";

/** How many voxels a chunk has along each axis. */
export const CHUNK_SIZE = 16;

export const VOLUME = 4096;
export const COLUMNS = 256;

/** Where each kind of mask starts in `Chunk.data`. A filled voxel is any but air. */
export const FILLED = VOLUME;
export const OPAQUE = FILLED + COLUMNS;
export const SOLID = OPAQUE + COLUMNS;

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

  /** `data` is each voxel's material, and then the masks. */
  constructor(readonly data: Uint16Array, public filledCount: number, public solidCount: number) {
    this.pairs = new Int32Array(data.buffer);
  }

  copy(): Chunk {
    return new Chunk(this.data.slice(), this.filledCount, this.solidCount);
  }

  /** Sets a column's voxels from `bottom` up to `top`. */
  write(
    column: number,
    bottom: number,
    top: number,
    { id, solid, transparent }: VoxelMaterial,
  ): void {
    const { data } = this;
    const bits = bitRange(bottom, top);
    for (let y = bottom; y < top; y++) data[column << 4 | y] = id;
    this.filledCount += setBits(data, FILLED + column, bits, id !== 0);
    this.solidCount += setBits(data, SOLID + column, bits, solid);
    setBits(data, OPAQUE + column, bits, !transparent);
    this.digest = this.edits = undefined;
  }

  /** How many of the voxels from `start` up to `end` are not of a material. */
  countOthers(start: number, end: number, id: number): number {
    let count = 0;
    for (let voxel = start; voxel < end; voxel++) if (this.data[voxel] !== id) count++;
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

const uniformChunks = new WeakMap<VoxelMaterial, Chunk>();

/** The one chunk that stands for all those that hold nothing but a material. */
export function uniformChunk(material: VoxelMaterial): Chunk {
  let chunk = uniformChunks.get(material);
  if (!chunk) {
    chunk = new Chunk(new Uint16Array(SOLID + COLUMNS), 0, 0);
    for (let column = 0; column < COLUMNS; column++) chunk.write(column, 0, CHUNK_SIZE, material);
    chunk.isShared = true;
    uniformChunks.set(material, chunk);
  }
  return chunk;
}
