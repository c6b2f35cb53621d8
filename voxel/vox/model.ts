import type { Vec3 } from "@basalt/core";
import type { Cursor } from "./cursor.ts";
import type { VoxModel } from "./vox_file.ts";

/** A voxel's coordinates are bytes. */
const MAX_SIZE = 256;

/** Reads a SIZE chunk and its XYZI chunk, and turns the model to +Y up within its box. */
export function readModel(sizeChunk: Cursor, voxelChunk: Cursor): VoxModel {
  const given: Vec3 = [sizeChunk.int(), sizeChunk.int(), sizeChunk.int()];
  if (given.some((side) => side < 1 || side > MAX_SIZE)) {
    throw new Error(
      `${sizeChunk.label} has the size ${given.join("x")}, but a side must be 1 to ${MAX_SIZE}`,
    );
  }
  const [width, depth, height] = given;
  const source = voxelChunk.bytes(4 * voxelChunk.count());
  const voxels = new Uint8Array(source.length);
  let length = 0;
  for (let at = 0; at < source.length; at += 4) {
    const x = source[at];
    const y = source[at + 1];
    const z = source[at + 2];
    const index = source[at + 3];
    if (x >= width || y >= depth || z >= height) {
      throw new Error(
        `${voxelChunk.label} has a voxel at ${x}, ${y}, ${z}, outside its ${given.join("x")} model`,
      );
    }
    if (index === 0) continue;
    voxels[length++] = x;
    voxels[length++] = z;
    voxels[length++] = depth - 1 - y;
    voxels[length++] = index;
  }
  return {
    size: [width, height, depth],
    voxels: length === voxels.length ? voxels : voxels.slice(0, length),
  };
}
