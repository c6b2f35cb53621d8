import { checkOptions } from "@basalt/core/support";
import { ownObjectsOf } from "../load/gltf_clips.ts";
import { isRecord, type NodeJson } from "../load/gltf_json.ts";
import { indicesOf, type Shape, shapeOf, type Surface } from "../load/surfaces.ts";
import {
  DetachedBindMode,
  DirectionalLight,
  Group,
  Light,
  Matrix4,
  type Mesh,
  type Object3D,
  SkinnedMesh,
  SpotLight,
  Vector3,
} from "../three.ts";
import type { Gltf, GltfNode, Triangles, TrianglesOptions } from "./gltf.ts";
import { matrixOf, type NodePose, poseOf } from "./pose.ts";

export class LoadedNode implements GltfNode {
  readonly name: string;
  readonly pose: NodePose;
  readonly extras: Readonly<Record<string, unknown>>;
  readonly children: LoadedNode[] = [];
  /** Its own meshes and lights, found at once so that later changes to the scene do not count. */
  readonly #parts: readonly Object3D[];
  readonly #shapes: readonly Shape[];

  constructor(
    readonly gltf: Gltf,
    readonly index: number,
    readonly parent: LoadedNode | undefined,
    readonly object: Object3D,
    json: NodeJson,
    nodeObjects: ReadonlySet<Object3D>,
  ) {
    this.name = String(json.name ?? "");
    this.pose = poseOf(json);
    // A copy, since the object's `userData` shares what is nested in them.
    this.extras = isRecord(json.extras) ? structuredClone(json.extras) : {};
    this.#parts = ownObjectsOf(object, nodeObjects)
      .filter((each) => each instanceof Light || (each as Partial<Mesh>).geometry);
    this.#shapes = this.#parts.map(shapeOf);
  }

  triangles(options: TrianglesOptions = {}): Triangles {
    checkOptions("get a node's triangles", options, ["descendants"]);
    const surfaces: Surface[] = [];
    const placed: [LoadedNode, Matrix4][] = [[this, new Matrix4()]];
    for (const [node, matrix] of placed) {
      for (const shape of node.#shapes) {
        for (const surface of shape(matrix)) surfaces.push(surface);
      }
      if (!options.descendants) break;
      for (const child of node.children) {
        placed.push([child, matrixOf(child.pose).premultiply(matrix)]);
      }
    }
    return trianglesOf(surfaces);
  }

  copyVisible(): Object3D | undefined {
    if (this.#parts.length === 0) return undefined;
    const group = new Group();
    group.name = this.name;
    for (const part of this.#parts) group.add(this.#copy(part));
    return group;
  }

  #copy(part: Object3D): Object3D {
    const copy = part.clone(false);
    copy.pivot = null;
    copy.position.set(0, 0, 0);
    copy.quaternion.identity();
    copy.scale.set(1, 1, 1);
    if (copy instanceof DirectionalLight || copy instanceof SpotLight) copy.add(copy.target);
    if (copy instanceof SkinnedMesh) {
      // It shares the file's bones, which place it in the scene's space, so the node's pose is undone.
      copy.bindMode = DetachedBindMode;
      copy.matrixAutoUpdate = false;
      copy.matrix.copy(this.#sceneMatrix()).invert();
    }
    return copy;
  }

  #sceneMatrix(): Matrix4 {
    const matrix = matrixOf(this.pose);
    return this.parent ? matrix.premultiply(this.parent.#sceneMatrix()) : matrix;
  }
}

function trianglesOf(surfaces: readonly Surface[]): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  for (const surface of surfaces) {
    const position = surface.geometry.getAttribute("position");
    const first = positions.length / 3;
    for (const index of indicesOf(surface)) indices.push(first + index);
    for (let vertex = 0; vertex < position.count; vertex++) {
      const { x, y, z } = point.fromBufferAttribute(position, vertex).applyMatrix4(surface.matrix);
      positions.push(x, y, z);
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
