import type { GraphicsDevice } from "@basalt/render";
import { openWebGl } from "../gpu/webgl.ts";
import { browserSettings, type OpenDeviceOptions } from "./options.ts";

/** Opens a WebGL2 device on a canvas. */
export async function openDevice(options: OpenDeviceOptions): Promise<GraphicsDevice> {
  return await openWebGl(browserSettings(options));
}
