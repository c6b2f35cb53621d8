import { DRY, type Immersion } from "../fluid/fluids.ts";
import type { Bounds } from "../math/bounds.ts";
import type { VoxelBlocks } from "./voxel_blocks.ts";

/** A box that is wider than this many columns is judged by this many along each axis. */
const MAX_COLUMNS = 8;

/** How much of a box's volume is in fluid. */
export function immersionIn({ voxels, bounds: world }: VoxelBlocks, box: Bounds): Immersion {
  const minX = Math.max(world.minX, box.minX);
  const maxX = Math.min(world.maxX, box.maxX);
  const minZ = Math.max(world.minZ, box.minZ);
  const maxZ = Math.min(world.maxZ, box.maxZ);
  const minY = Math.max(world.minY, box.minY);
  const maxY = Math.min(world.maxY, box.maxY);
  if (!(minX < maxX && minY < maxY && minZ < maxZ)) return DRY;
  const strideX = Math.ceil((maxX - minX) / MAX_COLUMNS);
  const strideZ = Math.ceil((maxZ - minZ) / MAX_COLUMNS);

  let wet = 0;
  let lifted = 0;
  for (let x = Math.floor(minX); x < maxX; x += strideX) {
    const width = Math.min(maxX, x + strideX) - Math.max(minX, x);
    for (let z = Math.floor(minZ); z < maxZ; z += strideZ) {
      const area = width * (Math.min(maxZ, z + strideZ) - Math.max(minZ, z));
      for (let y = Math.floor(minY); y < maxY; y++) {
        const { material, level, boxes } = voxels.blockAt(x, y, z);
        if (level === undefined) continue;
        // As for `fluidAt`, fluid with more of itself above fills its voxel.
        const isFull = typeof level !== "number" ||
          voxels.blockAt(x, y + 1, z).material === material;
        const depth = Math.min(maxY, y + (isFull ? 1 : boxes[0].max[1])) - Math.max(minY, y);
        if (depth <= 0) continue;
        wet += area * depth;
        if (level !== "falling") lifted += area * depth;
      }
    }
  }
  if (wet === 0) return DRY;
  const volume = (box.maxX - box.minX) * (box.maxY - box.minY) * (box.maxZ - box.minZ);
  return { share: wet / volume, lifted: lifted / volume };
}
