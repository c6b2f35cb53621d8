import type { Texture } from "@basalt/render/three";
import type { Canvas } from "../device/options.ts";
import {
  NodeMaterial,
  RenderPipeline,
  screenCoordinate,
  texture,
  uniform,
  vec4,
  WebGPURenderer,
  wgslFn,
} from "./three_webgpu.ts";

/** Lent to post-processing, which would add all of `three/webgpu` to a WebGL page by importing them. */
export const NODES = { NodeMaterial, screenCoordinate, texture, uniform, wgslFn };

/** A GPU device and a renderer on it. Neither can be used again once the device is lost. */
export interface Session {
  readonly gpu: GPUDevice;
  readonly renderer: WebGPURenderer;
  /** Draws the picture to the renderer's output, in sRGB. */
  readonly copy: RenderPipeline;
}

/** The parts of three's renderer that it has no public way to reach. */
interface Internals {
  readonly backend: { compatibilityMode: boolean };
  readonly _nodes: { readonly nodeFrame: { frameId: number; update(): void } };
  readonly _animation: { setContext(context: object): void };
}

const internalsOf = (renderer: WebGPURenderer) => renderer as unknown as Internals;

/** Asks for the device itself, since three would quietly fall back to WebGL. */
export async function openSession(canvas: Canvas, picture: Texture): Promise<Session> {
  if (!navigator.gpu) throw new Error("there is no navigator.gpu");
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("there is no adapter");
  const gpu = await adapter.requestDevice({
    requiredFeatures: [...adapter.features] as GPUFeatureName[],
  });
  try {
    const renderer = new WebGPURenderer({
      canvas: canvas as OffscreenCanvas,
      device: gpu,
      alpha: false,
    });
    renderer.shadowMap.enabled = true;
    await renderer.init();
    // A full adapter was asked for, but Deno leaves out the feature by which three tells one.
    internalsOf(renderer).backend.compatibilityMode = false;
    return { gpu, renderer, copy: new RenderPipeline(renderer, vec4(texture(picture).rgb, 1)) };
  } catch (error) {
    gpu.destroy();
    throw error;
  }
}

export async function closeSession({ gpu, renderer, copy }: Session): Promise<void> {
  copy.dispose();
  await renderer.dispose();
  gpu.destroy();
}

/** Keeps a renderer from asking for animation frames, which Deno does not have. */
export function withoutAnimationFrames(renderer: WebGPURenderer): void {
  internalsOf(renderer)._animation.setContext({
    requestAnimationFrame: () => 0,
    cancelAnimationFrame: () => {},
  });
}

let lastFrame = 0;

/**
 * three updates shadows and skeletons once for each frame number. It notes a skeleton's number in one
 * table for all renderers, so no two of them may use the same.
 */
export function startFrame(renderer: WebGPURenderer): void {
  const { nodeFrame } = internalsOf(renderer)._nodes;
  nodeFrame.update();
  lastFrame = nodeFrame.frameId = Math.max(nodeFrame.frameId, lastFrame + 1);
}
