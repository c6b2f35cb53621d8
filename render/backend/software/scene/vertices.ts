import { Matrix4, type Mesh, type SkinnedMesh, Vector3 } from "@basalt/render/three";
import { floatsOf } from "./attributes.ts";

const blend = new Matrix4();
const vector = new Vector3();

/** An object's vertices in its own space, as its morph targets and bones pose them now. */
export class Vertices {
  readonly positions: Float32Array;
  readonly normals: Float32Array | undefined;
  readonly colors: Float32Array | undefined;
  /** 4 with alpha, or else 3. */
  readonly colorSize: number;

  constructor(object: Mesh) {
    const { normal, color, skinIndex, skinWeight } = object.geometry.attributes;
    this.colorSize = color?.itemSize === 4 ? 4 : 3;
    this.positions = morphed(object, "position", 3);
    this.normals = normal && morphed(object, "normal", 3);
    this.colors = color && morphed(object, "color", this.colorSize);
    if ((object as SkinnedMesh).skeleton && skinIndex && skinWeight) {
      this.positions = this.positions.slice();
      this.normals = this.normals?.slice();
      skin(object as SkinnedMesh, this.positions, this.normals);
    }
  }
}

function morphed(object: Mesh, name: "position" | "normal" | "color", size: number): Float32Array {
  const { geometry, morphTargetInfluences: influences } = object;
  const base = floatsOf(geometry.attributes[name], size);
  const targets = geometry.morphAttributes[name];
  if (!targets || !influences?.some((influence) => influence !== 0)) return base;
  const result = base.slice();
  const baseShare = geometry.morphTargetsRelative ? 0 : 1;
  targets.forEach((attribute, index) => {
    const influence = influences[index];
    if (!influence) return;
    const target = floatsOf(attribute, size);
    for (let at = 0; at < result.length; at++) {
      result[at] += influence * (target[at] - baseShare * base[at]);
    }
  });
  return result;
}

function skin(mesh: SkinnedMesh, positions: Float32Array, normals: Float32Array | undefined): void {
  const { skeleton, geometry: { attributes } } = mesh;
  const sum = blend.elements;
  const bones = floatsOf(attributes.skinIndex, 4);
  const weights = floatsOf(attributes.skinWeight, 4);
  const poses = skeleton.bones.map((bone, index) =>
    mesh.bindMatrixInverse.clone().multiply(bone.matrixWorld)
      .multiply(skeleton.boneInverses[index]).multiply(mesh.bindMatrix).elements
  );
  for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
    sum.fill(0);
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      const weight = weights[slot];
      const pose = poses[bones[slot]];
      if (weight === 0 || !pose) continue;
      for (let cell = 0; cell < 15; cell++) sum[cell] += weight * pose[cell];
    }
    sum[15] = 1;
    const at = vertex * 3;
    vector.fromArray(positions, at).applyMatrix4(blend).toArray(positions, at);
    if (normals) vector.fromArray(normals, at).transformDirection(blend).toArray(normals, at);
  }
}
