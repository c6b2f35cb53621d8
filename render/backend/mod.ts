/**
 * Opens a device that draws with no window: on Deno's WebGPU, or else in software. A browser build
 * swaps this entry for `@basalt/backend/web` or `@basalt/backend/web-gpu`, which export the same.
 *
 * ```ts
 * import { openDevice } from "@basalt/backend";
 * import { Color, PerspectiveCamera, Scene } from "@basalt/render/three";
 * import { assertEquals } from "@std/assert";
 *
 * const scene = new Scene();
 * scene.background = new Color("red");
 * await using device = await openDevice({ width: 64, height: 36 });
 * device.render(scene, new PerspectiveCamera());
 * assertEquals([...(await device.readPixels()).data.subarray(0, 4)], [255, 0, 0, 255]);
 * ```
 *
 * @module
 */
export { openDevice } from "./device/open_headless.ts";
export type { Canvas, OpenDeviceOptions } from "./device/options.ts";
