import type { GraphicsDevice, Pixels, RenderOptions } from "@basalt/render";
import type { Camera, Scene } from "@basalt/render/three";
import { checkOpen, checkRender, checkSize, type DeviceOptions } from "../device/checks.ts";
import { Frame } from "./frame.ts";
import { Pipeline } from "./pipeline.ts";
import { UnsupportedWarnings } from "./scene/unsupported.ts";

/** Draws three.js scenes on the CPU. */
export class SoftwareDevice implements GraphicsDevice {
  readonly backend = "software";
  readonly fixedResolution = true;
  readonly fallbackReason: string | undefined;
  #width: number;
  #height: number;
  /** Undefined once disposed. */
  #pipeline: Pipeline | undefined;
  readonly #unsupported: UnsupportedWarnings;

  constructor(
    { width, height }: DeviceOptions,
    fallbackReason?: string,
    unsupported: UnsupportedWarnings = new UnsupportedWarnings(),
  ) {
    checkSize("open a device", width, height);
    this.fallbackReason = fallbackReason;
    this.#unsupported = unsupported;
    this.#width = width;
    this.#height = height;
    this.#pipeline = new Pipeline(new Frame(width, height), this.#unsupported);
  }

  get width(): number {
    return this.#width;
  }

  get height(): number {
    return this.#height;
  }

  render(scene: Scene, camera: Camera, options: RenderOptions = {}): void {
    const pipeline = this.#open("render");
    pipeline.render(scene, camera, checkRender(this, scene, camera, options));
  }

  readPixels(): Promise<Pixels> {
    return new Promise((resolve) => resolve(this.#open("read pixels").frame.copy()));
  }

  resize(width: number, height: number): void {
    const action = "resize a device";
    this.#open(action);
    checkSize(action, width, height);
    if (width === this.#width && height === this.#height) return;
    this.#pipeline = new Pipeline(new Frame(width, height), this.#unsupported);
    this.#width = width;
    this.#height = height;
  }

  rendererAs<T>(_type: abstract new (...args: never[]) => T): T | undefined {
    return undefined;
  }

  dispose(): Promise<void> {
    this.#pipeline = undefined;
    return Promise.resolve();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  #open(action: string): Pipeline {
    checkOpen(action, this.#pipeline === undefined);
    return this.#pipeline!;
  }
}
