/** Checks that a file's nodes form a tree, and keeps only its default scene. */
import { show } from "@basalt/core/support";
import type { GltfJson, NodeJson } from "./gltf_json.ts";

/** three.js walks a scene by recursion. */
const MAX_DEPTH = 1000;
const POSE_LENGTHS = { matrix: 16, translation: 3, rotation: 4, scale: 3 } as const;

export function nodeLabel(name: string | undefined, index: number): string {
  return name ? `node ${show(name)}` : `unnamed node ${index}`;
}

export function prepareHierarchy(json: GltfJson): void {
  const { nodes, scene: chosen } = json;
  const scene = Number.isInteger(chosen ?? 0) ? json.scenes[chosen ?? 0] : undefined;
  if (!scene) throw new Error("it has no scene. Export it again, with its objects in a scene");
  json.scenes = [scene];
  json.scene = 0;

  const roots = scene.nodes ?? [];
  checkChildren(nodes, roots, "the scene");
  nodes.forEach((node, index) => {
    checkChildren(nodes, node.children ??= [], nodeLabel(node.name, index));
    checkPose(node, nodeLabel(node.name, index));
  });

  const inScene = new Set(roots);
  for (const index of inScene) for (const child of nodes[index].children ?? []) inScene.add(child);
  nodes.forEach((node, index) => {
    if (inScene.has(index)) return;
    // It may be a joint, but it shows nothing, and has no claim on the scene's nodes.
    node.children = node.children?.filter((child) => !inScene.has(child));
    node.mesh =
      node.skin =
      node.camera =
      node.extensions =
        undefined;
  });

  const children = checkTree(nodes);
  // Some exporters list nodes as roots that are already further down in the scene.
  scene.nodes = [...new Set(roots)].filter((index) => !children.has(index));
}

function checkChildren(nodes: readonly NodeJson[], children: unknown, holder: string): void {
  if (!Array.isArray(children)) throw new Error(`${holder} holds ${show(children)}, not a list`);
  for (const index of children) {
    if (Number.isInteger(index) && nodes[index]) continue;
    throw new Error(`${holder} holds node ${show(index)}, which is missing`);
  }
}

function checkPose(node: NodeJson, label: string): void {
  for (const [key, length] of Object.entries(POSE_LENGTHS)) {
    const numbers = node[key as keyof typeof POSE_LENGTHS];
    if (numbers === undefined) continue;
    if (Array.isArray(numbers) && numbers.length === length && numbers.every(Number.isFinite)) {
      continue;
    }
    throw new Error(`the ${key} of ${label} is not ${length} finite numbers`);
  }
  if (node.rotation?.every((each) => each === 0)) {
    throw new Error(`the rotation of ${label} is zero. For no rotation it is [0, 0, 0, 1]`);
  }
}

/** Gives the nodes that have a parent. */
function checkTree(nodes: readonly NodeJson[]): Set<number> {
  const labelOf = (index: number): string => nodeLabel(nodes[index].name, index);
  const children = new Set<number>();
  for (const child of nodes.flatMap((node) => node.children ?? [])) {
    if (children.has(child)) throw new Error(`${labelOf(child)} is in the hierarchy twice`);
    children.add(child);
  }

  const depths = new Map<number, number>();
  for (const index of nodes.keys()) if (!children.has(index)) depths.set(index, 1);
  for (const [index, depth] of depths) {
    if (depth > MAX_DEPTH) throw new Error(`${labelOf(index)} is over ${MAX_DEPTH} levels deep`);
    for (const child of nodes[index].children ?? []) depths.set(child, depth + 1);
  }
  // No node has two parents, so one that cannot be reached from above is in a cycle, or under one.
  const unreachable = nodes.findIndex((_, index) => !depths.has(index));
  if (unreachable >= 0) throw new Error(`the parents of ${labelOf(unreachable)} form a cycle`);
  return children;
}
