/**
 * Opens a device that draws on a browser's canvas with WebGL2. It is the smallest browser entry.
 *
 * ```ts
 * import { openDevice } from "@basalt/backend/web";
 * import { PerspectiveCamera, Scene } from "@basalt/render/three";
 *
 * export async function drawOn(canvas: HTMLCanvasElement): Promise<void> {
 *   const device = await openDevice({ canvas });
 *   device.render(new Scene(), new PerspectiveCamera());
 * }
 * ```
 *
 * @module
 */
export { openDevice } from "./device/open_web.ts";
export type { Canvas, OpenDeviceOptions } from "./device/options.ts";
