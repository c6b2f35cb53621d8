/** Google's Draco decoder. three.js's `DRACOLoader` needs a page's workers, and files beside it. */
// @ts-types="npm:@types/draco3d@^1.4.10"
import type { Decoder, DecoderModule, Mesh } from "draco3dgltf";
import createModule from "draco3dgltf/draco_decoder_gltf_nodejs.js";
import { COMPONENT_BYTES, type ComponentType } from "../gltf_json.ts";
import type { MemoryBudget } from "../memory_budget.ts";
import { compileOnce } from "./load_decoder.ts";

/** An attribute to take from a Draco mesh. */
export interface DracoAttribute {
  readonly name: string;
  readonly id: number;
  readonly componentType: ComponentType;
  readonly width: number;
}

export interface DracoMesh {
  readonly vertexCount: number;
  /** 32 bits for each. */
  readonly indices: Uint8Array;
  /** Tightly packed, in the order in which they were asked for. */
  readonly attributes: readonly Uint8Array[];
}

export type DracoDecoder = (bytes: Uint8Array, wanted: readonly DracoAttribute[]) => DracoMesh;

const DATA_TYPES = {
  5120: "DT_INT8",
  5121: "DT_UINT8",
  5122: "DT_INT16",
  5123: "DT_UINT16",
  5125: "DT_UINT32",
  5126: "DT_FLOAT32",
} as const;
const PAGE_BYTES = 65536;

const compile = compileOnce(() =>
  fetch(import.meta.resolve("npm:draco3dgltf@1.5.9/draco_decoder_gltf.wasm"))
);

/** A new instance for each file, so that its memory is freed, and a crash harms no other load. */
export async function startDraco(budget: MemoryBudget): Promise<DracoDecoder> {
  const module = await compile();
  let wasRefusedMemory = false;
  const draco: DecoderModule = await createModule({
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      // Draco allocates what a stream asks for before it tells any size, so its heap is capped.
      const memory = Object.values(instance.exports)
        .find((each) => each instanceof WebAssembly.Memory)!;
      const grow = memory.grow.bind(memory);
      memory.grow = (pages) => {
        wasRefusedMemory = memory.buffer.byteLength + pages * PAGE_BYTES > budget.left;
        if (wasRefusedMemory) throw new RangeError("over the size limit");
        return grow(pages);
      };
      receive(instance);
    },
  });
  const decoder = new draco.Decoder();

  return (bytes, wanted) => {
    const mesh = tryDecode(draco, decoder, bytes);
    if (!mesh && wasRefusedMemory) throw budget.exceededBy("decompressing it");
    if (!mesh) throw new Error("the Draco data is damaged or cut short. Export it again");
    const decoded = copyMesh(draco, decoder, mesh, wanted, budget);
    draco.destroy(mesh);
    return decoded;
  };
}

function tryDecode(draco: DecoderModule, decoder: Decoder, bytes: Uint8Array): Mesh | undefined {
  try {
    const buffer = new draco.DecoderBuffer();
    const mesh = new draco.Mesh();
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    const isWhole = decoder.DecodeBufferToMesh(buffer, mesh).ok();
    draco.destroy(buffer);
    return isWhole ? mesh : undefined;
  } catch {
    // Some damage ends in a trap or a C++ exception, and neither says more than a bad status does.
    return undefined;
  }
}

function copyMesh(
  draco: DecoderModule,
  decoder: Decoder,
  mesh: Mesh,
  wanted: readonly DracoAttribute[],
  budget: MemoryBudget,
): DracoMesh {
  function copy(size: number, write: (pointer: number) => unknown): Uint8Array {
    budget.reserve(size, "decompressing it");
    const pointer = draco._malloc(size);
    if (pointer === 0) throw budget.exceededBy("decompressing it");
    if (!write(pointer)) throw new Error("the Draco data does not fit its accessors");
    const bytes = draco.HEAPU8.slice(pointer, pointer + size);
    draco._free(pointer);
    return bytes;
  }

  const vertexCount = mesh.num_points();
  const indexBytes = mesh.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT;
  const indices = copy(indexBytes, (to) => decoder.GetTrianglesUInt32Array(mesh, indexBytes, to));
  const attributes = wanted.map(({ name, id, componentType, width }) => {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (Reflect.get(attribute, "ptr") === 0 || attribute.num_components() !== width) {
      throw new Error(`the Draco data has no ${name} of ${width} components. Export it again`);
    }
    const type = draco[DATA_TYPES[componentType]];
    const size = vertexCount * width * COMPONENT_BYTES[componentType];
    return copy(
      size,
      (to) => decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, to),
    );
  });
  return { vertexCount, indices, attributes };
}
