import type { Canvas } from "../device/options.ts";

/** What a browser would show of a canvas now, as RGBA bytes from the top down. */
export function readCanvas(canvas: Canvas): Uint8Array {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  copy.drawImage(canvas as HTMLCanvasElement, 0, 0);
  return new Uint8Array(copy.getImageData(0, 0, width, height).data.buffer);
}
