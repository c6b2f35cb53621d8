/**
 * A **pose** is the ten numbers of a `Transform`: a position, a rotation and a scale. Core cannot import
 * `@basalt/scene`, so the rule by which poses compose is repeated here. Change the two together.
 *
 * @module
 */
import { blendRotation } from "./track.ts";

export type Pose = readonly number[];

export const POSE_FIELDS: readonly string[] = "x y z qx qy qz qw scaleX scaleY scaleZ".split(" ");

export const IDENTITY: Pose = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

const QX = 3;

/** A local pose as seen from outside its parent. */
export function compose(parent: Pose, local: Pose): Pose {
  const [px, py, pz, ax, ay, az, aw, scaleX, scaleY, scaleZ] = parent;
  const x = local[0] * scaleX, y = local[1] * scaleY, z = local[2] * scaleZ;
  const tx = 2 * (ay * z - az * y), ty = 2 * (az * x - ax * z), tz = 2 * (ax * y - ay * x);
  // In a mirror, a turn about either of the other two axes runs the other way.
  const bx = scaleY < 0 !== scaleZ < 0 ? -local[3] : local[3];
  const by = scaleX < 0 !== scaleZ < 0 ? -local[4] : local[4];
  const bz = scaleX < 0 !== scaleY < 0 ? -local[5] : local[5];
  const bw = local[6];
  return [
    px + (x + aw * tx + (ay * tz - az * ty)),
    py + (y + aw * ty + (az * tx - ax * tz)),
    pz + (z + aw * tz + (ax * ty - ay * tx)),
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by + ay * bw + az * bx - ax * bz,
    aw * bz + az * bw + ax * by - ay * bx,
    aw * bw - ax * bx - ay * by - az * bz,
    scaleX * local[7],
    scaleY * local[8],
    scaleZ * local[9],
  ];
}

/** The local pose that puts a child of `parent` at `pose`. */
export function relativeTo(parent: Pose, pose: Pose): Pose {
  const [x, y, z, qx, qy, qz, qw, ...scales] = parent;
  const moved = [pose[0] - x, pose[1] - y, pose[2] - z, ...pose.slice(QX)];
  const turned = compose([0, 0, 0, -qx, -qy, -qz, qw, 1, 1, 1], moved);
  return compose([0, 0, 0, 0, 0, 0, 1, ...scales.map((scale) => scale && 1 / scale)], turned);
}

export function blendPoses(from: Pose, to: Pose, share: number): Pose {
  const pose = from.map((value, field) => value + (to[field] - value) * share);
  blendRotation(from, to, share, QX, pose);
  return pose;
}
