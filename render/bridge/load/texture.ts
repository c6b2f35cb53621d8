import { checkOptions, refuse } from "@basalt/core/support";
import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
} from "../three.ts";
import type { Image } from "./image.ts";
import type { Source } from "./source.ts";

/** A picture, with how it is sampled. */
export interface TextureSource {
  /** A PNG, JPEG or WebP file. */
  readonly source: Source;
  /** `"srgb"`, the default, is for colours, and `"linear"` for data such as normals. */
  readonly colorSpace?: "srgb" | "linear";
  /** `"smooth"`, the default, blends pixels, and `"nearest"` keeps them square. */
  readonly filter?: "smooth" | "nearest";
  /** What lies beyond its edges. By default it repeats. */
  readonly wrap?: "repeat" | "clamp" | "mirror";
  /** By default v runs up the picture, as three.js's shapes expect. A glTF model's needs `false`. */
  readonly flipY?: boolean;
}

const WRAPS = {
  repeat: RepeatWrapping,
  clamp: ClampToEdgeWrapping,
  mirror: MirroredRepeatWrapping,
};
const CHOICES: Record<string, readonly unknown[]> = {
  colorSpace: ["srgb", "linear"],
  filter: ["smooth", "nearest"],
  wrap: Object.keys(WRAPS),
  flipY: [true, false],
};

export function checkTextureSource(action: string, options: TextureSource): void {
  checkOptions(action, options, ["source", ...Object.keys(CHOICES)]);
  for (const [name, value] of Object.entries(options)) {
    if (name === "source" || value === undefined || CHOICES[name].includes(value)) continue;
    refuse(action, name, CHOICES[name].map((each) => JSON.stringify(each)).join(" or "), value);
  }
}

export function textureOf(image: Image, options: Omit<TextureSource, "source">): DataTexture {
  const { colorSpace = "srgb", filter = "smooth", wrap = "repeat", flipY = true } = options;
  // The rows themselves are turned over, so that no device has to.
  const texture = new DataTexture(flipY ? flipped(image) : image.data, image.width, image.height);
  texture.colorSpace = colorSpace === "srgb" ? SRGBColorSpace : NoColorSpace;
  texture.wrapS = texture.wrapT = WRAPS[wrap];
  texture.magFilter = filter === "smooth" ? LinearFilter : NearestFilter;
  texture.minFilter = filter === "smooth" ? LinearMipmapLinearFilter : NearestMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

function flipped({ width, height, data }: Image): Uint8Array {
  const rows = new Uint8Array(data.length);
  const stride = width * 4;
  for (let y = 0; y < height; y++) {
    rows.set(data.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  }
  return rows;
}
