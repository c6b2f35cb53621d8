/**
 * The shape of each kind of item in a glTF file. It is looser than the specification: only what
 * three.js reads is described, so that a file which draws is not refused for a harmless fault.
 * Each message finishes the sentence "It must be".
 *
 * @module
 */
import * as v from "valibot";
import { MATERIAL_EXTENSIONS } from "./gltf_extensions.ts";
import { COMPONENT_BYTES, INDEX_TYPES, isRecord, type ListName, WIDTHS } from "./gltf_json.ts";

export type Schema = v.GenericSchema;

/** What an index can refer to. */
export type ItemKind = Exclude<ListName, "samplers"> | "lights";

function satisfying(rule: string, isMet: (value: unknown) => boolean): Schema {
  return v.custom(isMet, rule);
}

function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  const optionals = Object.entries(optional).map(([key, schema]) => [key, v.optional(schema)]);
  return v.object({ ...required, ...Object.fromEntries(optionals) }, "an object");
}

function list(item: Schema): Schema {
  return v.array(item, "a list");
}

function oneOf(choices: readonly unknown[]): Schema {
  return satisfying(`one of ${choices.join(", ")}`, (value) => choices.includes(value));
}

function numbers(least: number): Schema {
  return satisfying(
    `a list of ${least || "finite"} numbers`,
    (value) => Array.isArray(value) && value.length >= least && value.every(Number.isFinite),
  );
}

/** `reference` gives the schema of an index into one of the file's lists. */
export function schemasOf(reference: (kind: ItemKind) => Schema): Record<ItemKind, Schema> {
  const text = v.string("a string");
  const number = satisfying("a finite number", Number.isFinite);
  const size = satisfying(
    "a whole number of 0 or more",
    (value) => Number.isSafeInteger(value) && value as number >= 0,
  );
  const named = { name: v.nullable(text) };
  const accessor = reference("accessors");
  const attributes = v.record(text, accessor, "an object");
  const bufferView = reference("bufferViews");
  const range = { buffer: reference("buffers"), byteLength: size };

  const transform = object({}, { offset: numbers(2), scale: numbers(2), texCoord: size });
  const texture = object({ index: reference("textures") }, {
    texCoord: size,
    extensions: object({}, { KHR_texture_transform: transform }),
  });
  // The extensions of materials all name their fields in the same way.
  const materialExtension = v.lazy((input) => {
    const fields: Record<string, Schema> = {};
    for (const key of isRecord(input) ? Object.keys(input) : []) {
      if (key.endsWith("Texture")) fields[key] = texture;
      else if (/Color(Factor)?$/.test(key)) fields[key] = numbers(3);
    }
    return object(fields);
  });
  const baseColor = { baseColorFactor: numbers(3), baseColorTexture: texture };
  const unlitMaterial = object({}, { pbrMetallicRoughness: object({}, baseColor) });
  const litMaterial = object({}, {
    pbrMetallicRoughness: object({}, { ...baseColor, metallicRoughnessTexture: texture }),
    normalTexture: texture,
    occlusionTexture: texture,
    emissiveTexture: texture,
    emissiveFactor: numbers(3),
    extensions: object(
      {},
      Object.fromEntries(MATERIAL_EXTENSIONS.map((name) => [name, materialExtension])),
    ),
  });

  const draco = object({ bufferView, attributes: v.record(text, size, "an object") });
  const primitive = object({ attributes }, {
    indices: accessor,
    material: reference("materials"),
    mode: oneOf([0, 1, 2, 3, 4, 5, 6]),
    targets: list(object({}, { POSITION: accessor, NORMAL: accessor, COLOR_0: accessor })),
    extensions: object({}, { KHR_draco_mesh_compression: draco }),
  });

  const meshopt = object(
    {
      ...range,
      count: size,
      byteStride: size,
      mode: oneOf(["ATTRIBUTES", "TRIANGLES", "INDICES"]),
    },
    {
      byteOffset: size,
      filter: oneOf(["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"]),
    },
  );
  const plainView = object(range, { byteOffset: size, byteStride: size });
  // Its own buffer is a placeholder, which is not read.
  const compressedView = (name: string): Schema =>
    object({ extensions: object({ [name]: meshopt }) }, { byteStride: size });
  const has = (item: unknown, extension: string): boolean =>
    isRecord(item) && isRecord(item.extensions) && Boolean(item.extensions[extension]);

  return {
    scenes: object({}, named),
    nodes: object({}, {
      ...named,
      mesh: reference("meshes"),
      skin: reference("skins"),
      camera: reference("cameras"),
      weights: numbers(0),
      extensions: object({}, {
        KHR_lights_punctual: object({}, { light: reference("lights") }),
        EXT_mesh_gpu_instancing: object({}, { attributes }),
      }),
    }),
    meshes: object({ primitives: list(primitive) }, { ...named, weights: numbers(0) }),
    skins: object({ joints: list(reference("nodes")) }, { inverseBindMatrices: accessor }),
    cameras: v.lazy((input) => {
      const projection = isRecord(input) && input.type === "orthographic"
        ? input.type
        : "perspective";
      return object(
        { type: oneOf(["perspective", "orthographic"]), [projection]: object({}) },
        named,
      );
    }),
    lights: object({ type: oneOf(["directional", "point", "spot"]) }, {
      ...named,
      color: numbers(3),
      intensity: number,
      range: number,
      spot: object({}, { innerConeAngle: number, outerConeAngle: number }),
    }),
    animations: object({
      samplers: list(object({ input: accessor, output: accessor }, { interpolation: text })),
      channels: list(
        object({ sampler: size, target: object({ path: text }, { node: reference("nodes") }) }),
      ),
    }, named),
    materials: v.lazy((input) => has(input, "KHR_materials_unlit") ? unlitMaterial : litMaterial),
    textures: object({ source: reference("images") }, { ...named, sampler: v.nullable(number) }),
    images: object({}, { ...named, uri: text, bufferView }),
    accessors: object({
      type: oneOf(Object.keys(WIDTHS)),
      componentType: oneOf(Object.keys(COMPONENT_BYTES).map(Number)),
      count: size,
    }, {
      bufferView,
      byteOffset: size,
      // Exporters write null in these for a bound that is not finite.
      min: list(v.nullable(number)),
      max: list(v.nullable(number)),
      sparse: object({
        count: size,
        indices: object({ bufferView, componentType: oneOf(INDEX_TYPES) }, { byteOffset: size }),
        values: object({ bufferView }, { byteOffset: size }),
      }),
    }),
    bufferViews: v.lazy((input) => {
      const name = ["KHR_meshopt_compression", "EXT_meshopt_compression"]
        .find((each) => has(input, each));
      return name ? compressedView(name) : plainView;
    }),
    buffers: object({}, { uri: text, byteLength: size }),
  };
}
