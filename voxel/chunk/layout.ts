import type { Vec3 } from "@basalt/core";
import { checkWhole, refuse } from "@basalt/core/support";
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

/** A world's size, and the order of its chunks: by z, then x, then y. */
export class Layout {
  readonly count: number;
  readonly sizeX: number;
  readonly sizeY: number;
  readonly sizeZ: number;

  constructor(
    action: string,
    readonly chunksX: number,
    readonly chunksY: number,
    readonly chunksZ: number,
  ) {
    for (const [name, chunks] of Object.entries({ chunksX, chunksY, chunksZ })) {
      const most = name === "chunksY" ? MAX_HIGH : MAX_ACROSS;
      checkWhole(action, name, chunks, 1);
      if (chunks > most) refuse(action, name, `at most ${most}`, chunks);
    }
    this.count = chunksX * chunksY * chunksZ;
    if (this.count > MAX_CHUNKS) {
      refuse(action, "the number of chunks", `at most ${MAX_CHUNKS}`, this.count);
    }
    this.sizeX = chunksX * CHUNK_SIZE;
    this.sizeY = chunksY * CHUNK_SIZE;
    this.sizeZ = chunksZ * CHUNK_SIZE;
  }

  equals(other: Layout): boolean {
    return this.chunksX === other.chunksX && this.chunksY === other.chunksY &&
      this.chunksZ === other.chunksZ;
  }

  hasChunk(x: number, y: number, z: number): boolean {
    return x >= 0 && y >= 0 && z >= 0 && x < this.chunksX && y < this.chunksY && z < this.chunksZ;
  }

  hasVoxel(x: number, y: number, z: number): boolean {
    return x >= 0 && y >= 0 && z >= 0 && x < this.sizeX && y < this.sizeY && z < this.sizeZ;
  }

  indexOf(x: number, y: number, z: number): number {
    return (z * this.chunksX + x) * this.chunksY + y;
  }

  coordOf(index: number): ChunkCoord {
    const stack = index / this.chunksY | 0;
    return { x: stack % this.chunksX, y: index % this.chunksY, z: stack / this.chunksX | 0 };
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
