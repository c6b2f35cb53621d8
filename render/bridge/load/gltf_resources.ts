import {
  ClampToEdgeWrapping,
  type DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  type MinificationTextureFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  RepeatWrapping,
  type Wrapping,
} from "../three.ts";
import type { Views } from "./gltf_buffers.ts";
import type { GltfJson } from "./gltf_json.ts";
import type { Image } from "./image.ts";
import type { MemoryBudget } from "./memory_budget.ts";
import { labelOf } from "./source.ts";
import { textureOf } from "./texture.ts";

// glTF names these by their OpenGL numbers.
const FILTERS = new Map<unknown, MinificationTextureFilter>([
  [9728, NearestFilter],
  [9729, LinearFilter],
  [9984, NearestMipmapNearestFilter],
  [9985, LinearMipmapNearestFilter],
  [9986, NearestMipmapLinearFilter],
]);
const WRAPS = new Map<unknown, Wrapping>([
  [33071, ClampToEdgeWrapping],
  [33648, MirroredRepeatWrapping],
]);

/**
 * A plugin of three.js's glTF loader that gives it buffer views and pictures which are already
 * read. The loader's own way needs a browser, and drops a texture that fails. Nothing here may
 * reject: after one failure the loader leaves its other promises unhandled.
 */
export class GltfResources {
  readonly name = "BASALT_resources";
  readonly #pictures = new Map<number, DataTexture>();

  constructor(
    readonly json: GltfJson,
    readonly views: Views,
    images: ReadonlyMap<number, Image>,
    budget: MemoryBudget,
  ) {
    for (const [index, { length }] of views) budget.reserve(length, `bufferViews[${index}]`);
    for (const [index, image] of images) {
      const { name, uri } = json.images[index];
      // The loader marks as sRGB those that a material uses for colour.
      const texture = textureOf(image, { colorSpace: "linear", flipY: false });
      texture.name = name ?? labelOf(uri) ?? "";
      this.#pictures.set(index, texture);
    }
  }

  loadBufferView(index: number): Promise<ArrayBuffer> {
    const bytes = this.views.get(index)!;
    // three.js reads a whole stride for the last element, and a file need not have its padding.
    const stride = this.json.bufferViews[index].byteStride ?? 0;
    const copy = new Uint8Array(bytes.length + stride);
    copy.set(bytes);
    return Promise.resolve(copy.buffer);
  }

  loadTexture(index: number): Promise<DataTexture> {
    const { name, source, sampler = -1 } = this.json.textures[index];
    // Copies share their pixels, on a GPU too.
    const texture = this.#pictures.get(source!)!.clone();
    const { magFilter, minFilter, wrapS, wrapT } = this.json.samplers[sampler] ?? {};
    texture.name = name ?? texture.name;
    texture.magFilter = FILTERS.get(magFilter) === NearestFilter ? NearestFilter : LinearFilter;
    texture.minFilter = FILTERS.get(minFilter) ?? LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.minFilter !== NearestFilter &&
      texture.minFilter !== LinearFilter;
    texture.wrapS = WRAPS.get(wrapS) ?? RepeatWrapping;
    texture.wrapT = WRAPS.get(wrapT) ?? RepeatWrapping;
    return Promise.resolve(texture);
  }
}
