import type { BufferAttribute, InterleavedBufferAttribute } from "@basalt/render/three";

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

interface Unpacked {
  readonly source: ArrayLike<number>;
  readonly version: number;
  readonly floats: Float32Array;
}

const unpacked = new WeakMap<Attribute, Unpacked>();

/** An attribute as plain floats, `size` for each vertex. Components that it lacks are 0. */
export function floatsOf(attribute: Attribute, size: number): Float32Array {
  const { array, count, itemSize } = attribute;
  const isInterleaved = "data" in attribute;
  if (!isInterleaved && itemSize === size && array instanceof Float32Array) return array;
  const { version } = isInterleaved ? attribute.data : attribute;
  const known = unpacked.get(attribute);
  const fits = known?.floats.length === count * size;
  if (fits && known.version === version && known.source === array) return known.floats;

  const floats = new Float32Array(count * size);
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += size) {
    // Not getComponent, which does not decode half floats.
    floats[at] = attribute.getX(vertex);
    if (size > 1 && itemSize > 1) floats[at + 1] = attribute.getY(vertex);
    if (size > 2 && itemSize > 2) floats[at + 2] = attribute.getZ(vertex);
    if (size > 3 && itemSize > 3) floats[at + 3] = attribute.getW(vertex);
  }
  unpacked.set(attribute, { source: array, version, floats });
  return floats;
}
