/**
 * Everything in Basalt that runs without a screen, in one import.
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
export * from "@basalt/scene";
export * from "@basalt/voxel";
export * from "@basalt/physics";
export * from "@basalt/physics/voxel";
export * from "@basalt/culling";
