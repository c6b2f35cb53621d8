import { type Entity, isTransient } from "@basalt/core";
import {
  markTeleported,
  placeInWorld,
  type Placement,
  Transform,
  worldPoseOf,
} from "@basalt/scene";
import type { BodyRecord, Space } from "../space/space.ts";
import { isValidPlacement, placeBody } from "./placing.ts";

/** Puts a body and its `Transform` somewhere at once, and takes the bodies under it along. */
export function teleport(space: Space, record: BodyRecord, placement: Placement): void {
  placeInWorld(space.world, record.entity, placement);
  placeBody(space, record, placement);
  markTeleported(space.world, record.entity);
  placeDescendants(space, record.entity);
}

/** Puts each body under an entity where its `Transform` now says. */
export function placeDescendants(space: Space, entity: Entity): void {
  const { world } = space;
  const descendants = [...world.childrenOf(entity)];
  for (const next of descendants) {
    if (isTransient(next)) continue;
    for (const child of world.childrenOf(next)) descendants.push(child);
    const record = space.bodies.get(next);
    if (!record || !world.has(next, Transform)) continue;
    const pose = worldPoseOf(world, next);
    if (isValidPlacement(pose)) placeBody(space, record, pose);
  }
}
