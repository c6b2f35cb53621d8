import { messageOf } from "@basalt/core/support";
import { decode as decodePng, type DecodedPng } from "fast-png";
import { imageDimensionsFromData } from "image-dimensions";
import jpeg from "jpeg-js";
import { loadDecoder } from "./decoders/load_decoder.ts";
import type { MemoryBudget } from "./memory_budget.ts";
import { limitPng } from "./png_size.ts";

/** The most pixels on a side of a texture, which is what every WebGPU device can hold. */
export const MAX_TEXTURE_SIZE = 8192;

/** Enough for the JPEG decoder's working copies of the largest picture. */
const JPEG_MEGABYTES = 2048;
const PNG_DEPTH_AT = 24;
const PNG_INTERLACE_AT = 28;
const FORMATS = { png: "PNG", jpeg: "JPEG", webp: "WebP" } as const;

type Format = keyof typeof FORMATS;

/** Red, green, blue and alpha bytes, with the top row first. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export async function decodeImage(bytes: Uint8Array, budget: MemoryBudget): Promise<Image> {
  const { type, width, height } = headerOf(bytes);
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_TEXTURE_SIZE) {
    throw new Error(
      `it is ${width} by ${height} pixels, and a side must be 1 to ${MAX_TEXTURE_SIZE}. Resize it`,
    );
  }
  const decode = await decoderOf(type, bytes, budget);
  budget.reserve(width * height * 4, `its ${width} by ${height} pixels`);
  try {
    const data = decode();
    if (data.length !== width * height * 4) throw new Error("its size is not the one it states");
    return { width, height, data };
  } catch (cause) {
    // These come from a decoder that has run off its data, and their words would not help.
    const isCrash = cause instanceof TypeError || cause instanceof RangeError;
    const detail = isCrash ? "" : ` (${messageOf(cause)})`;
    throw new Error(`the ${FORMATS[type]} is damaged or cut short${detail}. Export it again`, {
      cause,
    });
  }
}

function headerOf(bytes: Uint8Array): { type: Format; width: number; height: number } {
  const isKtx2 = String.fromCharCode(...bytes.subarray(1, 7)) === "KTX 20";
  if (isKtx2) {
    throw new Error(
      "it is a KTX2 picture, which Basalt cannot read. Convert a model's to PNG with " +
        "`gltf-transform ktxdecompress in.glb out.glb`, or optimise the original with " +
        "`--texture-compress webp`. Convert a single picture with `ktx extract`",
    );
  }
  const header = imageDimensionsFromData(bytes);
  if (header && Object.hasOwn(FORMATS, header.type)) {
    return { ...header, type: header.type as Format };
  }
  const found = header ? `a ${header.type.toUpperCase()} picture` : "not a picture, or cut short";
  const advice = header?.type === "avif"
    ? ". Convert a model's with `gltf-transform webp in.glb out.glb`"
    : "";
  throw new Error(`it is ${found}. Save it as a PNG, JPEG or WebP${advice}`);
}

/** Gives the function that decodes the bytes to RGBA. */
async function decoderOf(
  type: Format,
  bytes: Uint8Array,
  budget: MemoryBudget,
): Promise<() => Uint8Array> {
  if (type === "webp") {
    const decodeWebp = await loadDecoder("WebP", async () => {
      const { startWebp } = await import("./decoders/webp.ts");
      return startWebp();
    });
    return () => decodeWebp(bytes);
  }
  if (type === "jpeg") {
    return () => jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: JPEG_MEGABYTES }).data;
  }
  // The decoder would give wrong pixels for these, and no error.
  if (bytes[PNG_INTERLACE_AT] === 1 && bytes[PNG_DEPTH_AT] < 8) {
    throw new Error("it is an interlaced PNG of under 8 bits. Save it without interlacing");
  }
  const png = await limitPng(bytes, budget);
  return () => rgbaOf(decodePng(png, { checkCrc: true }));
}

/** The decoder gives samples as the file has them: packed, indexed, grey or of 16 bits. */
function rgbaOf({ width, height, data, depth, channels, palette, transparency }: DecodedPng) {
  if (depth === 8 && channels === 4) return data as Uint8Array;
  const rgba = new Uint8Array(width * height * 4);
  const most = (1 << depth) - 1;
  const rowBytes = Math.ceil(width * depth / 8);
  const toByte = (sample: number): number => Math.round(sample * 255 / most);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const from = pixel * channels;
      const to = pixel * 4;
      const bit = x * depth;
      const red = depth < 8
        ? data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7)) & most
        : data[from];
      if (palette && channels === 1) {
        const colour = palette[red];
        if (!colour) throw new Error(`its palette has no colour ${red}`);
        for (let channel = 0; channel < 4; channel++) rgba[to + channel] = colour[channel] ?? 255;
        continue;
      }
      const green = channels < 3 ? red : data[from + 1];
      const blue = channels < 3 ? red : data[from + 2];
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
