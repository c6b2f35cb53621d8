import type { Pixels, Viewport } from "@basalt/render";
import { pack } from "./srgb.ts";

/** The picture, and what is known about each of its pixels while a scene is drawn. */
export class Frame {
  /** Packed sRGB, in rows from the top down. */
  readonly colors: Int32Array;
  /** From 0 at the near plane to 1 at the far one. */
  readonly depths: Float32Array;
  /** The id of the triangle that is still to colour the pixel, or 0. */
  readonly triangleIds: Int32Array;
  /** While a scene with tone mapping is drawn, it goes here and not to `colors`: linear RGB, unclamped. */
  light: Float32Array | undefined;
  // The viewport. Its right and bottom are one past its last pixels.
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  constructor(readonly width: number, readonly height: number) {
    this.colors = new Int32Array(width * height).fill(pack(0, 0, 0));
    this.depths = new Float32Array(width * height);
    this.triangleIds = new Int32Array(width * height);
  }

  /** Empties a viewport for a scene. Without a background, its colours stay. */
  begin({ x, y, width, height }: Viewport, background: number | undefined): void {
    this.light = undefined;
    this.left = x;
    this.top = y;
    this.right = x + width;
    this.bottom = y + height;
    for (let row = y; row < y + height; row++) {
      const start = row * this.width + x;
      const end = start + width;
      this.depths.fill(1, start, end);
      this.triangleIds.fill(0, start, end);
      if (background !== undefined) this.colors.fill(background, start, end);
    }
  }

  copy(): Pixels {
    const data = new Uint8Array(this.colors.slice().buffer);
    return { width: this.width, height: this.height, data };
  }
}
