import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from "../three.ts";

// Scratch space, which holds nothing from one call to the next.
const point = new Vector3();
const base = new Vector3();
const offsets = new Box3();
const toMesh = new Matrix4();

/**
 * Finds a box around a geometry in any pose, without visiting its vertices again: it keeps a box for
 * each bone and for each morph target. The result may be larger than the mesh, but never smaller.
 */
export class PosedBounds {
  readonly #whole = new Box3();
  /** Around the vertices that each bone moves, by the bone's index. */
  readonly #bones: { readonly index: number; readonly box: Box3 }[];
  /** Around the offsets that each morph target gives at a weight of 1. */
  readonly #targets: Box3[];

  constructor(geometry: BufferGeometry) {
    this.#whole.setFromBufferAttribute(geometry.attributes.position as BufferAttribute);
    this.#bones = [...boxesOfBones(geometry)].map(([index, box]) => ({ index, box }));
    this.#targets = boxesOfTargets(geometry);
  }

  /** Sets `out` to a box around a mesh that has no bones, in its own space. */
  morphed(mesh: Mesh, out: Box3): Box3 {
    this.#findOffsets(mesh);
    out.min.addVectors(this.#whole.min, offsets.min);
    out.max.addVectors(this.#whole.max, offsets.max);
    return out;
  }

  /**
   * The same for one with bones, whose world matrices must be up to date. A vertex is a weighted mean
   * of where its bones put it, so it lies within the box around theirs.
   */
  skinned(mesh: SkinnedMesh, out: Box3): Box3 {
    if (this.#bones.length === 0) return this.morphed(mesh, out);
    this.#findOffsets(mesh);
    const { bones, boneInverses } = mesh.skeleton;
    out.makeEmpty();
    for (const { index, box } of this.#bones) {
      if (!bones[index]) continue;
      toMesh.multiplyMatrices(mesh.bindMatrixInverse, bones[index].matrixWorld)
        .multiply(boneInverses[index]).multiply(mesh.bindMatrix);
      addMovedBox(box, out);
    }
    return out;
  }

  /** Sets `offsets` to the least and the most that the morph targets now add to a vertex. */
  #findOffsets({ morphTargetInfluences: weights }: Mesh): void {
    offsets.min.setScalar(0);
    offsets.max.setScalar(0);
    for (let index = 0; weights && index < this.#targets.length; index++) {
      const weight = weights[index];
      if (!weight) continue;
      const { min, max } = this.#targets[index];
      offsets.min.addScaledVector(weight > 0 ? min : max, weight);
      offsets.max.addScaledVector(weight > 0 ? max : min, weight);
    }
  }
}

/** Grows `out` to hold a box, widened by `offsets` and moved by `toMesh`. Faster than its 8 corners. */
function addMovedBox({ min, max }: Box3, out: Box3): void {
  const m = toMesh.elements;
  base.addVectors(min, offsets.min);
  const { x, y, z } = point.addVectors(max, offsets.max).sub(base).multiplyScalar(0.5);
  const center = base.add(point).applyMatrix4(toMesh);
  const half = point.set(
    Math.abs(m[0]) * x + Math.abs(m[4]) * y + Math.abs(m[8]) * z,
    Math.abs(m[1]) * x + Math.abs(m[5]) * y + Math.abs(m[9]) * z,
    Math.abs(m[2]) * x + Math.abs(m[6]) * y + Math.abs(m[10]) * z,
  );
  out.min.min(center.sub(half));
  out.max.max(center.addScaledVector(half, 2));
}

function boxesOfBones({ attributes }: BufferGeometry): Map<number, Box3> {
  const { position, skinIndex, skinWeight } = attributes;
  const boxes = new Map<number, Box3>();
  if (!skinIndex || !skinWeight) return boxes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex);
    for (let slot = 0; slot < skinWeight.itemSize; slot++) {
      if (skinWeight.getComponent(vertex, slot) === 0) continue;
      const bone = skinIndex.getComponent(vertex, slot);
      if (!boxes.has(bone)) boxes.set(bone, new Box3());
      boxes.get(bone)!.expandByPoint(point);
    }
  }
  return boxes;
}

function boxesOfTargets(geometry: BufferGeometry): Box3[] {
  const { attributes: { position }, morphAttributes, morphTargetsRelative } = geometry;
  return (morphAttributes.position ?? []).map((target) => {
    const box = new Box3();
    for (let vertex = 0; vertex < target.count; vertex++) {
      point.fromBufferAttribute(target, vertex);
      if (!morphTargetsRelative) point.sub(base.fromBufferAttribute(position, vertex));
      box.expandByPoint(point);
    }
    return box;
  });
}
