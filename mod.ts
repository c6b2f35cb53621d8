/**
 * Basalt is a 3D game engine in which a game is a deterministic simulation that needs no screen. This
 * is that simulation in one import: `@basalt/core` with `/net`, `@basalt/scene`, `@basalt/culling`,
 * `@basalt/voxel` with `/crowd` and `/vox`, and `@basalt/physics` with `/voxel`. Tools for tests,
 * batches and servers stay in `@basalt/core/testing`, `/batch` and `/server`, and presentation in
 * `@basalt/render`, `@basalt/backend`, `@basalt/audio` and `@basalt/ui`.
 *
 * ```ts
 * import { Game, installMovement, Transform, Velocity } from "@basalt/engine";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installMovement()] });
 * const ship = game.world.spawn([Transform(), Velocity({ vx: 3 })]);
 * game.step(60);
 * assertAlmostEquals(game.world.get(ship, Transform).x, 3);
 * ```
 *
 * @module
 */
export * from "@basalt/core";
export * from "@basalt/core/net";
export * from "@basalt/scene";
export * from "@basalt/voxel";
export * from "@basalt/voxel/crowd";
export * from "@basalt/voxel/vox";
export * from "@basalt/physics";
export * from "@basalt/physics/voxel";
export * from "@basalt/culling";
