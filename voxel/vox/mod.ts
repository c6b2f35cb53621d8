/**
 * Reads MagicaVoxel `.vox` files, and stamps them into a world. A **model** is a box of voxels, each with
 * an index into the file's **palette**. An **instance** is a model at a place in the scene.
 *
 * ```ts
 * import { VoxelMaterials, VoxelWorld } from "@basalt/voxel";
 * import { readVox, stampVox, voxMaterials } from "@basalt/voxel/vox";
 *
 * export async function loadCastle(path: string): Promise<VoxelWorld> {
 *   const file = readVox(await Deno.readFile(path));
 *   const materials = new VoxelMaterials(voxMaterials(file, "castle-"));
 *   const blocks = new VoxelWorld({ chunksX: 4, chunksY: 4, chunksZ: 4, materials });
 *   stampVox(blocks, file, { at: [8, 0, 8], material: (index) => `castle-${index}` });
 *   return blocks;
 * }
 * ```
 *
 * @module
 */
export { readVox } from "./read_vox.ts";
export { stampVox, type StampVoxOptions } from "./stamp_vox.ts";
export type { VoxFile, VoxInstance, VoxModel } from "./vox_file.ts";
export { voxMaterials } from "./vox_materials.ts";
