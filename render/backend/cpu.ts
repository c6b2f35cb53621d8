/**
 * Draws with the software rasteriser, which needs no GPU and no permission.
 *
 * ```ts
 * import { openDevice } from "@basalt/backend/cpu";
 * import { assertEquals } from "@std/assert";
 *
 * await using device = await openDevice({ width: 64, height: 36 });
 * assertEquals(device.backend, "software");
 * ```
 *
 * @module
 */
import type { GraphicsDevice } from "@basalt/render";
import { headlessSettings, type OpenDeviceOptions } from "./device/options.ts";
import { SoftwareDevice } from "./software/software_device.ts";

export type { GraphicsDevice, Pixels, RenderOptions, Viewport } from "@basalt/render";
export type { Canvas, OpenDeviceOptions } from "./device/options.ts";

/**
 * Opens a software device. Its pixels are the same on every run.
 *
 * ```ts
 * import { openDevice } from "@basalt/backend/cpu";
 * import * as THREE from "@basalt/render/three";
 * import { assertEquals } from "@std/assert";
 *
 * await using device = await openDevice({ width: 1, height: 1 });
 * const scene = new THREE.Scene();
 * scene.background = new THREE.Color(0x336699);
 * device.render(scene, new THREE.PerspectiveCamera());
 * assertEquals([...(await device.readPixels()).data], [0x33, 0x66, 0x99, 255]);
 * ```
 */
export function openDevice(options: OpenDeviceOptions): Promise<GraphicsDevice> {
  return new Promise((resolve) => resolve(new SoftwareDevice(headlessSettings(options))));
}
