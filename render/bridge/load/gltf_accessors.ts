/** Checks that an accessor lies within its bytes, and has the type that its use needs. */
import type { Views } from "./gltf_buffers.ts";
import {
  type AccessorJson,
  type AccessorType,
  COMPONENT_BYTES,
  elementBytesOf,
  type GltfJson,
  invalid,
  type ViewReference,
  WIDTHS,
} from "./gltf_json.ts";
import type { MemoryBudget } from "./memory_budget.ts";

const MAX_STRIDE = 252;

export class AccessorChecker {
  readonly #checked = new Set<number>();

  constructor(readonly json: GltfJson, readonly views: Views, readonly budget: MemoryBudget) {}

  /** `place` is where the file refers to it. With no `types`, any will do. */
  check(index: number, place: string, ...types: AccessorType[]): AccessorJson {
    const accessor = this.json.accessors[index];
    if (types.length > 0 && !types.includes(accessor.type)) {
      throw invalid(`${place} must be a ${types.join(" or ")}, but is a ${accessor.type}`);
    }
    if (!this.#checked.has(index)) this.#checkBytes(accessor, `accessors[${index}]`);
    this.#checked.add(index);
    return accessor;
  }

  #checkBytes(accessor: AccessorJson, place: string): void {
    const { bufferView, count, sparse, componentType } = accessor;
    const componentBytes = COMPONENT_BYTES[componentType];
    const elementBytes = elementBytesOf(accessor);
    // It has no meaning for 32 bits, and three.js throws on it.
    if (componentBytes === 4) accessor.normalized = false;

    let stride = elementBytes;
    if (bufferView !== undefined) {
      stride = this.json.bufferViews[bufferView].byteStride || elementBytes;
      if (stride < elementBytes || stride > MAX_STRIDE || stride % componentBytes !== 0) {
        throw invalid(`the byteStride of bufferViews[${bufferView}] does not suit ${place}`);
      }
      const length = count === 0 ? 0 : (count - 1) * stride + elementBytes;
      this.#checkRange(accessor as ViewReference, length, componentBytes, place);
    }
    if (bufferView === undefined || sparse) this.budget.reserve(count * stride, place);
    if (!sparse) return;

    if (WIDTHS[accessor.type] > 4) throw invalid(`${place} is a sparse accessor of matrices`);
    const { indices, values } = sparse;
    const indexBytes = COMPONENT_BYTES[indices.componentType];
    this.#checkRange(indices, sparse.count * indexBytes, indexBytes, `${place}.sparse.indices`);
    this.#checkRange(values, sparse.count * elementBytes, componentBytes, `${place}.sparse.values`);
  }

  #checkRange(range: ViewReference, length: number, alignment: number, place: string): void {
    const { bufferView, byteOffset = 0 } = range;
    const available = this.views.get(bufferView)!.length;
    if (byteOffset + length > available) {
      throw invalid(
        `${place} ends at byte ${byteOffset + length} of bufferViews[${bufferView}], ` +
          `which has ${available}`,
      );
    }
    if (byteOffset % alignment !== 0) {
      throw invalid(`the byteOffset of ${place} is not a multiple of ${alignment}`);
    }
  }
}
