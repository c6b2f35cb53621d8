/**
 * Draws a game with three.js.
 *
 * @module
 */
export type { GraphicsDevice, Pixels, RenderOptions, Viewport } from "./device/graphics_device.ts";
export { type AssetEntries, Assets } from "./assets/assets.ts";
