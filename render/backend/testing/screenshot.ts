import type { Game } from "@basalt/core";
import { checkOptions } from "@basalt/core/support";
import { type GraphicsDevice, type Pixels, Viewer } from "@basalt/render";
// @ts-types="npm:@types/pngjs@^6.0.5"
import { PNG } from "pngjs";
import { UnsupportedWarnings } from "../software/scene/unsupported.ts";
import { SoftwareDevice } from "../software/software_device.ts";

/** How to take a picture of a game. */
export interface ScreenshotOptions {
  /** In pixels. By default 640. */
  readonly width?: number;
  /** In pixels. By default 360. */
  readonly height?: number;
  /** What to draw on, at its own size. By default the software rasteriser, whose pixels never vary. */
  readonly device?: GraphicsDevice;
}

/** Each screenshot has a new device, but a warning is worth giving only once. */
const unsupported = new UnsupportedWarnings();

/** Draws a game exactly as it is now. It needs `installRender()` and a camera, and is left as it was. */
export async function capture(game: Game, options: ScreenshotOptions = {}): Promise<Pixels> {
  const action = "take a screenshot";
  const { width = 640, height = 360, device: given } = options;
  checkOptions(action, options, given ? ["device"] : ["width", "height", "device"]);
  if (game?.disposed) throw new Error(`Cannot ${action}: the game was disposed`);
  const device = given ?? new SoftwareDevice({ width, height }, undefined, unsupported);
  const viewer = new Viewer(game, device);
  try {
    viewer.drawStill();
    return await device.readPixels();
  } finally {
    if (!given) await device.dispose();
  }
}

/** The same, as the bytes of a PNG file. */
export async function screenshot(game: Game, options: ScreenshotOptions = {}): Promise<Uint8Array> {
  return toPng(await capture(game, options));
}

/** Encodes a picture. */
export function toPng({ width, height, data }: Pixels): Uint8Array {
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data }));
}
