/** Turns a file's Draco primitives into plain ones, so that they get the same checks. */
import { loadDecoder } from "./decoders/load_decoder.ts";
import { type Views, within } from "./gltf_buffers.ts";
import type { DracoDecoder } from "./decoders/draco.ts";
import {
  type AccessorJson,
  type Attributes,
  type GltfJson,
  type PrimitiveJson,
  UNSIGNED_INT,
  WIDTHS,
} from "./gltf_json.ts";
import type { MemoryBudget } from "./memory_budget.ts";

type Geometry = Pick<PrimitiveJson, "attributes" | "indices">;

/** Adds accessors and buffer views to `json` for what is decoded, and their bytes to `views`. */
export async function decompressDraco(
  json: GltfJson,
  meshes: readonly number[],
  views: Views,
  budget: MemoryBudget,
): Promise<void> {
  let decoder: DracoDecoder | undefined;
  // Primitives that differ only in their material share one geometry.
  const decoded = new Map<string, Geometry>();
  for (const mesh of meshes) {
    for (const [at, primitive] of json.meshes[mesh].primitives.entries()) {
      const draco = primitive.extensions?.KHR_draco_mesh_compression;
      if (!draco) continue;
      decoder ??= await loadDecoder("Draco", async () => {
        const { startDraco } = await import("./decoders/draco.ts");
        return startDraco(budget);
      });
      const key = JSON.stringify([draco, primitive.attributes]);
      const geometry = decoded.get(key) ?? await within(
        `meshes[${mesh}].primitives[${at}]`,
        () => decodePrimitive(json, primitive, views, decoder!),
      );
      decoded.set(key, geometry);
      Object.assign(primitive, geometry);
      delete primitive.extensions!.KHR_draco_mesh_compression;
    }
  }
}

function decodePrimitive(
  json: GltfJson,
  primitive: PrimitiveJson,
  views: Views,
  decode: DracoDecoder,
): Geometry {
  function addAccessor(accessor: AccessorJson, bytes: Uint8Array): number {
    const bufferView = json.bufferViews.push({ buffer: -1, byteLength: bytes.length }) - 1;
    views.set(bufferView, bytes);
    return json.accessors.push({ ...accessor, bufferView, byteOffset: 0 }) - 1;
  }

  const draco = primitive.extensions!.KHR_draco_mesh_compression!;
  const wanted = Object.entries(primitive.attributes).flatMap(([name, index]) => {
    if (!Object.hasOwn(draco.attributes, name)) return [];
    const { componentType, type } = json.accessors[index];
    return [{ name, id: draco.attributes[name], componentType, width: WIDTHS[type] }];
  });
  const mesh = decode(views.get(draco.bufferView)!, wanted);

  const attributes: Attributes = { ...primitive.attributes };
  wanted.forEach(({ name }, at) => {
    // Some exporters give the count from before Draco merged or split vertices.
    const accessor = { ...json.accessors[attributes[name]], count: mesh.vertexCount };
    attributes[name] = addAccessor(accessor, mesh.attributes[at]);
  });
  const count = mesh.indices.length / Uint32Array.BYTES_PER_ELEMENT;
  const indices = addAccessor({ type: "SCALAR", componentType: UNSIGNED_INT, count }, mesh.indices);
  return { attributes, indices };
}
