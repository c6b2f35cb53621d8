/** Takes a `.glb` or `.gltf` file apart. */
import { messageOf, show } from "@basalt/core/support";
import { type GltfJson, invalid, isRecord, LISTS } from "./gltf_json.ts";

const GLB_MAGIC = "glTF";
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export interface GltfContainer {
  readonly json: GltfJson;
  /** The binary chunk of a .glb file. */
  readonly body?: Uint8Array;
}

export function openContainer(bytes: Uint8Array): GltfContainer {
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== GLB_MAGIC) {
    return { json: parseJson(bytes, "it is neither a .glb file nor whole JSON") };
  }
  const chunks = chunksOf(bytes);
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw new Error("it has no JSON chunk. Export it again");
  return { json: parseJson(text, "its JSON chunk is damaged"), body: chunks.get(BINARY_CHUNK) };
}

function chunksOf(bytes: Uint8Array): Map<number, Uint8Array> {
  if (bytes.length < HEADER_BYTES) throw new Error("it is cut short, within its header");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkVersion(view.getUint32(4, true));
  const length = view.getUint32(8, true);
  if (bytes.length < length) {
    throw new Error(`it is cut short: it has ${bytes.length} of ${length} bytes`);
  }
  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at < length && at + CHUNK_HEADER_BYTES <= bytes.length;) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    const type = view.getUint32(at + 4, true);
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, bytes.subarray(start, end));
    at = end;
  }
  return chunks;
}

function parseJson(bytes: Uint8Array, fault: string): GltfJson {
  let json;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new Error(`${fault} (${messageOf(cause)})`, { cause });
  }
  if (json?.asset?.version === undefined) throw new Error("it is JSON, but has no asset.version");
  checkVersion(json.asset.version);
  for (const name of [...LISTS, "extensionsRequired"]) {
    json[name] ??= [];
    if (!Array.isArray(json[name])) throw invalid(`${name} is ${show(json[name])}, not a list`);
  }
  for (const name of LISTS) {
    const index = json[name].findIndex((item: unknown) => !isRecord(item));
    if (index >= 0) throw invalid(`${name}[${index}] is ${show(json[name][index])}, not an object`);
  }
  return json;
}

function checkVersion(version: unknown): void {
  const text = typeof version === "number" ? String(version) : version;
  if (typeof text === "string" && text.split(".")[0] === "2") return;
  throw new Error(`its glTF version is ${show(text)}. Export it as glTF 2.0`);
}
