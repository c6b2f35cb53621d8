/**
 * Opens a device that draws on a browser's canvas with WebGL2. It is the smallest browser entry.
 *
 * @module
 */
export { openDevice } from "./device/open_web.ts";
export type { Canvas, OpenDeviceOptions } from "./device/options.ts";
