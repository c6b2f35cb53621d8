// @ts-types="@types/three/examples/jsm/utils/SkeletonUtils.d.ts"
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { DirectionalLight, type Object3D, SpotLight } from "../three.ts";

/** A copy with its own skeleton, whose lights aim at its own nodes: three gives each a stray target. */
export function copyModel(model: Object3D): Object3D {
  const copy = clone(model), originals = nodesOf(model), copies = nodesOf(copy);
  originals.forEach((node, index) => {
    if (!(node instanceof DirectionalLight || node instanceof SpotLight)) return;
    const light = copies[index] as typeof node;
    light.target = copies[originals.indexOf(node.target)] ?? light.target;
  });
  return copy;
}

function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}
