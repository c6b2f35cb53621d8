import type { Vec3 } from "@basalt/core";
import { boxesOf, CHUNK_SIZE, type ChunkCoord, type VoxelBox } from "@basalt/voxel";
import { Collider, type ColliderOptions } from "../collider/collider.ts";
import { ChunkSurface } from "./chunk_surface.ts";
import type { VoxelBlocks } from "./voxel_blocks.ts";

/** What a chunk's colliders are made from, and how to make them. */
export interface ChunkPlan {
  /** A hash of that, which is 0 only if there are none. */
  readonly signature: number;
  make(): Collider[];
}

export function planBoxes(
  blocks: VoxelBlocks,
  chunk: ChunkCoord,
  options: ColliderOptions,
): ChunkPlan {
  const boxes = boxesOf(blocks.voxels, chunk);
  return {
    signature: hashOf(boxes.flatMap(({ min, max }) => [...min, ...max])),
    make: () => boxes.map((box) => colliderOf(box, options)),
  };
}

function colliderOf({ min, max }: VoxelBox, options: ColliderOptions): Collider {
  const middle = (axis: number): number => (min[axis] + max[axis]) / 2;
  return Collider.box(max[0] - min[0], max[1] - min[1], max[2] - min[2], {
    ...options,
    position: [middle(0), middle(1), middle(2)],
  });
}

export function planSurface(
  blocks: VoxelBlocks,
  chunk: ChunkCoord,
  options: ColliderOptions,
): ChunkPlan {
  const { positions, indices } = new ChunkSurface(blocks, chunk);
  // Far out, 32 bits would lose the corners of shapes. Saves of bounded worlds depend on world coordinates.
  const position: Vec3 = blocks.isEndless
    ? [chunk.x * CHUNK_SIZE, 0, chunk.z * CHUNK_SIZE]
    : [0, 0, 0];
  const makeMesh = (): Collider =>
    Collider.mesh(positions.map((at, index) => at - position[index % 3]), indices, {
      ...options,
      position,
    });
  return { signature: hashOf(positions), make: () => positions.length > 0 ? [makeMesh()] : [] };
}

/** Two lanes, for 53 bits. A number's sixteenths go above the bits of its whole part. */
function hashOf(numbers: readonly number[]): number {
  let low = 1;
  let high = 1;
  for (const number of numbers) {
    const sixteenths = 16 * number & 15;
    low = Math.imul(low ^ Math.floor(number) ^ sixteenths << 24, 0x9e37_79b1);
    high = Math.imul(high + (low ^= low >>> 15), 0x85eb_ca77);
  }
  return numbers.length === 0 ? 0 : (high >>> 11) * 0x1_0000_0000 + (low >>> 0) || 1;
}
