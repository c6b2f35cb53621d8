import type { Object3D } from "../three.ts";
import type { NodePose } from "./pose.ts";

/** Triangles, as `Collider.mesh` takes them. */
export interface Triangles {
  /** x, y and z of each vertex. */
  readonly positions: Float32Array;
  /** Three vertices for each triangle, anticlockwise from outside. */
  readonly indices: Uint32Array;
}

/** The options of a node's `triangles`. */
export interface TrianglesOptions {
  /** Whether to add those of all the nodes below it. */
  readonly descendants?: boolean;
}

/** A node of a glTF file, which is an object in Blender. */
export interface GltfNode {
  /** The file that it is in. */
  readonly gltf: Gltf;
  /** Its name as authored, or `""`. three.js changes the name of its `object`. */
  readonly name: string;
  /** Its place in the file's list of nodes, or -1 for the root. */
  readonly index: number;
  /** The node above it. Only the root has none. */
  readonly parent: GltfNode | undefined;
  /** The nodes directly below it. */
  readonly children: readonly GltfNode[];
  /** Where the file puts it, in its parent's space. */
  readonly pose: NodePose;
  /** Its custom properties, unchecked. */
  readonly extras: Readonly<Record<string, unknown>>;
  /** What three.js made of it, within the file's `scene`. */
  readonly object: Object3D;
  /**
   * Its triangles in its own space, before its own scale, with the same bits in every runtime. They
   * have its default morph weights, and the pose that the file gives its joints.
   */
  triangles(options?: TrianglesOptions): Triangles;
  /**
   * A new copy of its own meshes and lights, at the origin and without the nodes below it, or
   * `undefined` if it has none. Geometry and materials are shared.
   */
  copyVisible(): Object3D | undefined;
}

/** The default scene of a loaded glTF file. Any number of games may share it. */
export interface Gltf {
  /** What messages and saves call it: its file name, unless the load gave another. */
  readonly name: string;
  /** The three.js scene graph, with the file's clips in its `animations`. */
  readonly scene: Object3D;
  /** The scene itself as a node, with the file's name and the scene's custom properties. */
  readonly root: GltfNode;
  /** The nodes below the root, depth first. */
  readonly nodes: readonly GltfNode[];
  /** The node of a name as authored. It throws unless there is exactly one. */
  node(name: string): GltfNode;
  /** The node that an object of `scene` is, or is a part of. */
  nodeOf(object: Object3D): GltfNode | undefined;
}
