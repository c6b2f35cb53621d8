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
import type { GltfJson } from "./gltf_json.ts";
import { decodeImage } from "./image.ts";
import { labelOf, messageOf, readSource, resolve, type SourceOptions } from "./source.ts";
import { textureOf } from "./texture.ts";

// glTF names these by their OpenGL numbers.
const FILTERS: Record<number, MinificationTextureFilter> = {
  9728: NearestFilter,
  9729: LinearFilter,
  9984: NearestMipmapNearestFilter,
  9985: LinearMipmapNearestFilter,
  9986: NearestMipmapLinearFilter,
};
const WRAPS: Record<number, Wrapping> = {
  33071: ClampToEdgeWrapping,
  33648: MirroredRepeatWrapping,
};

/**
 * A plugin of three.js's glTF loader that reads a file's buffers and pictures. The loader's own way
 * needs a browser, and drops a texture that fails.
 */
export class GltfResources {
  readonly name = "BASALT_resources";
  readonly #buffers: Promise<Uint8Array>[] = [];
  readonly #images: Promise<DataTexture>[] = [];

  constructor(
    readonly json: GltfJson,
    /** The binary part of a .glb file, which the loader has only once its plugins are made. */
    readonly body: () => ArrayBuffer | undefined,
    /** Its `base` is where the file is. */
    readonly options: SourceOptions,
  ) {}

  async loadBufferView(index: number): Promise<ArrayBuffer> {
    const view = this.json.bufferViews?.[index];
    if (!view) throw new Error(`its buffer view ${index} is missing`);
    const { buffer, byteOffset = 0, byteLength } = view;
    const bytes = await (this.#buffers[buffer] ??= this.#readBuffer(buffer));
    if (byteOffset + byteLength > bytes.length) {
      throw new Error(`its buffer view ${index} ends beyond its buffer. Export it again`);
    }
    return bytes.slice(byteOffset, byteOffset + byteLength).buffer;
  }

  async loadTexture(index: number): Promise<DataTexture> {
    const { name, source, sampler = -1 } = this.json.textures?.[index] ?? {};
    if (source === undefined) throw new Error(`its texture ${index} has no PNG or JPEG picture`);
    // Copies share their pixels, on a GPU too.
    const texture = (await (this.#images[source] ??= this.#readImage(source))).clone();
    const { magFilter = 0, minFilter = 0, wrapS = 0, wrapT = 0 } = this.json.samplers?.[sampler] ??
      {};
    texture.name = name ?? texture.name;
    texture.magFilter = FILTERS[magFilter] === NearestFilter ? NearestFilter : LinearFilter;
    texture.minFilter = FILTERS[minFilter] ?? LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.minFilter !== NearestFilter &&
      texture.minFilter !== LinearFilter;
    texture.wrapS = WRAPS[wrapS] ?? RepeatWrapping;
    texture.wrapT = WRAPS[wrapT] ?? RepeatWrapping;
    return texture;
  }

  async #readBuffer(index: number): Promise<Uint8Array> {
    const { uri, byteLength = 0 } = this.json.buffers?.[index] ?? {};
    const label = `its buffer ${JSON.stringify(labelOf(uri) ?? index)}`;
    const body = index === 0 ? this.body() : undefined;
    const bytes = uri !== undefined
      ? await this.#readUri(uri).catch(failIn(label))
      : body && new Uint8Array(body);
    if (!bytes) throw new Error(`${label} is missing. Export it again`);
    if (bytes.length >= byteLength) return bytes;
    throw new Error(`${label} is cut short: it has ${bytes.length} of ${byteLength} bytes`);
  }

  async #readImage(index: number): Promise<DataTexture> {
    const { name, uri, bufferView } = this.json.images?.[index] ?? {};
    const label = `its picture ${JSON.stringify(labelOf(uri) ?? name ?? index)}`;
    if (uri === undefined && bufferView === undefined) throw new Error(`${label} is missing`);
    const bytes = uri === undefined
      ? this.loadBufferView(bufferView!).then((buffer) => new Uint8Array(buffer))
      : this.#readUri(uri);
    const image = await bytes.then(decodeImage).catch(failIn(label));
    // The loader marks as sRGB those that a material uses for colour.
    const texture = textureOf(image, { colorSpace: "linear", flipY: false });
    texture.name = name ?? labelOf(uri) ?? "";
    return texture;
  }

  async #readUri(uri: string): Promise<Uint8Array> {
    const { base } = this.options, url = resolve(uri, base);
    if (url.protocol !== "data:") {
      // A level must not make the game that loads it call on some other machine.
      const { protocol, host } = resolve(".", base);
      if (url.protocol !== protocol || url.host !== host) {
        throw new Error("the URL leads to another host. Embed it, or put it beside the glTF file");
      }
    }
    return await readSource(url, this.options);
  }
}

function failIn(label: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`in ${label}, ${messageOf(cause)}`, { cause });
  };
}
