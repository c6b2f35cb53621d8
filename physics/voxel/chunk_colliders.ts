import { boxesOf, type ChunkCoord, type VoxelBox, type VoxelWorld } from "@basalt/voxel";
import { Collider, type ColliderOptions } from "../collider/collider.ts";

/** What a chunk's colliders are made from, and how to make them. */
export interface ChunkPlan {
  /** A hash of that, which is 0 only if there are none. */
  readonly signature: number;
  make(): Collider[];
}

export function planBoxes(
  blocks: VoxelWorld,
  chunk: ChunkCoord,
  options: ColliderOptions,
): ChunkPlan {
  const boxes = boxesOf(blocks, chunk);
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

/** A quad for each exposed face. Merged ones would meet in T-junctions, which Rapier cannot smooth over. */
export function planSurface(
  blocks: VoxelWorld,
  chunk: ChunkCoord,
  options: ColliderOptions,
): ChunkPlan {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const box of boxesOf(blocks, chunk)) {
    for (let side = 0; side < 6; side++) {
      addExposedFaces(blocks, box, side >> 1, (side & 1) === 1, positions, indices);
    }
  }
  return {
    signature: hashOf(positions),
    make: () => positions.length > 0 ? [Collider.mesh(positions, indices, options)] : [],
  };
}

function addExposedFaces(
  blocks: VoxelWorld,
  { min, max }: VoxelBox,
  axis: number,
  isFar: boolean,
  positions: number[],
  indices: number[],
): void {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const beyond = [0, 0, 0];
  beyond[axis] = isFar ? max[axis] : min[axis] - 1;
  for (beyond[u] = min[u]; beyond[u] < max[u]; beyond[u]++) {
    for (beyond[v] = min[v]; beyond[v] < max[v]; beyond[v]++) {
      if (blocks.isSolid(beyond[0], beyond[1], beyond[2])) continue;
      const first = positions.length / 3;
      for (let corner = 0; corner < 4; corner++) {
        const at = positions.push(...beyond) - 3;
        if (!isFar) positions[at + axis]++;
        if (corner === 1 || corner === 2) positions[at + (isFar ? u : v)]++;
        if (corner >= 2) positions[at + (isFar ? v : u)]++;
      }
      indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    }
  }
}

/** Two lanes, for 53 bits. */
function hashOf(numbers: readonly number[]): number {
  let low = 1;
  let high = 1;
  for (const number of numbers) {
    low = Math.imul(low ^ number, 0x9e37_79b1);
    high = Math.imul(high + (low ^= low >>> 15), 0x85eb_ca77);
  }
  return numbers.length === 0 ? 0 : (high >>> 11) * 0x1_0000_0000 + (low >>> 0) || 1;
}
