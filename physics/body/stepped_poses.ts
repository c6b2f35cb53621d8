/**
 * Writes the `Transform`s that Rapier's step has changed.
 *
 * @module
 */
import { NO_ROW, rowOf } from "@basalt/core";
import { placeInWorld, Transform, worldPoseOf } from "@basalt/scene";
import type * as R from "@dimforge/rapier3d-compat";
import type { BodyRecord, Space } from "../space/space.ts";
import { motionsOf } from "./driven_poses.ts";
import { writePose } from "./placing.ts";

// Scratch space, which holds nothing from one call to the next.
const position = { x: 0.5, y: 0.5, z: 0.5 };
const rotation = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };

/** Writes the `Transform` of each dynamic body that is awake, or has a parent. */
export function writeDynamicPoses(space: Space): void {
  const { world, raw, parented } = space;
  const { x, y, z, qx, qy, qz, qw } = world.columns(Transform);
  raw.forEachActiveRigidBody((body: R.RigidBody) => {
    const { entity, role } = body.userData as BodyRecord;
    const row = rowOf(entity);
    if (role !== "dynamic") return;
    body.translation(position);
    body.rotation(rotation);
    x[row] = position.x;
    y[row] = position.y;
    z[row] = position.z;
    qx[row] = rotation.x;
    qy[row] = rotation.y;
    qz[row] = rotation.z;
    qw[row] = rotation.w;
  });

  const children = [...parented];
  for (const [character, carrier] of motionsOf(space).carriers) {
    if (carrier.role !== "kinematic") children.push(character);
  }
  if (children.length === 0) return;
  const depthOf = ({ entity }: BodyRecord): number => {
    let depth = 0;
    for (let row = rowOf(entity); row !== NO_ROW; row = world.hierarchy.parentRow(row)) depth++;
    return depth;
  };
  // Ancestors first, since a body's Transform is relative to theirs.
  const byDepth = children.map((record) => ({ record, depth: depthOf(record) })).sort((a, b) =>
    a.depth - b.depth
  );
  for (const { record } of byDepth) {
    if (record.role === "character") keepInPlace(space, record);
    else writePose(space, record);
  }
}

/** It has been carried already, so its parent's motion in this step must not move it again. */
function keepInPlace({ world }: Space, { entity, placed: { x, y, z } }: BodyRecord): void {
  placeInWorld(world, entity, { ...worldPoseOf(world, entity), x, y, z });
}
