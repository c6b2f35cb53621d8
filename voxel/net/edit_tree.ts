/**
 * An **edit tree** finds a world's edited chunks by place. Each **square** of chunk columns is divided
 * into 8 x 8 smaller ones, down to single columns, and exists only while it has an edited chunk.
 *
 * @module
 */
import { CHUNK_SIZE, type ChunkCoord } from "../chunk/chunk.ts";
import { WORLD_LIMIT } from "../chunk/layout.ts";

/** A square of chunk columns. All three numbers are counted in chunks. */
export interface Footprint {
  readonly x: number;
  readonly z: number;
  readonly width: number;
}

export interface ChunkPlace extends Footprint, ChunkCoord {
  readonly index: number;
}

export interface Square extends Footprint {
  /** Smaller squares by their place in this one. A single column has its chunks, by their y. */
  readonly parts: Map<number, Square | ChunkPlace>;
}

const DIVISIONS = 8;
const REACH = WORLD_LIMIT / CHUNK_SIZE;

export class EditTree {
  readonly root: Square = { x: -REACH, z: -REACH, width: 2 * REACH, parts: new Map() };

  add(chunk: ChunkPlace): void {
    let square = this.root;
    while (square.width > 1) {
      const key = keyOf(square, chunk);
      let part = square.parts.get(key) as Square | undefined;
      if (!part) {
        const width = square.width / DIVISIONS;
        part = { x: chunk.x & -width, z: chunk.z & -width, width, parts: new Map() };
        square.parts.set(key, part);
      }
      square = part;
    }
    square.parts.set(chunk.y, chunk);
  }

  /** The chunk must be in the tree. */
  remove(chunk: ChunkPlace, square: Square = this.root): void {
    const key = keyOf(square, chunk);
    const part = square.parts.get(key)!;
    if ("parts" in part) {
      this.remove(chunk, part);
      if (part.parts.size > 0) return;
    }
    square.parts.delete(key);
  }
}

function keyOf({ x, z, width }: Square, chunk: ChunkPlace): number {
  if (width === 1) return chunk.y;
  const partWidth = width / DIVISIONS;
  return Math.floor((chunk.z - z) / partWidth) * DIVISIONS + Math.floor((chunk.x - x) / partWidth);
}

/** How far a coordinate is from a range of chunks, in metres. */
export function gapAlong(at: number, first: number, count: number): number {
  return Math.max(0, first * CHUNK_SIZE - at, at - (first + count) * CHUNK_SIZE);
}

/** How far a point is from a footprint, in metres, measured on the level. */
export function levelDistance(point: ArrayLike<number>, { x, z, width }: Footprint): number {
  const gapX = gapAlong(point[0], x, width);
  const gapZ = gapAlong(point[2], z, width);
  return Math.sqrt(gapX * gapX + gapZ * gapZ);
}
