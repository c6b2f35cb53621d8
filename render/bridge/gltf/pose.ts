/**
 * A node's pose is simulation data, so it comes from the file's own numbers by exact arithmetic, and
 * never from a three.js object, which presentation may move.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import type { NodeJson } from "../load/gltf_json.ts";
import { Matrix4, Quaternion, Vector3 } from "../three.ts";

/** Where a node is in its parent's space, as the fields of a `Transform`. */
export type NodePose = Readonly<
  Record<"x" | "y" | "z" | "qx" | "qy" | "qz" | "qw" | "scaleX" | "scaleY" | "scaleZ", number>
>;

export function poseOf(node: NodeJson): NodePose {
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node.matrix
    ? decomposed(node.matrix)
    : node;
  const [x, y, z] = translation;
  const [scaleX, scaleY, scaleZ] = scale;
  // Files hold 32-bit floats, which are not quite of unit length.
  const { x: qx, y: qy, z: qz, w: qw } = new Quaternion().fromArray(rotation).normalize();
  return Object.freeze({ x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ });
}

export function matrixOf({ x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ }: NodePose): Matrix4 {
  const rotation = new Quaternion(qx, qy, qz, qw);
  return new Matrix4().compose(new Vector3(x, y, z), rotation, new Vector3(scaleX, scaleY, scaleZ));
}

/** Unlike `Matrix4.decompose`, this keeps a scale of zero, with which files hide a node. */
function decomposed(elements: readonly number[]): NodeJson {
  const axes = [0, 4, 8].map((at) => new Vector3().fromArray(elements as number[], at));
  const scale = axes.map((axis) => axis.length()) as Vec3;
  if (new Matrix4().fromArray(elements).determinant() < 0) scale[0] = -scale[0];
  const translation = elements.slice(12, 15);
  const flat = scale.indexOf(0);
  if (flat !== scale.lastIndexOf(0)) return { translation, scale };
  axes.forEach((axis, index) => index === flat || axis.divideScalar(scale[index]));
  if (flat >= 0) axes[flat].crossVectors(axes[(flat + 1) % 3], axes[(flat + 2) % 3]);
  const basis = new Matrix4().makeBasis(axes[0], axes[1], axes[2]);
  return { translation, scale, rotation: new Quaternion().setFromRotationMatrix(basis).toArray() };
}
