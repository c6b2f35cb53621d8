/**
 * Moves poses between the world's `Transform`s and Rapier's bodies.
 *
 * @module
 */
import { type Entity, NO_ROW, type Row, rowOf, type World } from "@basalt/core";
import { motionLinkOf } from "@basalt/core/support";
import { placeInWorld, type Placement, type Pose, Transform, worldPoseOf } from "@basalt/scene";
import { LARGEST, SMALLEST } from "../math/checks.ts";
import {
  combine,
  invert,
  type Isometry,
  isometryOf,
  locate,
  multiply,
  NO_ROTATION,
  placementOf,
  rotate,
  type Rotation,
  rotationOf,
  ZERO,
} from "../math/isometry.ts";
import type { BodyRecord, Space } from "../space/space.ts";

export function isValidPlacement({ x, y, z, qx, qy, qz, qw }: Placement): boolean {
  const size = qx * qx + qy * qy + qz * qz + qw * qw;
  return Math.abs(x) <= LARGEST && Math.abs(y) <= LARGEST && Math.abs(z) <= LARGEST &&
    size > SMALLEST && size < LARGEST;
}

/** An entity's pose in the world, if Rapier can take it. */
export function checkedPoseOf(space: Space, action: string, entity: Entity): Pose {
  const refusal = (cause: string): Error =>
    new Error(`Cannot ${action} ${space.label(entity)}: ${cause}`);
  if (!space.world.has(entity, Transform)) {
    throw refusal("it has no Transform. Add one to say where it is");
  }
  const pose = worldPoseOf(space.world, entity);
  if (!isValidPlacement(pose)) {
    throw refusal("its Transform, or an ancestor's, holds NaN or a number out of range");
  }
  const isScaled = [pose.scaleX, pose.scaleY, pose.scaleZ].every((scale) =>
    Math.abs(scale) >= SMALLEST && Math.abs(scale) <= 1e6
  );
  if (!isScaled) throw refusal("its scale in the world is 0, NaN or out of range");
  return pose;
}

/** Where a body goes for a placement. A character stays upright, however its `Transform` is turned. */
export function targetOf({ role }: Pick<BodyRecord, "role">, placement: Placement): Isometry {
  const isometry = isometryOf(placement);
  return role === "character" ? { position: isometry.position, rotation: NO_ROTATION } : isometry;
}

/** Where a part goes in Rapier's body, given where the two are in the world. */
export function offsetInBody(owner: BodyRecord, ownerAt: Placement, partAt: Placement): Isometry {
  const offset = combine(invert(targetOf(owner, ownerAt)), isometryOf(partAt));
  if (owner.role !== "character" || hasSameRotation(owner.placed, ownerAt)) return offset;
  // The next step turns all of its parts, so this one must start as the others are.
  return combine({ position: ZERO, rotation: rotationBetween(ownerAt, owner.placed) }, offset);
}

/** The rotation that leads from one placement's to another's. */
export function rotationBetween(before: Placement, now: Placement): Rotation {
  return multiply(isometryOf(now).rotation, invert(isometryOf(before)).rotation);
}

/** A character's body stays upright, so its children's colliders are turned within it. */
export function rotateParts(space: Space, record: BodyRecord, now: Placement): void {
  if (hasSameRotation(record.placed, now) || record.body.numColliders() < 2) return;
  const rotation = rotationBetween(record.placed, now);
  for (const part of space.collidersOn(record)) {
    if (part.entity === record.entity) continue;
    const { collider } = part;
    const turned = multiply(rotation, collider.rotationWrtParent()!);
    collider.setTranslationWrtParent(rotate(rotation, collider.translationWrtParent()!));
    collider.setRotationWrtParent(rotationOf([turned.x, turned.y, turned.z, turned.w]));
    space.dirty.add(part);
  }
}

function isSamePlacement(a: Placement, b: Placement): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && hasSameRotation(a, b);
}

function hasSameRotation(a: Placement, b: Placement): boolean {
  return a.qx === b.qx && a.qy === b.qy && a.qz === b.qz && a.qw === b.qw;
}

/** Puts a body somewhere at once, with no motion on the way. */
export function placeBody(space: Space, record: BodyRecord, placement: Placement): void {
  const { position, rotation } = targetOf(record, placement);
  record.body.setTranslation(position, true);
  record.body.setRotation(rotation, true);
  if (record.role === "character") rotateParts(space, record, placement);
  record.placed = placement;
  motionLinkOf(space.world).markNudged(record.entity);
  space.fluids?.markChanged(record);
  // Its colliders follow in the next step. Until then, queries allow for the difference.
  for (const collider of space.collidersOn(record)) space.dirty.add(collider);
}

/** Where a driven body's `Transform` is now, if that is not where it was last put. */
export function newPlacementOf(
  { world }: Space,
  { entity, placed }: BodyRecord,
): Placement | undefined {
  if (!world.has(entity, Transform)) return undefined;
  const row = rowOf(entity);
  const isRoot = world.hierarchy.parentRow(row) === NO_ROW;
  if (isRoot && isSamePlacement(readRootPlacement(world, row), placed)) return undefined;
  const now = worldPoseOf(world, entity);
  return isSamePlacement(now, placed) ? undefined : now;
}

const rootPlacement = { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 };

/** It reuses one object, so that a body at rest allocates nothing. */
function readRootPlacement(world: World, row: Row): Placement {
  const columns = world.columns(Transform);
  rootPlacement.x = columns.x[row];
  rootPlacement.y = columns.y[row];
  rootPlacement.z = columns.z[row];
  rootPlacement.qx = columns.qx[row];
  rootPlacement.qy = columns.qy[row];
  rootPlacement.qz = columns.qz[row];
  rootPlacement.qw = columns.qw[row];
  return rootPlacement;
}

export function writePose({ world }: Space, { entity, body }: BodyRecord): void {
  if (world.has(entity, Transform)) placeInWorld(world, entity, placementOf(locate(body)));
}
