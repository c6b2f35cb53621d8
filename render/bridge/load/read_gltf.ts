import { show } from "@basalt/core/support";
// @ts-types="@types/three/examples/jsm/loaders/GLTFLoader.d.ts"
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Object3D } from "../three.ts";
import { type GltfJson, prepareJson } from "./gltf_json.ts";
import { GltfResources } from "./gltf_resources.ts";
import {
  labelOf,
  messageOf,
  readSource,
  resolve,
  type Source,
  type SourceOptions,
} from "./source.ts";

const GLB_MAGIC = "glTF", GLB_HEADER_BYTES = 12;

export interface GltfContents {
  readonly json: GltfJson;
  /** The default scene, with the file's clips in its `animations`. */
  readonly scene: Object3D;
  /** What three.js made of each node. */
  readonly objects: readonly Object3D[];
}

export async function readGltf(source: Source, options: SourceOptions): Promise<GltfContents> {
  const data = containerOf(await readSource(source, options));
  const base = labelOf(source) ? resolve(source as string | URL, options.base) : options.base;
  const loader = new GLTFLoader().register((parser) => {
    prepareJson(parser.json);
    const body = () => parser.extensions.KHR_binary_glTF?.body ?? undefined;
    return new GltfResources(parser.json, body, { base, signal: options.signal });
  });
  try {
    const { scene, animations, parser } = await loader.parseAsync(data, "");
    scene.animations = animations;
    return { json: parser.json, scene, objects: await parser.getDependencies("node") };
  } catch (cause) {
    // Faults that are known have plain errors. These come of reading something that is malformed.
    if (![TypeError, RangeError, SyntaxError].some((type) => cause instanceof type)) throw cause;
    throw new Error(`it is not valid glTF (${messageOf(cause)}). Export it again`, { cause });
  }
}

/** A whole .glb file, or the text of a .gltf one. */
function containerOf(bytes: Uint8Array): ArrayBuffer | string {
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== GLB_MAGIC) return textOf(bytes);
  if (bytes.length < GLB_HEADER_BYTES) throw new Error("it is cut short, within its header");
  const { buffer } = new Uint8Array(bytes), header = new DataView(buffer);
  checkVersion(String(header.getUint32(4, true)));
  const length = header.getUint32(8, true);
  if (bytes.length >= length) return buffer;
  throw new Error(`it is cut short: it has ${bytes.length} of ${length} bytes`);
}

function textOf(bytes: Uint8Array): string {
  let text: string, json: GltfJson | null;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    json = JSON.parse(text);
  } catch (cause) {
    throw new Error(
      `it is neither a .glb file nor whole JSON in UTF-8 (${messageOf(cause)})`,
      { cause },
    );
  }
  if (json?.asset?.version === undefined) throw new Error("it is JSON, but has no asset.version");
  checkVersion(String(json.asset.version));
  return text;
}

function checkVersion(version: string): void {
  if (version.split(".")[0] === "2") return;
  throw new Error(`its glTF version is ${show(version)}. Export it as glTF 2.0`);
}
