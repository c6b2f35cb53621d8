/**
 * A **ground** is one entity with many fixed colliders, in **patches** that are replaced one at a time.
 *
 * @module
 */
import { type Entity, type Tag, tag } from "@basalt/core";
import { createCollider } from "../body/bodies.ts";
import { UNSCALED } from "../collider/build_shape.ts";
import type { Collider } from "../collider/collider.ts";
import type { Space } from "./space.ts";

export const Ground: Tag = tag("physics.Ground");

/** Adds or replaces a patch, unless it is there with the same signature. Says whether it did. */
export function setPatch(
  space: Space,
  ground: Entity,
  key: number,
  signature: number,
  make: () => readonly Collider[],
): boolean {
  const patches = space.patches.get(ground) ?? new Map();
  const old = patches.get(key);
  if (old?.signature === signature) return false;
  for (const record of old?.colliders ?? []) space.removeCollider(record);
  const colliders = make().map((collider) =>
    createCollider(space, ground, undefined, collider, UNSCALED, undefined)
  );
  space.patches.set(ground, patches.set(key, { signature, colliders }));
  return true;
}

/** Says whether there was such a patch. */
export function removePatch(space: Space, ground: Entity, key: number): boolean {
  const patches = space.patches.get(ground);
  const old = patches?.get(key);
  if (!patches || !old) return false;
  for (const record of old.colliders) space.removeCollider(record);
  patches.delete(key);
  if (patches.size === 0) space.patches.delete(ground);
  return true;
}

export function removeGround(space: Space, ground: Entity): void {
  for (const key of [...space.patches.get(ground)?.keys() ?? []]) removePatch(space, ground, key);
  space.manualGrounds.delete(ground);
  if (space.blockGround?.record.entity === ground) space.blockGround = space.fluids = undefined;
}
