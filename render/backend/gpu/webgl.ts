import { WebGLRenderer } from "@basalt/render/three";
import { failureOf } from "../device/failure.ts";
import type { BrowserSettings } from "../device/options.ts";
import type { Driver } from "./driver.ts";
import { GpuDevice } from "./gpu_device.ts";
import { FullScreenQuad, LinearTarget } from "./linear_target.ts";
import { probe } from "./probe.ts";
import { readCanvas } from "./read_canvas.ts";

class WebGlDriver implements Driver {
  readonly backend = "webgl2";
  readonly fixedResolution = false;
  readonly renderer: WebGLRenderer;
  readonly #copy = new FullScreenQuad();

  constructor({ canvas, width, height }: BrowserSettings, picture: LinearTarget) {
    // The renderer asks for a lost context back, and uploads everything again when it comes.
    this.renderer = new WebGLRenderer({ canvas: canvas as HTMLCanvasElement });
    this.renderer.shadowMap.enabled = true;
    this.#copy.material.map = picture.target.texture;
    this.resize(width, height);
  }

  begin(): boolean {
    return !this.renderer.getContext().isContextLost();
  }

  present(): void {
    const { info } = this.renderer;
    const { autoReset } = info;
    // The renderer's counts should describe the scene, and not this copy alone.
    info.autoReset = false;
    this.#copy.draw(this.renderer);
    info.autoReset = autoReset;
  }

  read(): Promise<Uint8Array> {
    return Promise.resolve(readCanvas(this.renderer.domElement));
  }

  resize(width: number, height: number): void {
    const most = this.renderer.capabilities.maxTextureSize;
    if (Math.max(width, height) > most) {
      throw new RangeError(
        `Cannot draw ${width}x${height} pixels: this GPU allows ${most} a side. Choose a smaller size`,
      );
    }
    this.renderer.setSize(width, height, false);
  }

  dispose(): Promise<void> {
    this.#copy.dispose();
    this.renderer.dispose();
    return Promise.resolve();
  }
}

/**
 * A failed WebGPU frame can cut a page off from Chromium's GPU process, and the next request for a
 * context then fails. Spare canvases take those failures.
 */
export async function waitForWebGl(): Promise<void> {
  for (let attempt = 0; attempt < 10; attempt++) {
    const spare = new OffscreenCanvas(1, 1).getContext("webgl2");
    if (spare) return spare.getExtension("WEBGL_lose_context")?.loseContext();
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export async function openWebGl(
  settings: BrowserSettings,
  fallbackReason?: string,
): Promise<GpuDevice> {
  try {
    const picture = new LinearTarget(settings, "up");
    return await probe(new GpuDevice(new WebGlDriver(settings, picture), picture, fallbackReason));
  } catch (cause) {
    const reasons = [fallbackReason, failureOf("WebGL2", cause)];
    throw new Error(
      `Cannot open a device: ${reasons.filter(Boolean).join("; ")}. ` +
        "Use a canvas that has no other kind of context, in a browser with WebGL2 turned on",
      { cause },
    );
  }
}
