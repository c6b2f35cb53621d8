/**
 * A mesh's **rest pose** is its shape as it is drawn with no clip: with its default morph weights,
 * and bent by its joints. Colliders are made from it, so it uses only exact arithmetic.
 *
 * @module
 */
import {
  BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  Matrix4,
  type Mesh,
  SkinnedMesh,
  Vector3,
} from "../three.ts";

/** Copies what deforms a mesh, so that a clip which is played on it later changes nothing. */
export class RestPose {
  readonly #geometry: BufferGeometry;
  readonly #weights: readonly number[];
  /** What each joint does to a vertex, in the mesh's own space. */
  readonly #joints: readonly Matrix4[] | undefined;

  /** The world matrices of the mesh and its bones must be up to date. */
  constructor(mesh: Mesh) {
    this.#geometry = mesh.geometry;
    this.#weights = [...mesh.morphTargetInfluences ?? []];
    if (!(mesh instanceof SkinnedMesh)) return;
    const { bones, boneInverses } = mesh.skeleton;
    const fromScene = mesh.matrixWorld.clone().invert();
    this.#joints = bones.map((bone, index) =>
      fromScene.clone().multiply(bone.matrixWorld).multiply(boneInverses[index])
    );
  }

  /** The mesh's own geometry if nothing deforms it, and otherwise a new one. */
  geometry(): BufferGeometry {
    const from = this.#geometry;
    if (!this.#joints && this.#weights.every((weight) => weight === 0)) return from;
    const posed = new BufferGeometry().setIndex(from.index);
    Object.assign(posed.attributes, from.attributes);
    for (const name of ["position", "normal", "color"] as const) {
      if (!from.hasAttribute(name)) continue;
      posed.setAttribute(name, this.#morphed(from.getAttribute(name), from.morphAttributes[name]));
    }
    if (this.#joints) applySkin(posed, this.#joints);
    return posed;
  }

  /** glTF's targets are offsets. */
  #morphed(base: Attribute, targets: readonly Attribute[] = []): BufferAttribute {
    const { count } = this.#geometry.getAttribute("position");
    const values = new Float32Array(count * 3);
    const add = (attribute: Attribute, weight: number): void => {
      if (weight === 0) return;
      for (let at = 0; at < values.length; at++) {
        values[at] += weight * attribute.getComponent(Math.floor(at / 3), at % 3);
      }
    };
    add(base, 1);
    targets.forEach((target, index) => add(target, this.#weights[index]));
    return new BufferAttribute(values, 3);
  }
}

type Attribute = BufferAttribute | InterleavedBufferAttribute;

function applySkin({ attributes }: BufferGeometry, joints: readonly Matrix4[]): void {
  const { position, normal, skinIndex, skinWeight } = attributes;
  const blend = new Matrix4();
  const vector = new Vector3();
  for (let vertex = 0; vertex < position.count; vertex++) {
    blend.elements.fill(0);
    for (let slot = 0; slot < 4; slot++) {
      const weight = skinWeight.getComponent(vertex, slot);
      if (weight === 0) continue;
      const { elements } = joints[skinIndex.getComponent(vertex, slot)];
      for (let at = 0; at < 16; at++) blend.elements[at] += weight * elements[at];
    }
    vector.fromBufferAttribute(position, vertex).applyMatrix4(blend);
    position.setXYZ(vertex, vector.x, vector.y, vector.z);
    if (!normal) continue;
    vector.fromBufferAttribute(normal, vertex).transformDirection(blend);
    normal.setXYZ(vertex, vector.x, vector.y, vector.z);
  }
}
