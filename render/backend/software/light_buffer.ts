import type { Color } from "@basalt/render/three";
import type { ToneMapper } from "../device/post_processing.ts";
import type { Frame } from "./frame.ts";
import { DECODED, pack } from "./srgb.ts";

/** A frame's linear light, which keeps values above 1 until a tone curve turns them into colours. */
export class LightBuffer {
  readonly #light: Float32Array;
  /** The colour that each pixel's light became. Where the frame has another, it was drawn over since. */
  readonly #mapped: Int32Array;
  readonly #color = new Float64Array(3);

  constructor(readonly frame: Frame) {
    this.#light = new Float32Array(3 * frame.colors.length);
    this.#mapped = new Int32Array(frame.colors.length);
  }

  /** Makes the frame's viewport take light. Without a background, it starts as what is there. */
  begin(background: Color | undefined): void {
    const { colors, width, left, top, right, bottom } = this.frame;
    const light = this.frame.light = this.#light;
    for (let row = top; row < bottom; row++) {
      for (let pixel = row * width + left, end = row * width + right; pixel < end; pixel++) {
        const shown = colors[pixel];
        if (!background && shown === this.#mapped[pixel]) continue;
        light[3 * pixel] = background ? background.r : DECODED[shown & 255];
        light[3 * pixel + 1] = background ? background.g : DECODED[shown >> 8 & 255];
        light[3 * pixel + 2] = background ? background.b : DECODED[shown >> 16 & 255];
      }
    }
  }

  /** Colours the frame's viewport from its light. */
  finish(toneMap: ToneMapper): void {
    const { colors, width, left, top, right, bottom } = this.frame;
    const light = this.#light;
    const color = this.#color;
    for (let row = top; row < bottom; row++) {
      for (let pixel = row * width + left, end = row * width + right; pixel < end; pixel++) {
        color[0] = light[3 * pixel];
        color[1] = light[3 * pixel + 1];
        color[2] = light[3 * pixel + 2];
        toneMap(color);
        colors[pixel] = this.#mapped[pixel] = pack(color[0], color[1], color[2]);
      }
    }
  }

  /** Drops the light of the frame's viewport, which a scene without tone mapping has cleared. */
  forget(): void {
    const { width, left, top, right, bottom } = this.frame;
    for (let row = top; row < bottom; row++) {
      this.#mapped.fill(0, row * width + left, row * width + right);
    }
  }
}
