/** Checks the indices that are in a file's binary data: those of vertices, and those of joints. */
import { show } from "@basalt/core/support";
import { type BufferGeometry, type Mesh, type Object3D, SkinnedMesh } from "../three.ts";
import { invalid } from "./gltf_json.ts";

export function checkVertices(scene: Object3D): void {
  // Many nodes can share a geometry.
  const jointsNeeded = new Map<BufferGeometry, number>();
  scene.traverse((object) => {
    const { geometry } = object as Partial<Mesh>;
    if (!geometry) return;
    const label = `the mesh ${show(object.name)}`;
    if (!jointsNeeded.has(geometry)) {
      checkIndices(geometry, label);
      jointsNeeded.set(geometry, countJoints(geometry));
    }
    if (!(object instanceof SkinnedMesh)) return;
    const { length } = object.skeleton.bones;
    if (jointsNeeded.get(geometry)! <= length) return;
    throw invalid(`${label} uses a joint that is not among the ${length} of its skin`);
  });
}

function checkIndices({ index, attributes: { position } }: BufferGeometry, label: string): void {
  if (!index) return;
  for (let at = 0; at < index.count; at++) {
    if (index.getX(at) < position.count) continue;
    throw invalid(`${label} uses vertex ${index.getX(at)}, but has only ${position.count}`);
  }
}

/** One more than the highest joint that has any weight, or infinity if one is not an index at all. */
function countJoints({ attributes: { position, skinIndex, skinWeight } }: BufferGeometry): number {
  if (!skinIndex || !skinWeight) return 0;
  let count = 0;
  for (let vertex = 0; vertex < position.count; vertex++) {
    for (let slot = 0; slot < 4; slot++) {
      if (skinWeight.getComponent(vertex, slot) === 0) continue;
      const joint = skinIndex.getComponent(vertex, slot);
      if (!Number.isInteger(joint) || joint < 0) return Infinity;
      count = Math.max(count, joint + 1);
    }
  }
  return count;
}
