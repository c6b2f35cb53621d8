/**
 * The parts of a glTF file's JSON that the loader reads or rewrites. They can be trusted once
 * `checkReferences` has passed, and then only for the items that it lists as used.
 *
 * @module
 */

export const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;
export const UNSIGNED_INT = 5125;
export const FLOAT = 5126;
export const INDEX_TYPES: readonly number[] = [5121, 5123, UNSIGNED_INT];
export const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

export type ComponentType = keyof typeof COMPONENT_BYTES;
export type AccessorType = keyof typeof WIDTHS;

/** The index of an accessor for each name, such as `POSITION`. */
export type Attributes = Record<string, number>;

export interface NodeJson {
  name?: string;
  children?: number[];
  mesh?: number;
  skin?: number;
  camera?: number;
  weights?: number[];
  matrix?: readonly number[];
  translation?: readonly number[];
  rotation?: readonly number[];
  scale?: readonly number[];
  extras?: unknown;
  extensions?: { EXT_mesh_gpu_instancing?: { attributes?: Attributes } };
}

export interface PrimitiveJson {
  attributes: Attributes;
  indices?: number;
  mode?: number;
  targets?: Attributes[];
  extensions?: { KHR_draco_mesh_compression?: { bufferView: number; attributes: Attributes } };
}

export interface ViewReference {
  bufferView: number;
  byteOffset?: number;
}

export interface AccessorJson extends Partial<ViewReference> {
  type: AccessorType;
  componentType: ComponentType;
  count: number;
  normalized?: boolean;
  sparse?: {
    count: number;
    indices: ViewReference & { componentType: ComponentType };
    values: ViewReference;
  };
}

export interface BufferRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export interface MeshoptJson extends BufferRange {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

export interface BufferViewJson extends BufferRange {
  byteStride?: number;
  extensions?: { EXT_meshopt_compression?: MeshoptJson; KHR_meshopt_compression?: MeshoptJson };
}

export interface TextureJson {
  name?: string;
  source?: number;
  sampler?: number;
  extensions?: Record<string, { source?: number } | undefined>;
}

export interface MaterialJson {
  pbrMetallicRoughness?: object;
  extensions?: {
    KHR_materials_pbrSpecularGlossiness?: {
      diffuseFactor?: number[];
      diffuseTexture?: object;
      glossinessFactor?: number;
      specularGlossinessTexture?: object;
    };
  };
}

export interface ChannelJson {
  sampler: number;
  target: { node: number; path: "translation" | "rotation" | "scale" | "weights" };
}

export interface AnimationJson {
  channels: ChannelJson[];
  samplers: { input: number; output: number; interpolation?: string }[];
}

export interface LightJson {
  type: string;
  intensity?: number;
}

/** A list that the file lacks is empty. */
export interface GltfJson {
  asset: { version: unknown; generator?: unknown };
  extensionsRequired: string[];
  extensionsUsed: string[];
  extensions?: { KHR_lights_punctual?: { lights?: LightJson[] } };
  scene?: number;
  scenes: { nodes?: number[]; extras?: unknown }[];
  nodes: NodeJson[];
  meshes: { primitives: PrimitiveJson[] }[];
  skins: { joints: number[]; inverseBindMatrices?: number }[];
  cameras: object[];
  animations: AnimationJson[];
  materials: MaterialJson[];
  textures: TextureJson[];
  images: { name?: string; uri?: string; bufferView?: number }[];
  samplers: Record<string, number | undefined>[];
  accessors: AccessorJson[];
  bufferViews: BufferViewJson[];
  buffers: { uri?: string; byteLength?: number }[];
}

/** The lists whose items refer to each other by index. */
export const LISTS = [
  "scenes",
  "nodes",
  "meshes",
  "skins",
  "cameras",
  "animations",
  "materials",
  "textures",
  "images",
  "samplers",
  "accessors",
  "bufferViews",
  "buffers",
] as const;

export type ListName = typeof LISTS[number];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The error for a fault in the JSON, which names its place as in `meshes[0].primitives[1]`. */
export function invalid(fault: string): Error {
  return new Error(`it is not valid glTF: ${fault}. Export it again`);
}

export function elementBytesOf({ type, componentType }: AccessorJson): number {
  return WIDTHS[type] * COMPONENT_BYTES[componentType];
}

/** The Khronos extension is a superset of the earlier one. */
export function meshoptOf({ extensions }: BufferViewJson): MeshoptJson | undefined {
  return extensions?.KHR_meshopt_compression ?? extensions?.EXT_meshopt_compression;
}
