import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from "../three.ts";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Notices when an attribute that decides where a geometry's vertices lie is edited or replaced. */
export class GeometryChanges {
  readonly #attributes: (Attribute | undefined)[] = [];
  readonly #versions: number[] = [];
  #targetCount = 0;

  /** Whether anything has changed since the last call. True at the first. */
  check({ attributes, morphAttributes }: BufferGeometry): boolean {
    let hasChanged = this.#checkOne(0, attributes.position);
    if (this.#checkOne(1, attributes.skinIndex)) hasChanged = true;
    if (this.#checkOne(2, attributes.skinWeight)) hasChanged = true;
    const targetCount = morphAttributes.position?.length ?? 0;
    for (let index = 0; index < targetCount; index++) {
      if (this.#checkOne(3 + index, morphAttributes.position![index])) hasChanged = true;
    }
    if (targetCount !== this.#targetCount) hasChanged = true;
    this.#targetCount = targetCount;
    return hasChanged;
  }

  #checkOne(slot: number, attribute: Attribute | undefined): boolean {
    const version = attribute ? ("data" in attribute ? attribute.data : attribute).version : 0;
    if (this.#attributes[slot] === attribute && this.#versions[slot] === version) return false;
    this.#attributes[slot] = attribute;
    this.#versions[slot] = version;
    return true;
  }
}
