import { attempt, checkName, checkOptions, show } from "@basalt/core/support";
import { assetKey } from "@basalt/scene";
import { type GltfContents, readGltf } from "../load/read_gltf.ts";
import {
  attemptLoad,
  checkMaxBytes,
  fileNameOf,
  labelOf,
  readOptionsOf,
  type Source,
  type SourceOptions,
} from "../load/source.ts";
import type { Object3D } from "../three.ts";
import type { Gltf, GltfNode } from "./gltf.ts";
import { LoadedNode } from "./loaded_node.ts";

/** The options of {@linkcode loadGltf}. */
export interface LoadGltfOptions extends SourceOptions {
  /** What messages and saves call it. By default its file name, or `"glTF data"` for bytes. */
  readonly name?: string;
}

export class LoadedGltf implements Gltf {
  readonly scene: Object3D;
  readonly root: LoadedNode;
  readonly nodes: readonly LoadedNode[];
  /** A hash of the nodes, which tells apart two files of one name. */
  readonly fingerprint: number;
  readonly #byName: Map<string, LoadedNode[]>;
  readonly #byObject: Map<Object3D, LoadedNode>;

  constructor(readonly name: string, { json, scene, objects }: GltfContents) {
    const { nodes: roots = [], extras } = json.scenes[0];
    const nodeObjects = new Set(objects);
    const nodes: LoadedNode[] = [];
    const addBelow = (parent: LoadedNode, indices: readonly number[] = []): void => {
      for (const index of indices) {
        const nodeJson = json.nodes[index];
        const node = new LoadedNode(this, index, parent, objects[index], nodeJson, nodeObjects);
        nodes.push(node);
        parent.children.push(node);
        addBelow(node, nodeJson.children);
      }
    };
    this.scene = scene;
    this.root = new LoadedNode(this, -1, undefined, scene, { name, extras }, nodeObjects);
    addBelow(this.root, roots);
    this.nodes = nodes;

    const all = [this.root, ...nodes];
    this.#byObject = new Map(all.map((node) => [node.object, node]));
    this.#byName = new Map(nodes.map((node) => [node.name, []]));
    for (const node of nodes) this.#byName.get(node.name)!.push(node);
    this.fingerprint = assetKey(JSON.stringify(
      all.map((node) => [node.index, node.parent?.index, node.name, node.pose, node.extras]),
    ));
  }

  node(name: string): GltfNode {
    return attempt(`get a node of ${show(this.name)}`, () => this.find(name));
  }

  /** As `node`, with an error that gives only the cause. */
  find(name: string): GltfNode {
    const found = this.#byName.get(name) ?? [];
    if (found.length === 1) return found[0];
    throw new Error(
      found.length === 0
        ? `no node is named ${JSON.stringify(name)}`
        : `${found.length} nodes are named ${JSON.stringify(name)}. Give each a name of its own`,
    );
  }

  nodeOf(object: Object3D): GltfNode | undefined {
    for (let above: Object3D | null = object; above; above = above.parent) {
      const node = this.#byObject.get(above);
      if (node) return node;
    }
  }
}

export function checkGltf(action: string, gltf: Gltf): asserts gltf is LoadedGltf {
  if (gltf instanceof LoadedGltf) return;
  throw new TypeError(`Cannot ${action}: expected the result of loadGltf, but got ${show(gltf)}`);
}

/**
 * Loads a `.glb` or `.gltf` file with its textures, in the same way with or without a screen.
 *
 * ```ts
 * import { loadGltf } from "@basalt/render/gltf";
 * import { assertEquals } from "@std/assert";
 *
 * const file = new TextEncoder().encode(JSON.stringify({
 *   asset: { version: "2.0" },
 *   scenes: [{ nodes: [0] }],
 *   nodes: [{ name: "Gate.001", translation: [4, 0, 0] }],
 * }));
 * const level = await loadGltf(file, { name: "yard" });
 * assertEquals(level.node("Gate.001").pose.x, 4);
 * ```
 */
export async function loadGltf(source: Source, options: LoadGltfOptions = {}): Promise<Gltf> {
  checkOptions("load a glTF file", options, ["base", "signal", "maxBytes", "name"]);
  checkMaxBytes("load a glTF file", options);
  // Without its folder, which differs between a server and its clients.
  const label = labelOf(source);
  const fileName = fileNameOf(source, options.base);
  const { name = fileName ? unescaped(fileName) : "glTF data" } = options;
  checkName("load a glTF file", name);
  return await attemptLoad(
    `load ${JSON.stringify(label ?? name)}`,
    options.signal,
    async () => new LoadedGltf(name, await readGltf(source, label ?? name, readOptionsOf(options))),
  );
}

/** So that a path and its URL give one name. `decodeURIComponent` would throw on a lone `%`. */
function unescaped(fileName: string): string {
  return new URLSearchParams(`name=${fileName.replace(/[+&]/g, encodeURIComponent)}`).get("name")!;
}
