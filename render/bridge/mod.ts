/**
 * Keeps a three.js scene in step with a game's world. It does not wrap three, and knows no backend: open
 * a device with `@basalt/backend` to get pixels.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installRender } from "@basalt/render";
 * import * as THREE from "@basalt/render/three";
 * import { Renderable, Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installRender()] });
 * game.world.spawnMany(500, (x) => [Transform({ x }), Renderable.from({ mesh: "box" })]);
 * game.step();
 * const calls = game.world.resource(THREE.Scene).getObjectsByProperty("isInstancedMesh", true);
 * assertEquals(calls.length, 1);
 * ```
 *
 * @module
 */
export { Animator, type PlayOptions } from "./animation/animator.ts";
export { type AssetEntries, Assets } from "./assets/assets.ts";
export type { GraphicsDevice, Pixels, RenderOptions, Viewport } from "./device/graphics_device.ts";
export { Viewer } from "./device/viewer.ts";
export { type Attach, dress, type DressOptions } from "./dress/dress.ts";
export { installRender, type InstallRenderOptions, SceneSync } from "./install_render.ts";
export { NodeRef, type NodeRefType } from "./node/node_ref.ts";
export type { Picked, PickOptions } from "./stage/pick.ts";
export { Stage } from "./stage/stage.ts";
