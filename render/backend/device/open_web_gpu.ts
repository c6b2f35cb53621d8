import type { GraphicsDevice } from "@basalt/render";
import { openBrowserWebGpu } from "../gpu/browser_webgpu.ts";
import { openWebGl, waitForWebGl } from "../gpu/webgl.ts";
import { failureOf } from "./failure.ts";
import { browserSettings, type OpenDeviceOptions } from "./options.ts";

/** Opens a device on a canvas: on WebGPU where that works, or else on WebGL2. */
export async function openDevice(options: OpenDeviceOptions): Promise<GraphicsDevice> {
  const settings = browserSettings(options);
  try {
    return await openBrowserWebGpu(settings);
  } catch (error) {
    await waitForWebGl();
    return await openWebGl(settings, failureOf("WebGPU", error));
  }
}
