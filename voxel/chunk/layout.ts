import type { Vec3 } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { checkWholeBetween } from "./checks.ts";
import { CHUNK_SIZE, type ChunkCoord } from "./chunk.ts";

/** The space between two corners, which for whole numbers is the voxels from `min` up to but not including `max`. */
export interface VoxelBox {
  /** Its least x, y and z. */
  readonly min: Readonly<Vec3>;
  /** Its greatest. */
  readonly max: Readonly<Vec3>;
}

const MAX_CHUNKS = 65_536;
const MAX_ACROSS = 256;
const MAX_HIGH = 64;

/** How far an endless world reaches from the origin along x and z, in metres: about 2,097 km. */
export const WORLD_LIMIT = 2_097_152;

/**
 * A world's size, and the order of its chunks: by z, then x, then y. A chunk's **index** is its place in
 * that order. In an endless world an index needs up to 42 bits, so never use a bit operation on one.
 */
export class Layout {
  readonly isEndless: boolean;
  readonly count: number;
  /** The least x and z of its chunks, and of its voxels. The least y is always 0. */
  readonly firstChunk: number;
  readonly firstVoxel: number;
  /** Where its voxels end along each axis. For a bounded world that is its size. */
  readonly endX: number;
  readonly endY: number;
  readonly endZ: number;

  static bounded(action: string, chunksX: number, chunksY: number, chunksZ: number): Layout {
    checkWholeBetween(action, "chunksX", chunksX, 1, MAX_ACROSS);
    checkWholeBetween(action, "chunksY", chunksY, 1, MAX_HIGH);
    checkWholeBetween(action, "chunksZ", chunksZ, 1, MAX_ACROSS);
    const layout = new Layout(chunksX, chunksY, chunksZ, 0);
    if (layout.count > MAX_CHUNKS) {
      refuse(action, "the number of chunks", `at most ${MAX_CHUNKS}`, layout.count);
    }
    return layout;
  }

  static endless(action: string, chunksY: number): Layout {
    checkWholeBetween(action, "chunksY", chunksY, 1, MAX_HIGH);
    const reach = WORLD_LIMIT / CHUNK_SIZE;
    return new Layout(2 * reach, chunksY, 2 * reach, -reach);
  }

  private constructor(
    readonly chunksX: number,
    readonly chunksY: number,
    readonly chunksZ: number,
    firstChunk: number,
  ) {
    this.isEndless = firstChunk < 0;
    this.count = chunksX * chunksY * chunksZ;
    this.firstChunk = firstChunk;
    this.firstVoxel = firstChunk * CHUNK_SIZE;
    this.endX = (firstChunk + chunksX) * CHUNK_SIZE;
    this.endY = chunksY * CHUNK_SIZE;
    this.endZ = (firstChunk + chunksZ) * CHUNK_SIZE;
  }

  equals(other: Layout): boolean {
    return this.chunksX === other.chunksX && this.chunksY === other.chunksY &&
      this.chunksZ === other.chunksZ;
  }

  hasChunk(x: number, y: number, z: number): boolean {
    const first = this.firstChunk;
    return x >= first && y >= 0 && z >= first &&
      x < first + this.chunksX && y < this.chunksY && z < first + this.chunksZ;
  }

  hasVoxel(x: number, y: number, z: number): boolean {
    const first = this.firstVoxel;
    return x >= first && y >= 0 && z >= first && x < this.endX && y < this.endY && z < this.endZ;
  }

  indexOf(x: number, y: number, z: number): number {
    const first = this.firstChunk;
    return ((z - first) * this.chunksX + x - first) * this.chunksY + y;
  }

  coordOf(index: number): ChunkCoord {
    const column = Math.floor(index / this.chunksY);
    // Making them small integers keeps the callers' arithmetic off the heap.
    return {
      x: column % this.chunksX + this.firstChunk | 0,
      y: index % this.chunksY | 0,
      z: Math.floor(column / this.chunksX) + this.firstChunk | 0,
    };
  }

  /** Refuses a voxel past an endless world's limit. Outside a bounded world is simply air. */
  checkLimit(action: string, x: number, z: number): void {
    if (!this.isEndless || this.hasVoxel(x, 0, z)) return;
    const rule = `from ${-WORLD_LIMIT} to ${
      WORLD_LIMIT - 1
    }, which is the limit of an endless world`;
    if (this.hasVoxel(x, 0, 0)) refuse(action, "z", rule, z);
    refuse(action, "x", rule, x);
  }
}

/** Refuses anything but three whole numbers. */
export function checkWholePoint(action: string, x: number, y: number, z: number): void {
  if (Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(z)) return;
  for (const [name, value] of Object.entries({ x, y, z })) {
    if (!Number.isInteger(value)) refuse(action, name, "a whole number", value);
  }
}

export function checkChunk(action: string, chunk: ChunkCoord): void {
  if (typeof chunk !== "object" || chunk === null || Array.isArray(chunk)) {
    refuse(action, "the chunk", "{ x, y, z }", chunk);
  }
  checkWholePoint(action, chunk.x, chunk.y, chunk.z);
}
