/**
 * A **ground** is one entity with many fixed colliders, in **patches** that are replaced one at a time.
 *
 * @module
 */
import { type Entity, type Tag, tag } from "@basalt/core";
import { createCollider } from "../body/bodies.ts";
import { UNSCALED } from "../collider/build_shape.ts";
import type { Collider } from "../collider/collider.ts";
import { pendingGround } from "../query/loose.ts";
import type { Space } from "./space.ts";

export const Ground: Tag = tag("physics.Ground");

/** Replaces a patch, unless its signature is the same. With no colliders, its signature must be 0. */
export function setPatch(
  space: Space,
  ground: Entity,
  key: number,
  signature: number,
  make: () => readonly Collider[],
): boolean {
  const patches = space.patches.get(ground) ?? new Map(), old = patches.get(key);
  if ((old?.signature ?? 0) === signature) return false;
  for (const record of old?.colliders ?? []) space.removeCollider(record);
  const colliders = make().map((collider) =>
    createCollider(space, ground, undefined, collider, UNSCALED, undefined)
  );
  if (signature === 0) patches.delete(key);
  else patches.set(key, { signature, colliders });
  if (patches.size === 0) space.patches.delete(ground);
  else space.patches.set(ground, patches);
  return true;
}

export function removeGround(space: Space, ground: Entity): void {
  for (const key of [...space.patches.get(ground)?.keys() ?? []]) {
    setPatch(space, ground, key, 0, () => []);
  }
  pendingGround.get(space)?.delete(ground);
}
