/** The terrain of the streaming tests, which their workers import too. */
import { type ColumnGenerator, VoxelMaterials } from "../mod.ts";

export const materials: VoxelMaterials = new VoxelMaterials([
  { name: "torch", emits: 14, shape: "cross" },
  { name: "stairs", shape: "stairs" },
  { name: "water", fluid: { spread: 3 } },
]);

/** Steps of ground, about 20 m high, over tunnels that run along x. */
export const ridges: ColumnGenerator<{ lift: number }> = {
  name: "ridges",
  version: 1,
  defaults: { lift: 0 },
  generateColumn(column, seed, { lift }) {
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) {
        const step = (x >> 3) * 3 + (z >> 3) * 5 + Number(seed) & 7;
        column.fill(x, z, 0, 17 + lift + step, "stone");
        if ((z + 2 & 15) < 4) column.fill(x, z, 8, 13, "empty");
      }
    }
  },
};
