// @ts-types="npm:@types/three@^0.187.0/examples/jsm/utils/SkeletonUtils.d.ts"
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { DirectionalLight, type Object3D, SpotLight } from "../three.ts";

/** A copy with its own skeleton, whose lights aim at its own nodes: three gives each a stray target. */
export function copyModel(model: Object3D): Object3D {
  const copy = clone(model);
  const originals = nodesOf(model);
  const copies = nodesOf(copy);
  const targets = trackTargetsOf(model);
  originals.forEach((node, index) => {
    // A clip that is made in code, or by three.js's own loaders, may name a node by its uuid.
    if (targets.has(node.uuid)) copies[index].uuid = node.uuid;
    if (!(node instanceof DirectionalLight || node instanceof SpotLight)) return;
    const light = copies[index] as typeof node;
    light.target = copies[originals.indexOf(node.target)] ?? light.target;
  });
  return copy;
}

function trackTargetsOf({ animations }: Object3D): Set<string> {
  return new Set(animations.flatMap(({ tracks }) => tracks.map(({ name }) => name.split(".")[0])));
}

function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}
