/**
 * What the devices of `@basalt/backend` look for on a scene, and call while they draw it. The other side
 * is `device/post_processing.ts` in that package.
 *
 * @module
 */
import type { RenderOptions } from "../../device/graphics_device.ts";
import type { Scene, WebGLRenderTarget } from "../../three.ts";
import { CURVES, MAX_LIGHT } from "./curves.ts";
import { GpuPasses, type Settings } from "./gpu_passes.ts";
import type { Gpu } from "./shader_pass.ts";

/** Passes belong to a renderer, not a scene: they outlast a restart, but not a lost WebGPU device. */
const passesByRenderer = new WeakMap<object, GpuPasses>();

function passesOf(gpu: Gpu, picture: WebGLRenderTarget): GpuPasses {
  if (!passesByRenderer.has(gpu.renderer)) {
    passesByRenderer.set(gpu.renderer, new GpuPasses(gpu, picture));
  }
  return passesByRenderer.get(gpu.renderer)!;
}

class SceneHook {
  constructor(readonly settings: Settings) {}

  toneMapper(): ((color: Float64Array) => void) | undefined {
    if (!this.#changesColors()) return undefined;
    const { toneMapping, exposure } = this.settings;
    const { apply } = CURVES[toneMapping];
    return (color) => {
      for (let channel = 0; channel < 3; channel++) {
        const exposed = color[channel] * exposure;
        color[channel] = exposed > 0 ? Math.min(exposed, MAX_LIGHT) : 0;
      }
      apply(color);
    };
  }

  beforeGpuDraw(gpu: Gpu, picture: WebGLRenderTarget, options: Required<RenderOptions>): void {
    if (!options.clear && this.#isOn()) passesOf(gpu, picture).recoverLight(options.viewport);
  }

  afterGpuDraw(gpu: Gpu, picture: WebGLRenderTarget, options: Required<RenderOptions>): void {
    if (this.#isOn()) passesOf(gpu, picture).process(options.viewport, this.settings);
  }

  #changesColors(): boolean {
    return this.settings.toneMapping !== "none" || this.settings.exposure !== 1;
  }

  #isOn(): boolean {
    return this.#changesColors() || this.settings.bloom !== false;
  }
}

/** Makes devices draw a scene with these settings, as they are at each draw. */
export function hookScene(scene: Scene, settings: Settings): void {
  Reflect.set(scene, Symbol.for("basalt.post"), new SceneHook(settings));
}
