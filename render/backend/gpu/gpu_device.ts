import type { GraphicsDevice, Pixels, RenderOptions } from "@basalt/render";
import { type Camera, OrthographicCamera, Scene } from "@basalt/render/three";
import { checkOpen, checkRender, checkSize } from "../device/checks.ts";
import { POST_PROCESSING, type ProcessedScene } from "../device/post_processing.ts";
import type { Driver } from "./driver.ts";
import type { LinearTarget } from "./linear_target.ts";

/** A device that draws with one of three's renderers. */
export class GpuDevice implements GraphicsDevice {
  readonly backend: string;
  readonly fixedResolution: boolean;
  readonly fallbackReason: string | undefined;
  readonly #driver: Driver;
  readonly #picture: LinearTarget;
  #disposal: Promise<void> | undefined;

  constructor(driver: Driver, picture: LinearTarget, fallbackReason?: string) {
    this.backend = driver.backend;
    this.fixedResolution = driver.fixedResolution;
    this.fallbackReason = fallbackReason;
    this.#driver = driver;
    this.#picture = picture;
  }

  get width(): number {
    return this.#picture.target.width;
  }

  get height(): number {
    return this.#picture.target.height;
  }

  render(scene: ProcessedScene, camera: Camera, options: RenderOptions = {}): void {
    this.#checkOpen("render");
    const checked = checkRender(this, scene, camera, options);
    const driver = this.#driver;
    if (!driver.begin()) return;
    const hook = scene[POST_PROCESSING];
    hook?.beforeGpuDraw(driver, this.#picture.target, checked);
    this.#picture.draw(driver.renderer, scene, camera, checked);
    hook?.afterGpuDraw(driver, this.#picture.target, checked);
    driver.present();
  }

  async readPixels(): Promise<Pixels> {
    this.#checkOpen("read pixels");
    if (!this.#driver.begin()) {
      throw new Error("Cannot read pixels: the GPU was lost. Draw and read again once it is back");
    }
    return { width: this.width, height: this.height, data: await this.#driver.read() };
  }

  resize(width: number, height: number): void {
    this.#checkOpen("resize a device");
    checkSize("resize a device", width, height);
    if (width === this.width && height === this.height) return;
    this.#driver.resize(width, height);
    this.#picture.target.setSize(width, height);
    this.clearToBlack();
  }

  /** Makes the picture opaque black, which a new target is not. */
  clearToBlack(): void {
    this.render(NOTHING, ANY_CAMERA);
  }

  rendererAs<T>(type: abstract new (...args: never[]) => T): T | undefined {
    this.#checkOpen("get the renderer");
    const { renderer } = this.#driver;
    return renderer instanceof type ? renderer : undefined;
  }

  dispose(): Promise<void> {
    if (!this.#disposal) this.#picture.dispose();
    return this.#disposal ??= this.#driver.dispose();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  #checkOpen(action: string): void {
    checkOpen(action, this.#disposal !== undefined);
  }
}

const NOTHING = new Scene();
const ANY_CAMERA = new OrthographicCamera();
