/**
 * Decides what is read of a file's extensions, and rewrites the JSON to say only that. This comes
 * before the checks, so that what is passed over is not checked: it must survive any JSON.
 *
 * @module
 */
import { show } from "@basalt/core/support";
import { type GltfJson, isRecord, type MaterialJson, meshoptOf } from "./gltf_json.ts";

/** Those of a material that three.js reads by itself. */
export const MATERIAL_EXTENSIONS: readonly string[] = [
  "EXT_materials_bump",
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
  "KHR_materials_volume",
];
const DRACO = "KHR_draco_mesh_compression";
const MESHOPT = ["EXT_meshopt_compression", "KHR_meshopt_compression"] as const;
const SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";
const TEXTURE_FORMATS = ["EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif"];
/** three.js handles these only if the file lists them, which some files forget. */
const MUST_BE_LISTED = ["KHR_materials_unlit", "KHR_texture_transform"];
const KNOWN = new Set([
  ...MATERIAL_EXTENSIONS,
  ...MESHOPT,
  ...TEXTURE_FORMATS,
  ...MUST_BE_LISTED,
  DRACO,
  SPECULAR_GLOSSINESS,
  "EXT_mesh_gpu_instancing",
  "KHR_lights_punctual",
  // Each primitive names its default material in the usual way.
  "KHR_materials_variants",
  "KHR_mesh_quantization",
]);

export function chooseExtensions(json: GltfJson, warn: (message: string) => void): void {
  const required = new Set(json.extensionsRequired);
  for (const name of required) {
    if (KNOWN.has(name)) continue;
    warn(`it requires the extension ${show(name)}, which Basalt ignores, so it may look wrong`);
  }
  json.extensionsRequired = [];
  json.extensionsUsed = MUST_BE_LISTED;

  preferPlainGeometry(json, required);
  for (const texture of json.textures) {
    for (const format of TEXTURE_FORMATS) {
      if (!isRecord(texture.extensions)) break;
      // Pictures are told apart by their bytes, which is also where KTX2 and AVIF are refused.
      texture.source ??= texture.extensions[format]?.source;
      delete texture.extensions[format];
    }
  }
  for (const material of json.materials) {
    const hasFallback = material.pbrMetallicRoughness && !required.has(SPECULAR_GLOSSINESS);
    if (!hasFallback) convertSpecularGlossiness(material);
  }
}

/** Where a file also has the data uncompressed, reading that spares the download of a decoder. */
function preferPlainGeometry(json: GltfJson, required: ReadonlySet<string>): void {
  for (const { primitives } of json.meshes) {
    if (required.has(DRACO) || !Array.isArray(primitives)) continue;
    for (const primitive of primitives) {
      const position = primitive?.attributes?.POSITION;
      const isPlain = Number.isInteger(position) &&
        json.accessors[position]?.bufferView !== undefined;
      if (isPlain && isRecord(primitive.extensions)) delete primitive.extensions[DRACO];
    }
  }
  if (MESHOPT.some((name) => required.has(name))) return;
  for (const view of json.bufferViews) {
    const isPlain = Number.isInteger(view.buffer) && json.buffers[view.buffer]?.uri !== undefined;
    if (isPlain && meshoptOf(view)) delete view.extensions;
  }
}

/** Keeps the diffuse colour and texture, on a material that is not metal. */
function convertSpecularGlossiness(material: MaterialJson): void {
  const old = material.extensions?.[SPECULAR_GLOSSINESS];
  if (!old) return;
  const glossiness = typeof old.glossinessFactor === "number" ? old.glossinessFactor : 1;
  material.pbrMetallicRoughness = {
    baseColorFactor: old.diffuseFactor,
    baseColorTexture: old.diffuseTexture,
    metallicFactor: 0,
    // The glossiness texture is not drawn, so it counts as halfway.
    roughnessFactor: 1 - glossiness * (old.specularGlossinessTexture ? 0.5 : 1),
  };
}
