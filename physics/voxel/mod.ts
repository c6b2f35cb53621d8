/**
 * Makes a voxel world solid to bodies, characters and queries.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installPhysics, loadRapier, Physics } from "@basalt/physics";
 * import { installVoxelCollision } from "@basalt/physics/voxel";
 * import { installVoxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const voxels = installVoxels(() => new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 }));
 * using game = Game.boot({ features: [voxels, installPhysics({ rapier: await loadRapier() }), installVoxelCollision()] });
 * game.world.resource(VoxelWorld).edit(2, 3, 2, "stone");
 * assertEquals(game.world.resource(Physics).raycast([2.5, 9, 2.5], [0, -1, 0])?.point, [2.5, 4, 2.5]);
 * ```
 *
 * @module
 */
export { followPath } from "./follow_path.ts";
export type { VoxelCollisionOptions } from "./ground_builder.ts";
export { installVoxelCollision, VoxelGround } from "./install_voxel_collision.ts";
export { VoxelCollision } from "./voxel_collision.ts";
