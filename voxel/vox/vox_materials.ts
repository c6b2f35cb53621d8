import { checkName } from "@basalt/core/support";
import type { VoxelMaterialOptions } from "../material/material.ts";
import { usedIndices } from "./palette.ts";
import { checkVoxFile, type VoxFile } from "./vox_file.ts";

/**
 * A material for each palette index that a file's models use, with its colour. Each is named by `prefix`
 * and then the index, as in `"castle-79"`.
 */
export function voxMaterials(file: VoxFile, prefix: string): VoxelMaterialOptions[] {
  const action = "list the materials of a .vox file";
  checkVoxFile(action, file);
  checkName(action, prefix);
  return usedIndices(file.models).map((index) => ({
    name: `${prefix}${index}`,
    color: file.palette[index],
  }));
}
