/**
 * How `@basalt/render/effects` reaches a device: it puts a hook on the scene. The curves and the bloom
 * stay in that entry point, so a page that does not use them does not carry them. The hook is private to
 * the two packages. Its other side is `effects/post/scene_hook.ts` in `@basalt/render`.
 *
 * @module
 */
import type { RenderOptions } from "@basalt/render";
import type { Scene, WebGLRenderTarget } from "@basalt/render/three";
import type { Driver } from "../gpu/driver.ts";

export const POST_PROCESSING: unique symbol = Symbol.for("basalt.post");

/** Turns one linear RGB colour into the linear colour to display, in place. */
export type ToneMapper = (color: Float64Array) => void;

interface Hook {
  /** For the rasteriser. Undefined if colours stay as they are. */
  toneMapper(): ToneMapper | undefined;
  beforeGpuDraw(driver: Driver, picture: WebGLRenderTarget, options: Required<RenderOptions>): void;
  afterGpuDraw(driver: Driver, picture: WebGLRenderTarget, options: Required<RenderOptions>): void;
}

export type ProcessedScene = Scene & { readonly [POST_PROCESSING]?: Hook };
