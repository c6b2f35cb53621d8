/**
 * Keeps Rapier's bodies and colliders in step with the components. Observers call it, so each change is in
 * Rapier as soon as it has applied.
 *
 * @module
 */
import { type Entity, isTransient } from "@basalt/core";
import { type Pose, Velocity } from "@basalt/scene";
import type * as R from "@dimforge/rapier3d-compat";
import { Character } from "../character/character.ts";
import { buildShape, UNSCALED } from "../collider/build_shape.ts";
import { Collider } from "../collider/collider.ts";
import { scaleShape } from "../collider/scale_shape.ts";
import { connectJointsAt, disconnectJointsAt } from "../joint/joints.ts";
import { combine, type Isometry, type Vector, vectorOf } from "../math/isometry.ts";
import type { BodyRecord, ColliderRecord, Role, Space } from "../space/space.ts";
import { updateMass } from "./mass.ts";
import { checkedPoseOf, offsetInBody, placeBody, targetOf, writePose } from "./placing.ts";
import { RigidBody } from "./rigid_body.ts";

const ACTION = "add physics to";

/** Gives an entity whatever its components ask for and it lacks. */
export function build(space: Space, entity: Entity): void {
  const { world } = space;
  const character = world.tryGet(entity, Character);
  const role = character ? "character" : world.tryGet(entity, RigidBody)?.kind;
  const problem = isTransient(entity)
    ? "it is transient, and physics is simulation"
    : character && (world.has(entity, RigidBody) || world.has(entity, Collider))
    ? "a Character is its own body and shape. Leave out RigidBody and Collider, or put them on a child"
    : character && isShared(space, entity, character)
    ? "another entity has that very Character. Make a new one for each"
    : role === "dynamic" && world.has(entity, Velocity)
    ? "a dynamic body has a velocity of its own. Leave out Velocity, and give RigidBody.dynamic a velocity"
    : undefined;
  if (problem) throw new Error(`Cannot ${ACTION} ${space.label(entity)}: ${problem}`);

  if (character) space.characterOwners.set(character, entity);
  if (role !== undefined && ownBodyOf(space, entity) === undefined) {
    const pose = checkedPoseOf(space, ACTION, entity);
    const parts = partsUnder(space, entity);
    for (const part of parts) detachCollider(space, part);
    const record = createBody(space, entity, role, pose);
    if (character) {
      createCollider(space, entity, record, shapeOfCharacter(character), UNSCALED, undefined);
    }
    updateMass(space, record);
    for (const part of parts) attachCollider(space, part);
  }
  attachCollider(space, entity);
}

function isShared(space: Space, entity: Entity, character: Character): boolean {
  const other = space.characterOwners.get(character);
  return other !== undefined && other !== entity && space.bodies.get(other)?.role === "character" &&
    space.world.tryGet(other, Character) === character;
}

/** Takes away an entity's own body. The colliders that were part of it find another, or become fixed. */
export function removeOwnBody(space: Space, entity: Entity): void {
  const record = ownBodyOf(space, entity);
  if (!record) return;
  const parts = space.collidersOn(record);
  for (const part of parts) {
    space.colliderOf.delete(part.entity);
    space.removeCollider(part);
  }
  removeBody(space, record);
  for (const part of parts) {
    if (space.world.isAlive(part.entity)) attachCollider(space, part.entity);
  }
}

export function detachCollider(space: Space, entity: Entity): void {
  const record = space.colliderOf.get(entity);
  if (!record) return;
  const owner = space.bodies.get(record.owner)!;
  space.colliderOf.delete(entity);
  space.removeCollider(record);
  if (owner.role === "implicit") removeBody(space, owner);
  else updateMass(space, owner);
}

/** An entity's `Transform` now means another place. Only a dynamic body stays where it was. */
export function followReparenting(space: Space, entity: Entity): void {
  const { world } = space;
  const moved = [entity];
  for (const next of moved) {
    const record = ownBodyOf(space, next);
    if (record?.role === "dynamic") {
      space.parented[world.parentOf(next) === undefined ? "delete" : "add"](record);
      writePose(space, record);
      continue;
    }
    if (record) placeBody(space, record, checkedPoseOf(space, "move", next));
    else if (space.colliderOf.has(next)) {
      detachCollider(space, next);
      attachCollider(space, next);
    }
    for (const child of world.childrenOf(next)) moved.push(child);
  }
}

function ownBodyOf(space: Space, entity: Entity): BodyRecord | undefined {
  const record = space.bodies.get(entity);
  return record?.role === "implicit" ? undefined : record;
}

/** An entity and those of its descendants whose colliders would be part of its body. */
function partsUnder(space: Space, entity: Entity): Entity[] {
  const { world } = space;
  const parts = [entity];
  for (const part of parts) {
    for (const child of world.childrenOf(part)) {
      if (!isTransient(child) && !ownBodyOf(space, child)) parts.push(child);
    }
  }
  return parts;
}

export function attachCollider(space: Space, entity: Entity): void {
  const { world } = space;
  const collider = world.tryGet(entity, Collider);
  if (!collider || space.colliderOf.has(entity)) return;
  const pose = checkedPoseOf(space, ACTION, entity);
  let above: Entity | undefined = entity;
  while (above !== undefined && !ownBodyOf(space, above)) above = world.parentOf(above);
  const offset = above === undefined || above === entity
    ? undefined
    : offsetInBody(space.bodies.get(above)!, checkedPoseOf(space, ACTION, above), pose);
  const owner = above === undefined
    ? createBody(space, entity, "implicit", pose)
    : space.bodies.get(above)!;
  space.colliderOf.set(
    entity,
    createCollider(space, entity, owner, collider, {
      x: pose.scaleX,
      y: pose.scaleY,
      z: pose.scaleZ,
    }, offset),
  );
  updateMass(space, owner);
}

export function shapeOfCharacter(
  { options: { radius, height, layers, collidesWith } }: Character,
): Collider {
  return Collider.cylinder(radius, height, { position: [0, height / 2, 0], layers, collidesWith });
}

function createBody(space: Space, entity: Entity, role: Role, pose: Pose): BodyRecord {
  const { rapier: { RigidBodyDesc }, world } = space;
  const { position, rotation } = targetOf({ role }, pose);
  const desc = role === "dynamic"
    ? describeDynamic(RigidBodyDesc.dynamic(), world.get(entity, RigidBody))
    : role === "fixed" || role === "implicit"
    ? RigidBodyDesc.fixed()
    : RigidBodyDesc.kinematicPositionBased();
  const body = space.raw.createRigidBody(
    desc.setTranslation(position.x, position.y, position.z).setRotation(rotation),
  );
  const record: BodyRecord = { entity, role, body, placed: pose, frozen: undefined };
  space.addBody(record);
  if (role === "dynamic" && world.parentOf(entity) !== undefined) space.parented.add(record);
  connectJointsAt(space, entity);
  return record;
}

function describeDynamic(desc: R.RigidBodyDesc, { options }: RigidBody): R.RigidBodyDesc {
  desc.setLinvel(...options.velocity).setAngvel(vectorOf(options.angularVelocity))
    .setLinearDamping(options.linearDamping).setAngularDamping(options.angularDamping)
    .setGravityScale(options.gravityScale).setCcdEnabled(options.ccd).setCanSleep(options.canSleep);
  return options.lockRotation ? desc.lockRotations() : desc;
}

function removeBody(space: Space, record: BodyRecord): void {
  disconnectJointsAt(space, record.entity);
  space.removeBody(record);
}

/** `offset` is where the entity lies in its owner's space, if it is not the owner. */
export function createCollider(
  space: Space,
  entity: Entity,
  owner: BodyRecord | undefined,
  source: Collider,
  scale: Vector,
  offset: Isometry | undefined,
): ColliderRecord {
  const { rapier, raw } = space;
  const { layers, collidesWith, sensor } = source;
  const scaled = scaleShape(source, scale);
  const { shape, reach } = buildShape(rapier, scaled.shape, scaled.scale, scaled.faces);
  const { position, rotation } = offset ? combine(offset, scaled) : scaled;
  const { DEFAULT, KINEMATIC_FIXED, KINEMATIC_KINEMATIC } = rapier.ActiveCollisionTypes;
  const desc = new rapier.ColliderDesc(shape).setTranslation(position.x, position.y, position.z)
    .setRotation(rotation)
    .setDensity(sensor ? 0 : source.density).setFriction(source.friction).setRestitution(
      source.restitution,
    )
    .setRestitutionCombineRule(rapier.CoefficientCombineRule.Max).setCollisionGroups(
      (layers << 16 | collidesWith) >>> 0,
    )
    .setSensor(sensor).setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS)
    .setActiveCollisionTypes(sensor ? DEFAULT | KINEMATIC_FIXED | KINEMATIC_KINEMATIC : DEFAULT);
  const collider = raw.createCollider(desc, owner?.body);
  const mass = owner?.role === "dynamic" ? collider.mass() : 0;
  return space.addCollider({
    entity,
    isSensor: sensor,
    collider,
    owner: owner?.entity ?? entity,
    layers,
    collidesWith,
    reach,
    mass,
  });
}
