import { CHUNK_SIZE, type ChunkCoord, COLUMNS, lowestBit, SHAPED } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import { AXIS, DIRECTIONS, SIGN, STRIDE } from "./faces.ts";
import { modelOf, type ShapeFace } from "./shape_model.ts";

/** The faces that show of one material's shaped blocks in a chunk. */
export class ShapeFaces {
  readonly faces: ShapeFace[] = [];
  /** The index of each face's voxel. */
  readonly voxels: number[] = [];
  /** How many are tops, sides and bottoms. */
  readonly groupCounts: number[] = [0, 0, 0];

  add(faces: readonly ShapeFace[], voxel: number): void {
    for (let index = 0; index < faces.length; index++) {
      this.faces.push(faces[index]);
      this.voxels.push(voxel);
      this.groupCounts[faces[index].group]++;
    }
  }
}

/** The faces of a chunk's shaped blocks, by the id of each material that has any. */
export function findShapeFaces(grid: Grid, chunk: ChunkCoord): Map<number, ShapeFaces> {
  const { byCode } = grid.blocks;
  const { data } = grid.chunkAt(chunk.x, chunk.y, chunk.z);
  const around = AXIS.map((axis, direction) => {
    const place = [chunk.x, chunk.y, chunk.z];
    place[axis] += SIGN[direction];
    return grid.chunkAt(place[0], place[1], place[2]).data;
  });
  const byMaterial = new Map<number, ShapeFaces>();
  for (let column = 0; column < COLUMNS; column++) {
    for (let bits = data[SHAPED + column]; bits !== 0; bits &= bits - 1) {
      const voxel = column << 4 | lowestBit(bits);
      const block = byCode[data[voxel]];
      const model = modelOf(block);
      let found = byMaterial.get(block.material.id);
      if (!found) byMaterial.set(block.material.id, found = new ShapeFaces());
      found.add(model.inner, voxel);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const stride = STRIDE[AXIS[direction]];
        const step = SIGN[direction] * stride;
        const last = (CHUNK_SIZE - 1) * stride;
        const code = (voxel & last) === (step > 0 ? last : 0)
          ? around[direction][voxel ^ last]
          : data[voxel + step];
        found.add(model.facesTowards(direction, byCode[code]), voxel);
      }
    }
  }
  for (const [material, { faces }] of byMaterial) {
    if (faces.length === 0) byMaterial.delete(material);
  }
  return byMaterial;
}
