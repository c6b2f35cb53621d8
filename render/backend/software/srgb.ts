/** Fine enough that the darkest levels, which are the closest together, are five steps apart. */
const STEPS = 16_384;

/** The linear value of each sRGB byte. */
export const DECODED = Float64Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

const ENCODED = new Uint8Array(STEPS + 1).map((_, step) => {
  const value = step / STEPS;
  return 0.5 + 255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);
});

/** The sRGB byte of a linear value. NaN is black. */
export function encode(linear: number): number {
  return linear > 0 ? (linear < 1 ? ENCODED[(linear * STEPS + 0.5) | 0] : 255) : 0;
}

/** An opaque pixel, with red in its lowest byte. */
export function pack(red: number, green: number, blue: number): number {
  return encode(red) | encode(green) << 8 | encode(blue) << 16 | 255 << 24;
}
