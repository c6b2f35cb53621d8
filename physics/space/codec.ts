/**
 * A space as data: Rapier's own snapshot, which continues bit for bit, and the tables beside it. Only the
 * version of Rapier that wrote a snapshot can read it, so the velocities are listed too. With the components,
 * they let any other version build the same scene afresh.
 *
 * @module
 */
import type { Entity, World } from "@basalt/core";
import { handOver, Opaque } from "@basalt/core/support";
import { velocitiesOf } from "../body/activity.ts";
import type { Traffic } from "../character/traffic.ts";
import { Contacts, type PairRow } from "../contact/contacts.ts";
import type { JointChange } from "../joint/pending.ts";
import type { Drive } from "../joint/motors.ts";
import { listOf, vectorOf } from "../math/isometry.ts";
import { checkVec3 } from "../math/checks.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import { type BodyRecord, type ColliderRecord, type Role, Space } from "./space.ts";

const ROLES: readonly Role[] = ["dynamic", "kinematic", "fixed", "character", "implicit"];
const PLACEMENT = ["x", "y", "z", "qx", "qy", "qz", "qw"] as const;
const BODY_ROW = 18;
const COLLIDER_ROW = 8;
const PAIR_ROW = 4;

const LAYOUT = 2;

/** What layout 2 added. It lies beside Rapier's bytes, where digests pass over it, so that they stay as they were. */
interface Additions {
  /** Entities, in the order of freezing, which is that of unfreezing. */
  readonly frozen: readonly Entity[];
  /** The entities whose mass is stale. */
  readonly unbalanced: readonly Entity[];
  readonly drives: readonly (readonly [joint: Entity, drive: Drive])[];
  readonly cones: readonly (readonly [joint: Entity, handle: number])[];
  readonly jointChanges: readonly JointChange[];
  /** Handles. */
  readonly removedBodies: readonly number[];
}

export interface EncodedSpace {
  /** Its bytes follow the order of Rapier's hash maps, which a restore changes, so digests go by the rest. */
  readonly rapier: Opaque<{
    readonly version: string;
    readonly snapshot: Uint8Array;
    /** Absent in layout 1. */
    readonly layout?: number;
    readonly additions?: Additions;
  }>;
  readonly gravity: readonly [number, number, number];
  /** Rows of entity, handle, role, whether it is frozen, six velocities, where it was last put, and whether it sleeps. */
  readonly bodies: Float64Array;
  /** Rows of entity, handle, owner, whether it is a sensor, layers, what it meets, reach and mass. */
  readonly colliders: Float64Array;
  /** Rows of two entities, which are sensors, and how many of their colliders touch. */
  readonly contacts: Float64Array;
  /** A joint that is still to be added has the handle that it will get. */
  readonly joints:
    readonly (readonly [entity: Entity, own: Entity, other: Entity, handle: number | undefined])[];
  readonly patches: readonly (readonly [
    ground: Entity,
    chunk: number,
    signature: number,
    handles: readonly number[],
  ])[];
  readonly removed: readonly (readonly [handle: number, entity: Entity, isSensor: boolean])[];
  /** Handles of the dirty colliders. */
  readonly fresh: Float64Array;
  /** Entities. */
  readonly forced: readonly Entity[];
  readonly parented: readonly Entity[];
  /** Absent unless a character on a path is obstructed, so that other digests stay as they were. */
  readonly traffic?: Traffic;
}

export function newSpace(rapier: RapierApi, world: World, gravity: EncodedSpace["gravity"]): Space {
  const raw = new rapier.World(vectorOf(gravity));
  raw.timestep = world.clock.fixedDelta;
  return new Space(rapier, world, raw);
}

export function encodeSpace(space: Space): EncodedSpace {
  const handleOf = ({ collider }: ColliderRecord): number => collider.handle;
  const entityOf = ({ entity }: BodyRecord): Entity => entity;
  const { rapier, raw, pendingJoints } = space;
  const futureHandles = pendingJoints.futureHandles(rapier, raw);
  const additions: Additions = {
    frozen: [...space.frozen].map(entityOf),
    unbalanced: [...space.staleMass].map(entityOf),
    drives: [...space.joints.values()].flatMap(({ entity, drive }) =>
      drive ? [[entity, drive] as const] : []
    ),
    cones: [...space.joints.values()].flatMap(({ entity, cone }) =>
      cone ? [[entity, cone.handle] as const] : []
    ),
    jointChanges: [...pendingJoints.changes],
    removedBodies: [...pendingJoints.removedBodies],
  };
  return {
    rapier: new Opaque({
      version: rapier.version(),
      snapshot: handOver(raw.takeSnapshot()),
      layout: LAYOUT,
      additions,
    }),
    gravity: listOf(space.raw.gravity),
    bodies: bodyTable(space),
    colliders: colliderTable(space),
    contacts: Float64Array.from(space.contacts.rows().flat()),
    joints: [...space.joints.values()].map((
      { entity, ends, joint },
    ) => [entity, ...ends, joint?.handle ?? futureHandles.get(entity)]),
    patches: [...space.patches].flatMap(([ground, patches]) =>
      [...patches].map(([chunk, { signature, colliders }]) =>
        [ground, chunk, signature, colliders.map(handleOf)] as const
      )
    ),
    removed: [...space.removed].map(([handle, { entity, isSensor }]) => [handle, entity, isSensor]),
    fresh: Float64Array.from(space.dirty, handleOf),
    forced: [...space.forced].map(entityOf),
    parented: [...space.parented].map(entityOf),
    ...space.traffic && { traffic: space.traffic },
  };
}

function bodyTable({ bodies }: Space): Float64Array {
  const table = new Float64Array(bodies.size * BODY_ROW);
  let at = 0;
  for (const record of bodies.values()) {
    table[at++] = record.entity;
    table[at++] = record.body.handle;
    table[at++] = ROLES.indexOf(record.role);
    table[at++] = Number(record.frozen !== undefined);
    for (const velocity of velocitiesOf(record)) table[at++] = velocity;
    for (const field of PLACEMENT) table[at++] = record.placed[field];
    table[at++] = Number(record.body.isSleeping());
  }
  return table;
}

function colliderTable({ colliders }: Space): Float64Array {
  const table = new Float64Array(colliders.size * COLLIDER_ROW);
  let at = 0;
  for (const record of colliders.values()) {
    table[at++] = record.entity;
    table[at++] = record.collider.handle;
    table[at++] = record.owner;
    table[at++] = Number(record.isSensor);
    table[at++] = record.layers;
    table[at++] = record.collidesWith;
    table[at++] = record.reach;
    table[at++] = record.mass;
  }
  return table;
}

/** It is empty if another version of Rapier wrote it. */
export function decodeSpace(rapier: RapierApi, world: World, data: EncodedSpace): Space {
  const gravity = checkVec3("restore physics", "gravity", data.gravity);
  const { layout = 1 } = data.rapier.value;
  if (layout !== 1 && layout !== LAYOUT) {
    throw new Error(
      `its physics has layout ${layout}, and this Basalt reads up to ${LAYOUT}. Update Basalt`,
    );
  }
  if (data.rapier.value.version !== rapier.version()) return newSpace(rapier, world, gravity);
  const raw = rapier.World.restoreSnapshot(data.rapier.value.snapshot);
  if (!raw) throw new Error("Rapier cannot read its snapshot");
  raw.gravity = vectorOf(gravity);
  const space = new Space(rapier, world, raw);
  try {
    fillTables(space, data);
  } catch (error) {
    space.free();
    throw error;
  }
  return space;
}

/** The velocities of the dynamic bodies, for building a space afresh. */
export function savedVelocities(data: EncodedSpace): Map<Entity, number[]> {
  const rows = rowsOf(data.bodies, BODY_ROW).filter(([, , role]) => ROLES[role] === "dynamic");
  return new Map(rows.map((row) => [row[0] as Entity, row.slice(4, 10)]));
}

function fillTables(space: Space, data: EncodedSpace): void {
  const { raw } = space;
  const { additions } = data.rapier.value;
  const { pendingJoints } = space;
  if (additions) fillPendingJoints(space, additions);
  for (const [entity, handle, role, isFrozen, ...numbers] of rowsOf(data.bodies, BODY_ROW)) {
    const [x, y, z, qx, qy, qz, qw] = numbers.slice(6);
    const body = exact(raw.getRigidBody(handle), handle);
    space.addBody({
      entity: entity as Entity,
      role: found(ROLES[role]),
      body,
      placed: { x, y, z, qx, qy, qz, qw },
      frozen: isFrozen ? numbers.slice(0, 6) : undefined,
    });
  }
  for (
    const [entity, handle, owner, isSensor, layers, collidesWith, reach, mass] of rowsOf(
      data.colliders,
      COLLIDER_ROW,
    )
  ) {
    const collider = exact(raw.getCollider(handle), handle);
    const body = space.bodies.get(owner as Entity);
    const record = {
      entity: entity as Entity,
      isSensor: isSensor === 1,
      collider,
      owner: owner as Entity,
      layers,
      collidesWith,
      reach,
      mass,
    };
    space.colliders.set(handle, record);
    if (body && (body.role !== "character" || owner !== entity)) {
      space.colliderOf.set(record.entity, record);
    }
  }
  const bodyCount = space.bodies.size + pendingJoints.removedBodies.length;
  if (bodyCount !== raw.bodies.len() || space.colliders.size !== raw.colliders.len()) {
    found(undefined);
  }
  for (const [entity, own, other, handle] of data.joints) {
    space.addJoint({
      entity,
      ends: [own, other],
      joint: handle === undefined || pendingJoints.added.has(entity)
        ? undefined
        : exact(raw.getImpulseJoint(handle), handle),
      cone: undefined,
      drive: undefined,
    });
    if (handle !== undefined) space.jointCount++;
  }
  for (const entity of pendingJoints.added) found(space.joints.get(entity));
  const colliderAt = (handle: number): ColliderRecord => found(space.colliders.get(handle));
  for (const [ground, chunk, signature, handles] of data.patches) {
    space.patches.set(
      ground,
      (space.patches.get(ground) ?? new Map()).set(chunk, {
        signature,
        colliders: handles.map(colliderAt),
      }),
    );
  }
  for (const [handle, entity, isSensor] of data.removed) {
    space.removed.set(handle, { entity, isSensor });
  }
  for (const handle of data.fresh) space.dirty.add(colliderAt(handle));
  for (const entity of data.forced) space.forced.add(found(space.bodies.get(entity)));
  for (const entity of data.parented) space.parented.add(found(space.bodies.get(entity)));
  space.contacts = new Contacts(rowsOf(data.contacts, PAIR_ROW) as PairRow[]);
  const { traffic } = data;
  if (traffic && !(traffic.followers instanceof Map && traffic.requests instanceof Map)) {
    found(undefined);
  }
  space.traffic = traffic;
  if (!additions) return;
  for (const entity of additions.frozen) {
    const record = found(space.bodies.get(entity));
    if (space.frozen.delete(record)) space.frozen.add(record);
  }
  for (const entity of additions.unbalanced) space.staleMass.add(found(space.bodies.get(entity)));
  for (const [entity, drive] of additions.drives) found(space.joints.get(entity)).drive = drive;
  for (const [entity, handle] of additions.cones) {
    found(space.joints.get(entity)).cone = exact(raw.getImpulseJoint(handle), handle);
  }
}

function fillPendingJoints({ raw, pendingJoints }: Space, additions: Additions): void {
  for (const change of additions.jointChanges) {
    const { kind, entity, handles, bodies } = change;
    for (const body of bodies) exact(raw.getRigidBody(body), body);
    for (const handle of handles) exact(raw.getImpulseJoint(handle), handle);
    if (kind !== "add" && handles.length === 0 && !pendingJoints.added.has(entity)) {
      found(undefined);
    }
    pendingJoints.push(change);
  }
  for (const handle of additions.removedBodies) {
    pendingJoints.removedBodies.push(exact(raw.getRigidBody(handle), handle).handle);
  }
}

/** A stale handle would answer for whatever has its slot. */
function exact<T extends { handle: number }>(part: T | null, handle: number): T {
  return found(part?.handle === handle ? part : undefined);
}

function found<T>(part: T | undefined): T {
  if (part === undefined) {
    throw new Error("it is malformed: its tables do not match Rapier's snapshot");
  }
  return part;
}

function rowsOf(table: Float64Array, width: number): number[][] {
  const rows: number[][] = [];
  for (let start = 0; start + width <= table.length; start += width) {
    const row: number[] = [];
    for (let column = 0; column < width; column++) row.push(table[start + column]);
    rows.push(row);
  }
  return rows;
}
