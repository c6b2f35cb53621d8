import { failureOf } from "../device/failure.ts";
import type { BrowserSettings, Canvas } from "../device/options.ts";
import type { Driver } from "./driver.ts";
import { GpuDevice } from "./gpu_device.ts";
import { LinearTarget } from "./linear_target.ts";
import { probe } from "./probe.ts";
import { readCanvas } from "./read_canvas.ts";
import type { WebGPURenderer } from "./three_webgpu.ts";
import { closeSession, NODES, openSession, type Session, startFrame } from "./webgpu_session.ts";

class BrowserDriver implements Driver {
  readonly backend = "webgpu";
  readonly fixedResolution = false;
  readonly nodes = NODES;
  readonly #canvas: Canvas;
  readonly #picture: LinearTarget;
  #session: Session;
  #state: "working" | "lost" | "disposed" = "working";
  #recovery: Promise<void> | undefined;
  #hasWarned = false;

  constructor(session: Session, canvas: Canvas, picture: LinearTarget) {
    this.#session = session;
    this.#canvas = canvas;
    this.#picture = picture;
    this.#adopt(session);
  }

  get renderer(): WebGPURenderer {
    return this.#session.renderer;
  }

  begin(): boolean {
    if (this.#state === "working") startFrame(this.renderer);
    else this.#recover();
    return this.#state === "working";
  }

  present(): void {
    this.#session.copy.render();
  }

  read(): Promise<Uint8Array> {
    return Promise.resolve(readCanvas(this.#canvas));
  }

  resize(width: number, height: number): void {
    this.renderer.setSize(width, height, false);
  }

  async dispose(): Promise<void> {
    this.#state = "disposed";
    await this.#recovery;
    await closeSession(this.#session);
  }

  #adopt(session: Session): void {
    this.#session = session;
    this.resize(this.#picture.target.width, this.#picture.target.height);
    // three would log an error for something that is about to be put right.
    session.renderer.onDeviceLost = () => {};
    session.gpu.lost.then(() => {
      if (this.#state !== "working") return;
      this.#state = "lost";
      this.#recover();
    });
  }

  /** One attempt at a time. After a failure, the next `render` starts another. */
  #recover(): void {
    this.#recovery ??= this.#replaceSession().catch((error) => {
      if (!this.#hasWarned) {
        console.warn(`Cannot get the GPU back yet: ${failureOf("WebGPU", error)}`);
      }
      this.#hasWarned = true;
    }).finally(() => this.#recovery = undefined);
  }

  async #replaceSession(): Promise<void> {
    const lost = this.#session;
    const fresh = await openSession(this.#canvas, this.#picture.target.texture);
    const { toneMapping, toneMappingExposure, shadowMap } = lost.renderer;
    Object.assign(fresh.renderer, { toneMapping, toneMappingExposure });
    Object.assign(fresh.renderer.shadowMap, shadowMap);
    await closeSession(lost);
    this.#adopt(fresh);
    this.#hasWarned = false;
    if (this.#state === "lost") this.#state = "working";
  }
}

async function openOn(settings: BrowserSettings): Promise<GpuDevice> {
  const { canvas } = settings;
  const picture = new LinearTarget(settings, "down");
  const session = await openSession(canvas, picture.target.texture);
  if (!canvas.getContext("webgpu" as never)) {
    await closeSession(session);
    throw new Error("the canvas already has another kind of context");
  }
  return new GpuDevice(new BrowserDriver(session, canvas, picture), picture);
}

/** Throws only the cause where WebGPU does not work, and leaves the canvas fit for WebGL2. */
export async function openBrowserWebGpu(settings: BrowserSettings): Promise<GpuDevice> {
  // A canvas keeps its first kind of context for good, so the test frame goes to a spare one.
  const spare = { ...settings, canvas: new OffscreenCanvas(1, 1), width: 1, height: 1 };
  await (await probe(await openOn(spare))).dispose();
  const device = await openOn(settings);
  device.clearToBlack();
  return device;
}
