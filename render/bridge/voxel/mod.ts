/**
 * Draws a game's blocks.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import { installVoxelRender, VoxelMeshes } from "@basalt/render/voxel";
 * import { installVoxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const voxels = installVoxels(() => new VoxelWorld({ chunksX: 4, chunksY: 1, chunksZ: 4, terrain: { seed: 7 } }));
 * using game = Game.boot({ features: [voxels, installRender(), installVoxelRender({ budget: 10 })] });
 * game.step();
 * assertEquals(game.world.resource(VoxelMeshes).waiting, 6);
 * ```
 *
 * @module
 */
export type { BlockLook } from "./block_materials.ts";
export {
  installVoxelRender,
  VoxelMeshes,
  type VoxelRenderOptions,
} from "./install_voxel_render.ts";
