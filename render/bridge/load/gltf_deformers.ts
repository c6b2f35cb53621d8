/** Fixes the uses of skins and morph targets on which three.js would throw, or draw nothing. */
import { type Object3D, SkinnedMesh } from "../three.ts";
import type { GltfJson } from "./gltf_json.ts";
import { hasMorphTargets } from "./gltf_sizes.ts";

/** Call it before three.js reads the JSON. */
export function prepareDeformers({ nodes, meshes }: GltfJson): void {
  const skinned = new Set(nodes.flatMap(({ mesh, skin }) => skin === undefined ? [] : [mesh]));
  const unskinnedCopies = new Map<number, number>();
  for (const node of nodes) {
    const { mesh } = node;
    if (mesh === undefined) continue;
    if (!meshes[mesh].primitives.every(hasMorphTargets)) delete node.weights;
    if (node.skin !== undefined || !skinned.has(mesh)) continue;
    // three.js skins every use of a mesh if one has a skin, and leaves the others no skeleton.
    node.mesh = unskinnedCopies.get(mesh) ?? meshes.push({ ...meshes[mesh] }) - 1;
    unskinnedCopies.set(mesh, node.mesh);
  }
}

/** Puts in the scene any joints that are outside it, or a copy of it would have no such bones. */
export function adoptJoints(scene: Object3D): void {
  const skinned: SkinnedMesh[] = [];
  scene.traverse((object) => object instanceof SkinnedMesh && skinned.push(object));
  for (const { bones } of new Set(skinned.map(({ skeleton }) => skeleton))) {
    for (const bone of bones) {
      let top: Object3D = bone;
      while (top.parent) top = top.parent;
      if (top !== scene) scene.add(top);
    }
  }
  scene.updateMatrixWorld();
}
