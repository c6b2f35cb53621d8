/** Reads the bytes that a glTF file refers to: its buffers, its buffer views and its pictures. */
import { messageOf } from "@basalt/core/support";
import { loadDecoder } from "./decoders/load_decoder.ts";
import type { GltfContainer } from "./gltf_container.ts";
import { type BufferRange, invalid, type MeshoptJson, meshoptOf } from "./gltf_json.ts";
import type { UsedItems } from "./gltf_references.ts";
import { decodeImage, type Image } from "./image.ts";
import { labelOf, type ReadOptions, readSource, resolve } from "./source.ts";

/** The bytes of each buffer view that is used, by its index. */
export type Views = Map<number, Uint8Array>;

/** `options.base` is where the file is. */
export async function readViews(
  file: GltfContainer,
  used: UsedItems,
  options: ReadOptions,
): Promise<Views> {
  const buffers = await readAll(used("buffers"), (index) => readBuffer(file, index, options));
  const views: Views = new Map();
  for (const index of used("bufferViews")) {
    const view = file.json.bufferViews[index];
    const meshopt = meshoptOf(view);
    const { buffer, byteOffset = 0, byteLength }: BufferRange = meshopt ?? view;
    const bytes = buffers.get(buffer)!.subarray(byteOffset, byteOffset + byteLength);
    if (bytes.length < byteLength) throw invalid(`bufferViews[${index}] ends beyond its buffer`);
    views.set(index, meshopt ? await decompress(bytes, meshopt, index, options) : bytes);
    // Or three.js would try to decompress it again.
    delete view.extensions;
  }
  return views;
}

export function readImages(
  { json }: GltfContainer,
  used: UsedItems,
  views: Views,
  options: ReadOptions,
): Promise<Map<number, Image>> {
  return readAll(used("images"), async (index) => {
    const { name, uri, bufferView } = json.images[index];
    const label = `its picture ${JSON.stringify(labelOf(uri) ?? name ?? index)}`;
    if (uri === undefined && bufferView === undefined) throw new Error(`${label} is missing`);
    return await within(label, async () => {
      const bytes = uri === undefined ? views.get(bufferView!)! : await readUri(uri, options);
      return decodeImage(bytes, options.budget);
    });
  });
}

/** Runs a job whose errors give only a cause, and says which part of the file it was about. */
export async function within<T>(label: string, job: () => T | Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (cause) {
    throw new Error(`in ${label}, ${messageOf(cause)}`, { cause });
  }
}

async function readAll<T>(
  indices: readonly number[],
  read: (index: number) => Promise<T>,
): Promise<Map<number, T>> {
  const results = await Promise.all(indices.map(read));
  return new Map(indices.map((index, at) => [index, results[at]]));
}

async function readBuffer(
  { json, body }: GltfContainer,
  index: number,
  options: ReadOptions,
): Promise<Uint8Array> {
  const { uri, byteLength = 0 } = json.buffers[index];
  const label = `its buffer ${JSON.stringify(labelOf(uri) ?? index)}`;
  const embedded = index === 0 ? body : undefined;
  const bytes = uri === undefined ? embedded : await within(label, () => readUri(uri, options));
  if (!bytes) throw new Error(`${label} is missing. Export it again`);
  if (bytes.length >= byteLength) return bytes;
  throw new Error(`${label} is cut short: it has ${bytes.length} of ${byteLength} bytes`);
}

async function readUri(uri: string, options: ReadOptions): Promise<Uint8Array> {
  const url = resolve(uri, options.base);
  if (url.protocol !== "data:") {
    // A level must not make the game that loads it call on some other machine.
    const { protocol, host } = resolve(".", options.base);
    if (url.protocol !== protocol || url.host !== host) {
      throw new Error("the URL leads to another host. Embed it, or put it beside the glTF file");
    }
  }
  return await readSource(url, options);
}

async function decompress(
  bytes: Uint8Array,
  meshopt: MeshoptJson,
  index: number,
  { budget }: ReadOptions,
): Promise<Uint8Array> {
  const { count, byteStride, mode, filter } = meshopt;
  if (!isDecodable(meshopt)) {
    throw invalid(
      `the meshopt count, byteStride, mode and filter of bufferViews[${index}] disagree`,
    );
  }
  budget.reserve(count * byteStride, `decompressing bufferViews[${index}]`);
  const decoder = await loadDecoder("meshopt", async () => {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    if (!MeshoptDecoder.supported) throw new Error("it needs WebAssembly");
    await MeshoptDecoder.ready;
    return MeshoptDecoder;
  });
  const decoded = new Uint8Array(count * byteStride);
  try {
    decoder.decodeGltfBuffer(decoded, count, byteStride, bytes, mode, filter);
  } catch (cause) {
    const fault = `the meshopt data of bufferViews[${index}] is damaged or cut short`;
    throw new Error(`${fault}. Export it again`, { cause });
  }
  return decoded;
}

/** The decoder assumes this, and all loads share its memory. */
function isDecodable({ count, byteStride, mode, filter = "NONE" }: MeshoptJson): boolean {
  if (mode !== "ATTRIBUTES") {
    const isWhole = mode === "INDICES" || count % 3 === 0;
    return isWhole && filter === "NONE" && (byteStride === 2 || byteStride === 4);
  }
  if (filter === "QUATERNION") return byteStride === 8;
  if (filter === "OCTAHEDRAL" || filter === "COLOR") return byteStride === 4 || byteStride === 8;
  return byteStride > 0 && byteStride <= 256 && byteStride % 4 === 0;
}
