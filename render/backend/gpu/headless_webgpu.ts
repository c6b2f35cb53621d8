import { RenderTarget } from "@basalt/render/three";
import type { Settings } from "../device/options.ts";
import type { Driver } from "./driver.ts";
import { GpuDevice } from "./gpu_device.ts";
import { LinearTarget } from "./linear_target.ts";
import { probe } from "./probe.ts";
import type { WebGPURenderer } from "./three_webgpu.ts";
import {
  closeSession,
  NODES,
  openSession,
  type Session,
  startFrame,
  withoutAnimationFrames,
} from "./webgpu_session.ts";

class HeadlessDriver implements Driver {
  readonly backend = "webgpu";
  readonly fixedResolution = true;
  readonly nodes = NODES;
  readonly renderer: WebGPURenderer;
  readonly #session: Session;
  readonly #output = new RenderTarget(1, 1, { depthBuffer: false });
  /** Settles when every read has: destroying the device would abort them. */
  #reads: Promise<unknown> = Promise.resolve();

  constructor(session: Session, { width, height }: Settings) {
    this.#session = session;
    this.renderer = session.renderer;
    withoutAnimationFrames(this.renderer);
    this.renderer.setOutputRenderTarget(this.#output);
    this.resize(width, height);
  }

  begin(): boolean {
    startFrame(this.renderer);
    return true;
  }

  present(): void {
    this.#session.copy.render();
  }

  read(): Promise<Uint8Array> {
    const { width, height } = this.#output;
    const read = this.renderer.readRenderTargetPixelsAsync(this.#output, 0, 0, width, height);
    this.#reads = Promise.allSettled([this.#reads, read]).then(() => {});
    return read as Promise<Uint8Array>;
  }

  resize(width: number, height: number): void {
    this.renderer.setSize(width, height, false);
    this.#output.setSize(width, height);
  }

  async dispose(): Promise<void> {
    await this.#reads;
    this.#output.dispose();
    await closeSession(this.#session);
  }
}

/** Throws only the cause where WebGPU does not work. */
export async function openHeadlessWebGpu(settings: Settings): Promise<GpuDevice> {
  const picture = new LinearTarget(settings, "down");
  const session = await openSession(new OffscreenCanvas(1, 1), picture.target.texture);
  return await probe(new GpuDevice(new HeadlessDriver(session, settings), picture));
}
