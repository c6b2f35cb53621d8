/**
 * Opens a device that draws on a browser's canvas with WebGPU, or else with WebGL2.
 *
 * @module
 */
export { openDevice } from "./device/open_web_gpu.ts";
export type { Canvas, OpenDeviceOptions } from "./device/options.ts";
