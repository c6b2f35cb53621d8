import { decode as decodePng, type DecodedPng } from "fast-png";
import { imageDimensionsFromData } from "image-dimensions";
import jpeg from "jpeg-js";
import { messageOf } from "./source.ts";

/** The most pixels on a side of a texture, which is what every WebGPU device can hold. */
export const MAX_TEXTURE_SIZE = 8192;

/** Enough for the JPEG decoder's working copies of the largest picture. */
const JPEG_MEGABYTES = 2048;
const PNG_DEPTH_AT = 24, PNG_INTERLACE_AT = 28;

/** Red, green, blue and alpha bytes, with the top row first. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export function decodeImage(bytes: Uint8Array): Image {
  const header = imageDimensionsFromData(bytes);
  if (header?.type !== "png" && header?.type !== "jpeg") {
    const found = header ? `a ${header.type.toUpperCase()} picture` : "not a picture, or cut short";
    throw new Error(`it is ${found}. Save it as a PNG or JPEG`);
  }
  const { type, width, height } = header;
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_TEXTURE_SIZE) {
    throw new Error(
      `it is ${width} by ${height} pixels, and a side must be 1 to ${MAX_TEXTURE_SIZE}. Resize it`,
    );
  }
  // The decoder would give wrong pixels for these, and no error.
  if (type === "png" && bytes[PNG_INTERLACE_AT] === 1 && bytes[PNG_DEPTH_AT] < 8) {
    throw new Error("it is an interlaced PNG of under 8 bits. Save it without interlacing");
  }
  try {
    const data = type === "png"
      ? rgbaOf(decodePng(bytes, { checkCrc: true }))
      : jpeg.decode(bytes, {
        useTArray: true,
        maxMemoryUsageInMB: JPEG_MEGABYTES,
      }).data;
    if (data.length !== width * height * 4) throw new Error("its size is not the one it states");
    return { width, height, data };
  } catch (cause) {
    throw new Error(
      `the ${type.toUpperCase()} is damaged or cut short (${messageOf(cause)}). Export it again`,
      { cause },
    );
  }
}

/** The decoder gives samples as the file has them: packed, indexed, grey or of 16 bits. */
function rgbaOf({ width, height, data, depth, channels, palette, transparency }: DecodedPng) {
  if (depth === 8 && channels === 4) return data as Uint8Array;
  const rgba = new Uint8Array(width * height * 4);
  const most = (1 << depth) - 1, rowBytes = Math.ceil(width * depth / 8);
  const toByte = (sample: number): number => Math.round(sample * 255 / most);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const from = pixel * channels, to = pixel * 4, bit = x * depth;
      const red = depth < 8
        ? data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7)) & most
        : data[from];
      if (palette && channels === 1) {
        const colour = palette[red];
        if (!colour) throw new Error(`its palette has no colour ${red}`);
        for (let channel = 0; channel < 4; channel++) rgba[to + channel] = colour[channel] ?? 255;
        continue;
      }
      const green = channels < 3 ? red : data[from + 1], blue = channels < 3 ? red : data[from + 2];
      const clear = transparency?.[0] === red &&
        (channels === 1 || (transparency[1] === green && transparency[2] === blue));
      rgba[to] = toByte(red);
      rgba[to + 1] = toByte(green);
      rgba[to + 2] = toByte(blue);
      rgba[to + 3] = channels % 2 === 0 ? toByte(data[from + channels - 1]) : clear ? 0 : 255;
    }
  }
  return rgba;
}
