/**
 * Opens a device that draws on a browser's canvas with WebGPU, or else with WebGL2.
 *
 * ```ts
 * import { openDevice } from "@basalt/backend/web-gpu";
 * import { PerspectiveCamera, Scene } from "@basalt/render/three";
 *
 * export async function drawOn(canvas: HTMLCanvasElement): Promise<void> {
 *   const device = await openDevice({ canvas });
 *   if (device.fallbackReason) console.info(`Drawing with WebGL2. ${device.fallbackReason}`);
 *   device.render(new Scene(), new PerspectiveCamera());
 * }
 * ```
 *
 * @module
 */
export { openDevice } from "./device/open_web_gpu.ts";
export type { Canvas, OpenDeviceOptions } from "./device/options.ts";
