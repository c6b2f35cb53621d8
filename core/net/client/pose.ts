/**
 * A **pose** is the ten numbers of a `Transform`: a position, a rotation and a scale. Core cannot import
 * `@basalt/scene`, so the rule by which poses compose is repeated here. Change the two together.
 *
 * @module
 */
import {
  quatMultiply,
  vec3Add,
  vec3Cross,
  vec3Scale,
  vec3ScaleAndAdd,
  vec3Set,
} from "../../math/gl_matrix.ts";
import { blendRotation } from "./track.ts";

export type Pose = readonly number[];

export const IDENTITY: Pose = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

const QX = 3;

// Scratch space, which holds nothing from one call to the next.
const parentRotation = new Float64Array(4);
const rotation = new Float64Array(4);
const offset = new Float64Array(3);
const twiceCross = new Float64Array(3);

/** A local pose as seen from outside its parent. */
export function compose(parent: Pose, local: Pose): Pose {
  const [x, y, z, qx, qy, qz, qw, scaleX, scaleY, scaleZ] = parent;
  parentRotation.set([qx, qy, qz, qw]);

  // gl-matrix's `transformQuat` adds these terms in another order than `@basalt/scene` does.
  vec3Set(offset, local[0] * scaleX, local[1] * scaleY, local[2] * scaleZ);
  vec3Scale(twiceCross, vec3Cross(twiceCross, parentRotation, offset), 2);
  vec3ScaleAndAdd(offset, offset, twiceCross, qw);
  vec3Add(offset, offset, vec3Cross(twiceCross, parentRotation, twiceCross));

  // A mirror reverses a rotation about either of the other two axes.
  rotation[0] = scaleY < 0 !== scaleZ < 0 ? -local[3] : local[3];
  rotation[1] = scaleX < 0 !== scaleZ < 0 ? -local[4] : local[4];
  rotation[2] = scaleX < 0 !== scaleY < 0 ? -local[5] : local[5];
  rotation[3] = local[6];
  quatMultiply(rotation, parentRotation, rotation);
  return [
    x + offset[0],
    y + offset[1],
    z + offset[2],
    rotation[0],
    rotation[1],
    rotation[2],
    rotation[3],
    scaleX * local[7],
    scaleY * local[8],
    scaleZ * local[9],
  ];
}

/** The local pose that puts a child of `parent` at `pose`. */
export function relativeTo(parent: Pose, pose: Pose): Pose {
  const [x, y, z, qx, qy, qz, qw, ...scales] = parent;
  const moved = [pose[0] - x, pose[1] - y, pose[2] - z, ...pose.slice(QX)];
  const rotated = compose([0, 0, 0, -qx, -qy, -qz, qw, 1, 1, 1], moved);
  return compose([0, 0, 0, 0, 0, 0, 1, ...scales.map((scale) => scale && 1 / scale)], rotated);
}

export function blendPoses(from: Pose, to: Pose, share: number): Pose {
  const pose = from.map((value, field) => value + (to[field] - value) * share);
  blendRotation(from, to, share, QX, pose);
  return pose;
}
