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
    let red = NaN;
    let green = NaN;
    let blue = NaN;
    let packed = 0;
    for (let row = top; row < bottom; row++) {
      for (let pixel = row * width + left, end = row * width + right; pixel < end; pixel++) {
        const at = 3 * pixel;
        // Flat colours are common, and a curve costs more than the comparison.
        if (light[at] !== red || light[at + 1] !== green || light[at + 2] !== blue) {
          color[0] = red = light[at];
          color[1] = green = light[at + 1];
          color[2] = blue = light[at + 2];
          toneMap(color);
          packed = pack(color[0], color[1], color[2]);
        }
        colors[pixel] = this.#mapped[pixel] = packed;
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
