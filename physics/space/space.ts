/**
 * A **space** is a Rapier world, with a record of which entity each of its parts belongs to. A removed part
 * traps Rapier for good if it is touched, so parts are reached only through their records, which go with them.
 *
 * @module
 */
import type { Entity, World } from "@basalt/core";
import type { Placement } from "@basalt/scene";
import type * as R from "@dimforge/rapier3d-compat";
import type { BodyKind } from "../body/rigid_body.ts";
import type { Character } from "../character/character.ts";
import type { Traffic } from "../character/traffic.ts";
import { type ContactCollider, Contacts } from "../contact/contacts.ts";
import type { Fluids } from "../fluid/fluids.ts";
import type { Drive } from "../joint/motors.ts";
import { PendingJoints } from "../joint/pending.ts";
import type { BlockGround, SolidGround } from "../query/block_ground.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";

/** A "implicit" is the fixed body that is made for a collider that has no other. */
export type Role = BodyKind | "character" | "implicit";

export interface BodyRecord {
  readonly entity: Entity;
  readonly role: Role;
  readonly body: R.RigidBody;
  /** Where a kinematic body or a character was last put, in the world. */
  placed: Placement;
  /** The linear and angular velocity that an inactive body will go on with. */
  frozen: readonly number[] | undefined;
}

/** Whether nothing but a teleport moves a body. */
export function isFixed({ role }: BodyRecord): boolean {
  return role === "fixed" || role === "implicit";
}

export interface ColliderRecord extends ContactCollider {
  readonly collider: R.Collider;
  /** The entity whose body it is part of. */
  readonly owner: Entity;
  readonly layers: number;
  readonly collidesWith: number;
  /** How far it reaches from its origin. */
  readonly reach: number;
  /** Its mass before its body's own `mass` scales it. */
  readonly mass: number;
}

export interface JointRecord {
  readonly entity: Entity;
  readonly ends: readonly [own: Entity, other: Entity];
  /** Absent while either end has no body, and until the step after both have one. */
  joint: R.ImpulseJoint | undefined;
  /** The second joint that limits a ball joint's swing. */
  cone: R.ImpulseJoint | undefined;
  /** Absent until a motor is set, and after a save of the first layout, which does not say. */
  drive: Drive | undefined;
}

/** The colliders of one chunk of voxels, and a hash of what they were made from. */
export interface Patch {
  readonly signature: number;
  readonly colliders: readonly ColliderRecord[];
}

/** Blocks that Rapier has only where they are needed. */
export interface SteppedGround extends BlockGround {
  /** Gives Rapier the blocks that the coming step needs, given the awake bodies. */
  prepareStep(awake: readonly BodyRecord[]): void;
}

/** Fluids that float bodies, and tag what is in them. */
export interface SteppedFluids extends Fluids {
  /** Notes that a body was added or teleported, or that its colliders changed. */
  markChanged(body: BodyRecord): void;
  /** Applies buoyancy and drag for the coming step. */
  prepareStep(awake: readonly BodyRecord[]): void;
  /** Updates the tags of whatever may have entered or left a fluid. */
  finishStep(): void;
}

/** Every table is in the order of insertion, which a restore keeps unless the table says otherwise. */
export class Space {
  readonly bodies: Map<Entity, BodyRecord> = new Map();
  /** Kinematic bodies and characters, which follow their `Transform`. */
  readonly driven: Set<BodyRecord> = new Set();
  /** Dynamic bodies that have a parent, whose `Transform` changes also while they sleep. */
  readonly parented: Set<BodyRecord> = new Set();
  readonly frozen: Set<BodyRecord> = new Set();
  /** Bodies with a force that lasts until the end of the next step. */
  readonly forced: Set<BodyRecord> = new Set();
  /** Dynamic bodies whose colliders have changed since their mass was shared out. */
  readonly staleMass: Set<BodyRecord> = new Set();
  readonly ccdBodies: Set<BodyRecord> = new Set();
  dynamicCount = 0;
  /** The entity that each `Character` was last given to, which may no longer have it. */
  readonly characterOwners: WeakMap<Character, Entity> = new WeakMap();
  /** By Rapier's handle. */
  readonly colliders: Map<number, ColliderRecord> = new Map();
  readonly colliderOf: Map<Entity, ColliderRecord> = new Map();
  /** Added or moved since the last step, so that Rapier's own queries would miss them. */
  readonly dirty: Set<ColliderRecord> = new Set();
  /** Removed since the last step, which will still report the end of their contacts. */
  readonly removed: Map<number, ContactCollider> = new Map();
  /** For each entity that is a voxel world's ground, its patches by chunk. */
  readonly patches: Map<Entity, Map<number, Patch>> = new Map();
  readonly joints: Map<Entity, JointRecord> = new Map();
  /** The same joints, by each of their ends. */
  readonly jointsAt: Map<Entity, Set<JointRecord>> = new Map();
  /** How many of them have a body at both ends. */
  jointCount = 0;
  /** Hinges with a motor or limits that need attention before each step, in no lasting order. */
  readonly adjustedJoints: Set<JointRecord> = new Set();
  pendingJoints: PendingJoints = new PendingJoints();
  /** The blocks of `installVoxelCollision`, which sets it again after each restore. */
  blockGround: SteppedGround | undefined;
  /** Its fluids, if the materials have any. */
  fluids: SteppedFluids | undefined;
  /** Those of each `VoxelCollision`, which say what is buried. No restore keeps them. */
  readonly manualGrounds: Map<Entity, SolidGround> = new Map();
  /** Only while a character on a path is obstructed. */
  traffic: Traffic | undefined;
  contacts: Contacts = new Contacts();
  readonly events: R.EventQueue;
  isFreed = false;

  constructor(readonly rapier: RapierApi, readonly world: World, readonly raw: R.World) {
    this.events = new rapier.EventQueue(true);
  }

  addBody(record: BodyRecord): void {
    record.body.userData = record;
    this.bodies.set(record.entity, record);
    if (record.role === "kinematic" || record.role === "character") this.driven.add(record);
    if (record.frozen) this.frozen.add(record);
    if (record.role !== "dynamic") return;
    this.dynamicCount++;
    if (record.body.isCcdEnabled()) this.ccdBodies.add(record);
  }

  /** Its colliders and joints must be removed first. */
  removeBody(record: BodyRecord): void {
    const { driven, parented, frozen, forced, staleMass, ccdBodies, pendingJoints } = this;
    this.bodies.delete(record.entity);
    for (const set of [driven, parented, frozen, forced, staleMass, ccdBodies]) set.delete(record);
    if (record.role === "dynamic") this.dynamicCount--;
    // Once one body waits, all do, so that Rapier frees their handles in the order of removal.
    const { handle } = record.body;
    if (pendingJoints.bodies.has(handle) || pendingJoints.removedBodies.length > 0) {
      pendingJoints.removedBodies.push(handle);
    } else this.destroyBody(handle);
  }

  /** Takes a body that has no colliders out of Rapier. */
  destroyBody(handle: number): void {
    const { bodies, islands, colliders, softBodies, impulseJoints, multibodyJoints } = this.raw;
    // Not `raw.removeRigidBody`, which goes on to visit every collider, for soft bodies' sake.
    const unvisited = { raw: colliders.raw, unmapRemovedColliders() {} } as R.ColliderSet;
    bodies.remove(handle, islands, unvisited, softBodies, impulseJoints, multibodyJoints);
  }

  addJoint(record: JointRecord): void {
    this.joints.set(record.entity, record);
    for (const end of record.ends) {
      this.jointsAt.set(end, (this.jointsAt.get(end) ?? new Set()).add(record));
    }
  }

  addCollider(record: ColliderRecord): ColliderRecord {
    this.colliders.set(record.collider.handle, record);
    this.dirty.add(record);
    return record;
  }

  /** What rested on it wakes up. */
  removeCollider(record: ColliderRecord): void {
    const { collider, entity, isSensor } = record;
    this.colliders.delete(collider.handle);
    this.dirty.delete(record);
    this.removed.set(collider.handle, { entity, isSensor });
    this.raw.removeCollider(collider, true);
  }

  collidersOn({ body }: BodyRecord): ColliderRecord[] {
    return Array.from(
      { length: body.numColliders() },
      (_, index) => this.colliders.get(body.collider(index).handle)!,
    );
  }

  /** An entity as errors name it. */
  label(entity: Entity): string {
    return this.world.describe(entity).replace(/(\n|: it | \(being)[^]*/, "");
  }

  free(): void {
    if (this.isFreed) return;
    this.isFreed = true;
    this.events.free();
    this.raw.free();
  }
}
