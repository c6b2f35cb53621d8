// @ts-types="npm:@types/three@^0.187.0/examples/jsm/utils/BufferGeometryUtils.d.ts"
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import {
  BufferAttribute,
  BufferGeometry,
  InstancedMesh,
  Matrix4,
  Mesh,
  type Object3D,
} from "../three.ts";
import type { MemoryBudget } from "./memory_budget.ts";
import { RestPose } from "./rest_pose.ts";

/** A merged vertex has a position, a normal, a uv and at most a colour, as floats. */
const VERTEX_BYTES = 44;

/** Triangles, and where they are placed. */
export interface Surface {
  readonly geometry: BufferGeometry;
  readonly matrix: Matrix4;
}

/** Gives the surfaces of an object that is placed by a matrix. */
export type Shape = (matrix: Matrix4) => Surface[];

/** The shape of one object, without its children, in the pose that it has now. */
export function shapeOf(object: Object3D): Shape {
  if (!(object instanceof Mesh) || !object.geometry.hasAttribute("position")) return () => [];
  const pose = new RestPose(object);
  return (matrix) => {
    const geometry = pose.geometry();
    if (!(object instanceof InstancedMesh)) return [{ geometry, matrix }];
    return Array.from({ length: object.count }, (_, index) => ({
      geometry,
      matrix: new Matrix4().fromArray(object.instanceMatrix.array, index * 16).premultiply(matrix),
    }));
  };
}

/** Its indices, turned round if it is mirrored, so that its triangles still face outwards. */
export function indicesOf({ geometry, matrix }: Surface): Uint32Array {
  const { index } = geometry;
  const count = (index ?? geometry.getAttribute("position")).count;
  const indices = new Uint32Array(count - count % 3);
  const mirrored = matrix.determinant() < 0;
  for (let at = 0; at < indices.length; at++) {
    const from = mirrored ? at + 2 - 2 * (at % 3) : at;
    indices[at] = index ? index.getX(from) : from;
  }
  return indices;
}

/** All the triangles of a glTF scene as one geometry, with v running up as in three.js's shapes. */
export function mergedGeometryOf(scene: Object3D, budget: MemoryBudget): BufferGeometry {
  const surfaces: Surface[] = [];
  scene.traverse((object) => {
    for (const surface of shapeOf(object)(object.matrixWorld)) {
      budget.reserve(mergedBytesOf(surface.geometry), "merging its meshes");
      surfaces.push(surface);
    }
  });
  if (surfaces.length === 0) throw new Error("it has no triangles");
  const coloured = surfaces.some(({ geometry }) => geometry.hasAttribute("color"));
  return mergeGeometries(surfaces.map((surface) => placed(surface, coloured)));
}

function mergedBytesOf({ index, attributes: { position, normal } }: BufferGeometry): number {
  const corners = (index ?? position).count;
  const vertices = normal ? position.count : Math.max(position.count, corners);
  return vertices * VERTEX_BYTES + corners * Uint32Array.BYTES_PER_ELEMENT;
}

function placed(surface: Surface, coloured: boolean): BufferGeometry {
  const from = surface.geometry;
  const { count } = from.getAttribute("position");
  let geometry = new BufferGeometry().setIndex(new BufferAttribute(indicesOf(surface), 1));
  // As floats, since quantised numbers cannot hold a transformed value.
  function copy(name: string, size: number, absent = 0): BufferAttribute {
    const source = from.getAttribute(name);
    const array = new Float32Array(count * size).fill(absent);
    for (let at = 0; source && at < array.length; at++) {
      array[at] = source.getComponent(Math.floor(at / size), at % size);
    }
    const attribute = new BufferAttribute(array, size);
    geometry.setAttribute(name, attribute);
    return attribute;
  }
  copy("position", 3);
  const uv = copy("uv", 2);
  for (let vertex = 0; vertex < count; vertex++) uv.setY(vertex, 1 - uv.getY(vertex));
  if (coloured) copy("color", 3, 1);
  if (from.hasAttribute("normal")) copy("normal", 3);
  geometry.applyMatrix4(surface.matrix);
  if (from.hasAttribute("normal")) return geometry;

  // glTF says that a surface without normals is flat shaded.
  geometry = geometry.toNonIndexed();
  geometry.computeVertexNormals();
  return geometry.setIndex([...Array(geometry.getAttribute("position").count).keys()]);
}
