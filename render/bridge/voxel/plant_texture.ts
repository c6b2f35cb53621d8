import { DataTexture, LinearMipmapLinearFilter, SRGBColorSpace } from "../three.ts";

/** A bud on a stalk between blades, from the top down. A dot is a hole, and a digit a brightness. */
const PLANT = [
  "................",
  ".......99.......",
  "......9999......",
  ".....999999.....",
  "..8...9999...8..",
  "..8....88....8..",
  "..88...66...88..",
  "...8...66...8...",
  "7..77..66..77..7",
  "77..77.66.77..77",
  ".77.77.55.77.77.",
  ".66..665566..66.",
  "..66.665566.66..",
  "..555554455555..",
  "...4444444444...",
  "....33333333....",
];

/** The grey cut-out of a cross that has no texture. The block's colour multiplies it. */
export function plantTexture(): DataTexture {
  const size = PLANT.length;
  const texels = new Uint8Array(4 * size * size);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const mark = PLANT[size - 1 - y][x];
      const at = 4 * (y * size + x);
      texels.fill(mark === "." ? 255 : 120 + 15 * Number(mark), at, at + 3);
      texels[at + 3] = mark === "." ? 0 : 255;
    }
  }
  return Object.assign(new DataTexture(texels, size, size), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    needsUpdate: true,
  });
}
