import type { GraphicsDevice } from "@basalt/render";
import { openHeadlessWebGpu } from "../gpu/headless_webgpu.ts";
import { SoftwareDevice } from "../software/software_device.ts";
import { failureOf } from "./failure.ts";
import { headlessSettings, type OpenDeviceOptions } from "./options.ts";

/** Opens a device of the given size: on WebGPU where that works, or else the software rasteriser. */
export async function openDevice(options: OpenDeviceOptions): Promise<GraphicsDevice> {
  const settings = headlessSettings(options);
  const { width, height } = settings;
  try {
    return await openHeadlessWebGpu(settings);
  } catch (error) {
    return new SoftwareDevice({ width, height }, failureOf("WebGPU", error));
  }
}
