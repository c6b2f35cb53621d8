/**
 * View culling for Basalt: what no camera is near is not simulated, and what the view cannot show
 * is not drawn. It needs no screen, and touches only entities that have a `CullState`.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installCulling } from "@basalt/culling";
 * import { Camera, CullState, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installCulling()] });
 * game.world.spawn([Transform, Camera.perspective()]);
 * const behind = game.world.spawn([Transform({ z: 20 }), CullState]);
 * game.step();
 * const { isVisible, isActive } = game.world.get(behind, CullState);
 * assertEquals({ isVisible, isActive }, { isVisible: false, isActive: true });
 * ```
 *
 * @module
 */
export { installCulling } from "./install_culling.ts";
export type { CullingOptions } from "./settings.ts";
