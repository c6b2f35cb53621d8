/**
 * A world of blocks: terrain, edits, saves, meshes as arrays, collision boxes, picking and navigation. It
 * draws nothing and needs no permission, so a server runs the same code as a player.
 *
 * ```ts
 * import { meshChunk, raycast, VoxelNavigation, Voxels, VoxelWorld } from "@basalt/voxel";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, terrain: { seed: 7 } });
 * const navigation = new VoxelNavigation(blocks);
 * const { voxel } = raycast(blocks, [8.5, 30, 8.5], [0, -1, 0], 50)!;
 * blocks.edit(...voxel, Voxels.empty);
 *
 * const changes = blocks.drainChanges();
 * navigation.follow(changes);
 * for (const chunk of changes.surfaces) assert(meshChunk(blocks, chunk).length > 0);
 * assert(navigation.findPath([2.5, 9, 2.5], [60.5, 9, 60.5]));
 * assertEquals(navigation.digest(), new VoxelNavigation(blocks).digest());
 * ```
 *
 * @module
 */
export type { Vec3 } from "@basalt/core";
export { boxesOf } from "./box/boxes_of.ts";
export type { VoxelChanges } from "./chunk/change_log.ts";
export { CHUNK_SIZE, type ChunkCoord } from "./chunk/chunk.ts";
export { type VoxelBox, WORLD_LIMIT } from "./chunk/layout.ts";
export type { FluidSample } from "./fluid/fluid_at.ts";
export { ChunkLoader, type ChunkLoaderFields } from "./game/chunk_loader.ts";
export { claimInFluid, InFluid } from "./game/in_fluid.ts";
export type { FlowOptions } from "./game/install_fluids.ts";
export { installVoxelNavigation, loadedAreasOf } from "./game/install_navigation.ts";
export { installVoxels, type InstallVoxelsOptions, VoxelsChanged } from "./game/install_voxels.ts";
export type { VoxelLight } from "./light/chunk_light.ts";
export type { Block, BlockOptions, FluidLevel } from "./material/blocks.ts";
export type {
  FluidOptions,
  VoxelMaterial,
  VoxelMaterialOptions,
  VoxelTextures,
} from "./material/material.ts";
export { VoxelMaterials, Voxels } from "./material/materials.ts";
export type { BlockBox, BlockShape, BlockShapeOptions, Facing } from "./material/shapes.ts";
export { meshChunk, type MeshOptions } from "./mesh/mesh_chunk.ts";
export type { MeshData } from "./mesh/mesh_data.ts";
export type { NavigationAgent } from "./navigation/agent.ts";
export type { NavigationArea, NavigationAreas } from "./navigation/area.ts";
export type { PathPoint } from "./navigation/path_point.ts";
export {
  type NavigationOptions,
  type NavigationPoint,
  type PathOptions,
  VoxelNavigation,
} from "./navigation/voxel_navigation.ts";
export { VoxelEditReceived } from "./net/receive_edits.ts";
export { voxelEdits, type VoxelEditsOptions } from "./net/voxel_edits.ts";
export { raycast, type VoxelHit, type VoxelRayOptions } from "./ray/raycast.ts";
export type { VoxelSave, VoxelSaveOptions } from "./save/voxel_save.ts";
export { ChunkStreamer, type ChunkStreamerOptions } from "./stream/chunk_streamer.ts";
export type { ChunkUpdate, MeshedChunk } from "./stream/shown_chunks.ts";
export { serveChunks, type ServeChunksOptions } from "./stream/workers/serve_chunks.ts";
export type { ChunkWorkerOptions } from "./stream/workers/worker_pool.ts";
export type {
  ColumnCanvas,
  ColumnGenerator,
  GeneratorOptions,
} from "./terrain/column_generator.ts";
export type {
  TerrainGenerator,
  TerrainOptions,
  VoxelCanvas,
  VoxelGenerator,
} from "./terrain/generator.ts";
export { hills, type HillsOptions } from "./terrain/hills.ts";
export { SeededNoise } from "./terrain/seeded_noise.ts";
export { wilderness } from "./terrain/wilderness.ts";
export { VoxelWatcher, type VoxelWatchOptions } from "./world/voxel_watcher.ts";
export type { EndlessWorldOptions, VoxelWorldOptions } from "./world/prepare_world.ts";
export { VoxelWorld } from "./world/voxel_world.ts";
