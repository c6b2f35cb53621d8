/**
 * Keeps the timeline's edits from leaving Rapier and the components in disagreement.
 *
 * @module
 */
import { type Entity, isTransient, type World } from "@basalt/core";
import { onEdit } from "@basalt/core/support";
import { markTeleported, Transform } from "@basalt/scene";
import { Character } from "../character/character.ts";
import { Collider } from "../collider/collider.ts";
import { Joint } from "../joint/joint.ts";
import type { Space } from "../space/space.ts";
import { attachCollider, detachCollider } from "./bodies.ts";
import { checkedPoseOf, placeBody } from "./placing.ts";
import { RigidBody } from "./rigid_body.ts";

export function followEdits(world: World, spaceIn: (world: World) => Space): void {
  for (const [name, type] of Object.entries({ RigidBody, Collider, Joint })) {
    onEdit(world, type, () => refuseEdit(`a ${name} never changes`));
  }
  onEdit(world, Character, (_, [field]) => {
    if (field === "options") refuseEdit("a Character's options never change");
  });
  onEdit(world, Transform, (entity, [field]) => {
    followTransform(spaceIn(world), entity, String(field).startsWith("scale"));
  });
}

function refuseEdit(rule: string): never {
  throw new Error(`${rule}, because physics is built from it once. Add a new one from a system`);
}

/** Teleports the bodies at and under an entity, and rebuilds the colliders that have changed. */
function followTransform(space: Space, edited: Entity, isScaled: boolean): void {
  const { world } = space;
  const moved = new Set([edited]);
  for (const entity of moved) {
    for (const child of world.childrenOf(entity)) if (!isTransient(child)) moved.add(child);
    const body = space.bodies.get(entity);
    if (body && world.has(entity, Transform)) {
      placeBody(space, body, checkedPoseOf(space, "teleport", entity));
      markTeleported(world, entity);
      const character = world.tryGet(entity, Character);
      character?.launch(character.verticalSpeed);
    }
    const collider = world.has(entity, Collider) ? space.colliderOf.get(entity) : undefined;
    if (collider && (isScaled || !moved.has(collider.owner))) {
      detachCollider(space, entity);
      attachCollider(space, entity);
    }
  }
}
