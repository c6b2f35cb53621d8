import { Voxels } from "../material/materials.ts";
import type { ColumnCanvas, ColumnGenerator } from "./column_generator.ts";

/** The built-in generator of endless worlds. */
export const wilderness: ColumnGenerator = Object.freeze({
  name: "wilderness",
  version: 1,
  generateColumn(column: ColumnCanvas): void {
    for (let z = column.minZ; z < column.minZ + 16; z++) {
      for (let x = column.minX; x < column.minX + 16; x++) column.fill(x, z, 0, 8, Voxels.grass);
    }
  },
});
