import { Color } from "../three.ts";

/** The linear value of each sRGB byte. */
const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => new Color(byte).b);

/** Writes a 0xRRGGBB colour as three linear values, dimmed by `light`. */
export function writeLinear(color: number, out: Float32Array, at: number, light = 1): void {
  out[at] = light * LINEAR[color >> 16 & 255];
  out[at + 1] = light * LINEAR[color >> 8 & 255];
  out[at + 2] = light * LINEAR[color & 255];
}
