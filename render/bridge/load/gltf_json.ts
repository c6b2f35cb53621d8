/**
 * What is checked in a glTF file's JSON before three.js reads it, since three.js would pass over
 * the fault, hang, or fail without saying where.
 *
 * @module
 */
import { show } from "@basalt/core/support";

export interface NodeJson {
  readonly name?: string;
  readonly children?: readonly number[];
  readonly mesh?: number;
  readonly matrix?: readonly number[];
  readonly translation?: readonly number[];
  readonly rotation?: readonly number[];
  readonly scale?: readonly number[];
  readonly extras?: unknown;
}

interface Extensible {
  readonly extensions?: Record<string, unknown>;
}

export interface GltfJson {
  readonly asset?: { readonly version?: unknown };
  readonly extensionsRequired?: readonly string[];
  extensionsUsed?: readonly string[];
  scene?: number;
  scenes?: readonly { readonly nodes?: readonly number[]; readonly extras?: unknown }[];
  readonly nodes?: readonly NodeJson[];
  readonly meshes?: readonly { readonly primitives?: readonly Extensible[] }[];
  readonly buffers?: readonly { readonly uri?: string; readonly byteLength: number }[];
  readonly bufferViews?: readonly { buffer: number; byteOffset?: number; byteLength: number }[];
  readonly images?: readonly { name?: string; uri?: string; bufferView?: number }[];
  readonly textures?:
    readonly (Extensible & { name?: string; source?: number; sampler?: number })[];
  readonly samplers?: readonly Record<string, number | undefined>[];
}

/** Those that three.js reads with no decoder. */
const SUPPORTED = new Set([
  "EXT_materials_bump",
  "EXT_mesh_gpu_instancing",
  "KHR_lights_punctual",
  "KHR_materials_anisotropy",
  "KHR_materials_clearcoat",
  "KHR_materials_diffuse_roughness",
  "KHR_materials_dispersion",
  "KHR_materials_emissive_strength",
  "KHR_materials_ior",
  "KHR_materials_iridescence",
  "KHR_materials_sheen",
  "KHR_materials_specular",
  "KHR_materials_transmission",
  "KHR_materials_unlit",
  "KHR_materials_volume",
  "KHR_mesh_quantization",
  "KHR_texture_transform",
]);
const POSE_LENGTHS = { matrix: 16, translation: 3, rotation: 4, scale: 3 } as const;

/** Checks the JSON, and leaves in it only the default scene and the extensions that can be read. */
export function prepareJson(json: GltfJson): void {
  const unsupported = (json.extensionsRequired ?? []).filter((name) => !SUPPORTED.has(name));
  if (unsupported.length > 0) {
    throw new Error(
      `it requires ${unsupported.join(" and ")}, which Basalt cannot read. ` +
        "Export it without compression, and with PNG or JPEG textures",
    );
  }
  // An extension that is not required has a plain fallback in the file, which three.js passes over.
  json.extensionsUsed = json.extensionsUsed?.filter((name) => SUPPORTED.has(name));
  for (const { primitives = [] } of json.meshes ?? []) {
    for (const { extensions } of primitives) delete extensions?.KHR_draco_mesh_compression;
  }
  for (const { extensions } of json.textures ?? []) {
    delete extensions?.EXT_texture_webp;
    delete extensions?.EXT_texture_avif;
  }

  const scene = json.scenes?.[json.scene ?? 0];
  if (!scene) throw new Error("it has no scene. Export it again, with its objects in a scene");
  json.scenes = [scene];
  json.scene = 0;
  checkNodes(json, scene.nodes ?? []);
}

export function nodeLabel(name: string | undefined, index: number): string {
  return name ? `node ${JSON.stringify(name)}` : `unnamed node ${index}`;
}

function checkNodes({ nodes = [], meshes = [] }: GltfJson, roots: readonly number[]): void {
  const placed = new Set<number>();
  function place(index: number, holder: string): void {
    if (!nodes[index]) throw new Error(`${holder} holds node ${show(index)}, which is missing`);
    if (placed.has(index)) {
      throw new Error(`${nodeLabel(nodes[index].name, index)} is in the hierarchy twice`);
    }
    placed.add(index);
  }
  for (const index of roots) place(index, "the scene");
  nodes.forEach((node, index) => {
    const label = nodeLabel(node.name, index);
    for (const child of node.children ?? []) place(child, label);
    if (node.mesh !== undefined && !meshes[node.mesh]) {
      throw new Error(`${label} has mesh ${show(node.mesh)}, which is missing`);
    }
    for (const [key, length] of Object.entries(POSE_LENGTHS)) {
      const numbers = node[key as keyof typeof POSE_LENGTHS];
      if (numbers === undefined) continue;
      if (Array.isArray(numbers) && numbers.length === length && numbers.every(Number.isFinite)) {
        continue;
      }
      throw new Error(`the ${key} of ${label} is not ${length} finite numbers`);
    }
    if (node.rotation?.every((each) => each === 0)) {
      throw new Error(`the rotation of ${label} is zero. For no rotation it is [0, 0, 0, 1]`);
    }
  });

  // No node has two parents, so one that cannot be reached from above is in a cycle, or under one.
  const reached = new Set([...roots, ...[...nodes.keys()].filter((index) => !placed.has(index))]);
  for (const index of reached) for (const child of nodes[index].children ?? []) reached.add(child);
  const lost = nodes.findIndex((_, index) => !reached.has(index));
  if (lost >= 0) {
    throw new Error(`the parents of ${nodeLabel(nodes[lost].name, lost)} form a cycle`);
  }
}
