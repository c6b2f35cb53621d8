import { checkOptions, refuse } from "@basalt/core/support";
import type { Pixels, RenderOptions } from "@basalt/render";
import type { Camera, Scene } from "@basalt/render/three";

/** The longest side of a picture, in pixels, on every device. WebGPU promises no more. */
export const MAX_SIDE = 8192;

/** A picture's size. */
export interface DeviceOptions {
  /** In pixels, from 1 to 8192. */
  readonly width: number;
  /** In pixels, from 1 to 8192. */
  readonly height: number;
}

export function checkSize(action: string, width: number, height: number): void {
  checkPixels(action, "width", width, 1, MAX_SIDE);
  checkPixels(action, "height", height, 1, MAX_SIDE);
}

/** Refuses what `render` cannot take, and fills in the defaults of its options. */
export function checkRender(
  { width, height }: Omit<Pixels, "data">,
  scene: Scene,
  camera: Camera,
  options: RenderOptions,
): Required<RenderOptions> {
  const action = "render";
  if (!scene?.isScene) refuse(action, "the scene", "a THREE.Scene", scene);
  if (!camera?.isCamera) refuse(action, "the camera", "a THREE.Camera", camera);
  checkOptions(action, options, ["viewport", "clear"]);
  const { viewport = { x: 0, y: 0, width, height }, clear = true } = options;
  if (typeof clear !== "boolean") refuse(action, "clear", "true or false", clear);
  checkOptions(action, viewport, ["x", "y", "width", "height"]);
  checkPixels(action, "viewport.x", viewport.x, 0, width - 1);
  checkPixels(action, "viewport.y", viewport.y, 0, height - 1);
  checkPixels(action, "viewport.width", viewport.width, 1, width - viewport.x);
  checkPixels(action, "viewport.height", viewport.height, 1, height - viewport.y);
  return { viewport, clear };
}

export function checkOpen(action: string, isDisposed: boolean): void {
  if (isDisposed) throw new Error(`Cannot ${action}: the device was disposed`);
}

function checkPixels(
  action: string,
  name: string,
  value: number,
  least: number,
  most: number,
): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  refuse(action, name, `a whole number of pixels from ${least} to ${most}`, value);
}
