import type { Entity, QuatLike, Vec3, Vec3Like } from "@basalt/core";
import { refuse } from "@basalt/core/support";
import { unfreeze, velocitiesOf } from "./body/activity.ts";
import { distributeMass, massOf } from "./body/mass.ts";
import { checkedPoseOf } from "./body/placing.ts";
import { teleport } from "./body/teleport.ts";
import { Character } from "./character/character.ts";
import type { Collider } from "./collider/collider.ts";
import { checkMotor, Joint, type Motor } from "./joint/joint.ts";
import { driveHinge, isConnected } from "./joint/joints.ts";
import { checkQuat, checkRange, checkVec3, LARGEST } from "./math/checks.ts";
import {
  lengthOf,
  listOf,
  placementOf,
  rotationOf,
  type Vector,
  vectorOf,
} from "./math/isometry.ts";
import {
  castRay,
  castShape,
  overlap,
  type PhysicsHit,
  type QueryOptions,
  type ShapeQueryOptions,
} from "./query/queries.ts";
import type { BodyRecord, Space } from "./space/space.ts";

/** How many of each thing Rapier holds. */
export interface PhysicsCounts {
  /** Bodies, with one for each collider that is part of no other. */
  readonly bodies: number;
  /** Colliders. */
  readonly colliders: number;
  /** Joints. */
  readonly joints: number;
}

const spaces = new WeakMap<Physics, Space>();

export function physicsOf(space: Space): Physics {
  const physics = new Physics();
  spaces.set(physics, space);
  return physics;
}

export function spaceOf(action: string, physics: Physics): Space {
  const space = spaces.get(physics) ??
    refuse(action, "physics", "world.resource(Physics)", physics);
  if (!space.isFreed) return space;
  throw new Error(
    `Cannot ${action}: this Physics is from before a restore, a restart or the game's end. Fetch the resource again`,
  );
}

/** The resource through which a game queries and pushes its bodies. All is in world space, and takes effect at once. */
export class Physics {
  /** In metres a second squared. Setting it wakes every body. */
  get gravity(): Readonly<Vec3> {
    return listOf(spaceOf("get gravity", this).raw.gravity);
  }

  set gravity(gravity: Vec3Like) {
    const { raw, bodies } = spaceOf("set gravity", this);
    raw.gravity = vectorOf(checkVec3("set gravity", "gravity", gravity));
    for (const { body, role } of bodies.values()) if (role === "dynamic") body.wakeUp();
  }

  /** How many bodies, colliders and joints there are. */
  counts(): PhysicsCounts {
    const { bodies, colliders, jointCount } = spaceOf("count", this);
    return { bodies: bodies.size, colliders: colliders.size, joints: jointCount };
  }

  /** The first collider along a ray. The direction may have any length but 0. */
  raycast(
    origin: Vec3Like,
    direction: Vec3Like,
    maxDistance: number = Infinity,
    options: QueryOptions = {},
  ): PhysicsHit | undefined {
    return castRay(spaceOf("cast a ray", this), origin, direction, maxDistance, options);
  }

  /** The first collider that a shape meets on a straight way. One that it starts in is at distance 0. */
  castShape(
    shape: Collider,
    origin: Vec3Like,
    direction: Vec3Like,
    maxDistance: number = Infinity,
    options: ShapeQueryOptions = {},
  ): PhysicsHit | undefined {
    return castShape(spaceOf("cast a shape", this), shape, origin, direction, maxDistance, options);
  }

  /** The entities whose colliders a shape overlaps, in the order of their handles. */
  overlap(shape: Collider, position: Vec3Like, options: ShapeQueryOptions = {}): Entity[] {
    return overlap(spaceOf("find overlaps", this), shape, position, options);
  }

  /** The entity whose body an entity's collider is part of: itself, or an ancestor. It is the one to push. */
  bodyOf(entity: Entity): Entity | undefined {
    const { bodies, colliderOf } = spaceOf("find a body", this);
    return bodies.has(entity) ? entity : colliderOf.get(entity)?.owner;
  }

  /** Whether an entity is a dynamic body or a collider of one, and so can be pushed. */
  isDynamic(entity: Entity): boolean {
    return spaceOf("find a body", this).bodies.get(this.bodyOf(entity)!)?.role === "dynamic";
  }

  /** A body's velocity. That of a kinematic one or a character is from the last step. */
  velocityOf(entity: Entity): Vec3 {
    return velocitiesOf(this.#find("get the velocity of", entity)).slice(0, 3) as Vec3;
  }

  /** A body's spin, in radians a second about each axis. */
  angularVelocityOf(entity: Entity): Vec3 {
    return velocitiesOf(this.#find("get the spin of", entity)).slice(3) as Vec3;
  }

  /** A dynamic body's mass in kilograms. */
  massOf(entity: Entity): number {
    const action = "get the mass of";
    const record = this.#findDynamic(action, entity);
    return massOf(spaceOf(action, this), record);
  }

  /** Whether a body is at rest, and so costs nothing. A push or a touch wakes it. */
  isSleeping(entity: Entity): boolean {
    return this.#find("check the sleep of", entity).body.isSleeping();
  }

  /** Sets a dynamic body's velocity. */
  setVelocity(entity: Entity, velocity: Vec3Like): void {
    const [{ body }, vector] = this.#prepare("set the velocity of", entity, velocity, false);
    body.setLinvel(vector, true);
  }

  /** Sets a dynamic body's spin. */
  setAngularVelocity(entity: Entity, spin: Vec3Like): void {
    const [{ body }, vector] = this.#prepare("set the spin of", entity, spin, false);
    body.setAngvel(vector, true);
  }

  /** Changes a dynamic body's momentum at once, at a point or else at its centre of mass. */
  applyImpulse(entity: Entity, impulse: Vec3Like, point?: Vec3Like): void {
    const action = "apply an impulse to";
    const at = point && vectorOf(checkVec3("apply an impulse", "the point", point));
    const [{ body }, vector] = this.#prepare(action, entity, impulse, true);
    if (at) body.applyImpulseAtPoint(vector, at, true);
    else body.applyImpulse(vector, true);
  }

  /** Changes a dynamic body's angular momentum at once. */
  applyTorqueImpulse(entity: Entity, impulse: Vec3Like): void {
    const [{ body }, vector] = this.#prepare("apply a torque impulse to", entity, impulse, true);
    body.applyTorqueImpulse(vector, true);
  }

  /** Pushes a dynamic body during the next step alone, at a point or else at its centre of mass. */
  applyForce(entity: Entity, force: Vec3Like, point?: Vec3Like): void {
    const action = "apply a force to";
    const at = point && vectorOf(checkVec3("apply a force", "the point", point));
    const [record, vector] = this.#prepare(action, entity, force, true);
    if (at) record.body.addForceAtPoint(vector, at, true);
    else record.body.addForce(vector, true);
    spaceOf(action, this).forced.add(record);
  }

  /** Twists a dynamic body during the next step alone. */
  applyTorque(entity: Entity, torque: Vec3Like): void {
    const action = "apply a torque to";
    const [record, vector] = this.#prepare(action, entity, torque, true);
    record.body.addTorque(vector, true);
    spaceOf(action, this).forced.add(record);
  }

  /** Puts any body, and its `Transform`, somewhere else without hitting what lies between. It keeps its velocity. */
  teleport(entity: Entity, position: Vec3Like, rotation?: QuatLike): void {
    const action = "teleport";
    const space = spaceOf(action, this);
    const record = this.#find(action, entity);
    const { world } = space;
    if (record.entity !== entity) {
      throw new Error(
        `Cannot teleport ${space.label(entity)}: it is part of an ancestor's body. Teleport that`,
      );
    }
    const { qx, qy, qz, qw } = rotation
      ? { qx: 0, qy: 0, qz: 0, qw: 1 }
      : checkedPoseOf(space, action, entity);
    const placement = placementOf({
      position: vectorOf(checkVec3(action, "the position", position)),
      rotation: rotationOf(checkQuat(action, "the rotation", rotation ?? [qx, qy, qz, qw])),
    });
    teleport(space, record, placement);
    const character = world.tryGet(entity, Character);
    character?.launch(character.verticalSpeed);
  }

  /** Sets the motor of an entity's hinge, or with `undefined` lets it turn freely. */
  setMotor(entity: Entity, motor: Motor | undefined): void {
    const action = "set a motor";
    const space = spaceOf(action, this);
    const { kind } = space.world.get(entity, Joint);
    const checked = motor && checkMotor(action, motor);
    const record = space.joints.get(entity);
    const holds = record !== undefined && isConnected(space, record);
    if (kind === "hinge" && holds) return driveHinge(space, record, checked);
    throw new Error(
      `Cannot ${action} on ${space.label(entity)}: ${
        holds ? "its joint is no hinge" : "one of its joint's ends has no body"
      }`,
    );
  }

  /** Frees Rapier's memory. The game calls it. */
  dispose(): void {
    spaces.get(this)?.free();
  }

  #find(action: string, entity: Entity): BodyRecord {
    const space = spaceOf(`${action} a body`, this);
    const { world } = space;
    if (!Number.isSafeInteger(entity)) refuse(`${action} a body`, "it", "an entity", entity);
    const record = space.bodies.get(this.bodyOf(entity)!);
    if (record) return record;
    const cause = world.isAlive(entity)
      ? "it has no body. Add a RigidBody or a Collider; one that a system adds is there once that system has returned"
      : "it was despawned. Check world.isAlive first";
    throw new Error(`Cannot ${action} ${space.label(entity)}: ${cause}`);
  }

  #findDynamic(action: string, entity: Entity): BodyRecord {
    const record = this.#find(action, entity);
    if (record.role === "dynamic") return record;
    const kind = record.role === "character"
      ? "a Character"
      : record.role === "implicit"
      ? "fixed"
      : record.role;
    throw new Error(
      `Cannot ${action} ${
        spaceOf(action, this).label(entity)
      }: it is ${kind}, not dynamic. Check physics.isDynamic first`,
    );
  }

  /** Finds a body that is about to be pushed, and checks the push. */
  #prepare(
    action: string,
    entity: Entity,
    push: Vec3Like,
    isByMass: boolean,
  ): [BodyRecord, Vector] {
    const record = this.#findDynamic(action, entity);
    const vector = vectorOf(checkVec3(`${action} a body`, "the vector", push));
    const space = spaceOf(action, this);
    if (space.staleMass.has(record)) distributeMass(space, record);
    if (isByMass) {
      checkRange(
        `${action} a body`,
        "its size over the body's mass",
        lengthOf(vector) / record.body.mass(),
        0,
        LARGEST,
      );
    }
    unfreeze(space, record);
    return [record, vector];
  }
}
