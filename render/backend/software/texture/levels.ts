import * as THREE from "@basalt/render/three";
import { DECODED } from "../srgb.ts";

/** One size of a texture. */
export interface Level {
  readonly width: number;
  readonly height: number;
  /** Linear red, green, blue and alpha, in rows from v = 0. */
  readonly texels: Float32Array;
}

interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

const decoded = new WeakMap<THREE.Texture, { version: number; levels: Level[] }>();

/** Whether a texture's pixels are in memory as RGBA bytes. */
export function isReadable(texture: THREE.Texture): boolean {
  const { data, width = 0, height = 0 } = (texture.image ?? {}) as Partial<Image>;
  return texture.format === THREE.RGBAFormat && texture.type === THREE.UnsignedByteType &&
    width > 0 && height > 0 && data?.BYTES_PER_ELEMENT === 1 && data.length >= width * height * 4;
}

/** A readable texture at full size, and then its mipmaps if it has any. */
export function levelsOf(texture: THREE.Texture): readonly Level[] {
  const { version, generateMipmaps, mipmaps } = texture;
  const known = decoded.get(texture);
  if (known?.version === version) return known.levels;
  const images = (mipmaps.length > 0 ? mipmaps : [texture.image]) as Image[];
  const levels = images.map((image) => decode(image, texture));
  if (generateMipmaps && mipmaps.length === 0) {
    for (let [last] = levels; last.width * last.height > 1;) levels.push(last = halve(last));
  }
  decoded.set(texture, { version, levels });
  return levels;
}

function decode({ width, height, data }: Image, { flipY, colorSpace }: THREE.Texture): Level {
  const texels = new Float32Array(width * height * 4);
  const rowSize = width * 4;
  const isSrgb = colorSpace === THREE.SRGBColorSpace;
  for (let row = 0; row < height; row++) {
    const source = (flipY ? height - 1 - row : row) * rowSize;
    for (let at = 0; at < rowSize; at++) {
      const byte = data[source + at];
      texels[row * rowSize + at] = isSrgb && at % 4 !== 3 ? DECODED[byte] : byte / 255;
    }
  }
  return { width, height, texels };
}

function halve(level: Level): Level {
  const width = Math.max(1, level.width >> 1), height = Math.max(1, level.height >> 1);
  const texels = new Float32Array(width * height * 4);
  const source = level.texels;
  const right = level.width > 1 ? 4 : 0;
  const up = level.height > 1 ? level.width * 4 : 0;
  for (let row = 0, target = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const first = (row * level.width + column) * 8;
      for (let at = first; at < first + 4; at++) {
        texels[target++] = (source[at] + source[at + right] + source[at + up] +
          source[at + up + right]) / 4;
      }
    }
  }
  return { width, height, texels };
}
