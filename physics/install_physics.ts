import {
  type Codec,
  type Entity,
  type Feature,
  Phases,
  type SystemSet,
  systemSet,
  type Vec3Like,
  type World,
} from "@basalt/core";
import { checkOptions, oncePerGame } from "@basalt/core/support";
import { installTransforms } from "@basalt/scene";
import { setVelocities } from "./body/activity.ts";
import { build, detachCollider, followReparenting, removeOwnBody } from "./body/bodies.ts";
import { followEdits } from "./body/edits.ts";
import { RigidBody } from "./body/rigid_body.ts";
import { Character } from "./character/character.ts";
import { Collider } from "./collider/collider.ts";
import { CollisionEnded, CollisionStarted, SensorEntered, SensorExited } from "./contact/events.ts";
import { Joint } from "./joint/joint.ts";
import { addJoint, listIfAdjusted, removeJoint } from "./joint/joints.ts";
import { checkVec3 } from "./math/checks.ts";
import { Physics, physicsOf, spaceOf } from "./physics.ts";
import { apiOf, type Rapier } from "./rapier/load_rapier.ts";
import {
  decodeSpace,
  type EncodedSpace,
  encodeSpace,
  newSpace,
  savedVelocities,
} from "./space/codec.ts";
import { drawColliders } from "./space/debug_lines.ts";
import { Ground, removeGround } from "./space/ground.ts";
import type { Space } from "./space/space.ts";
import { step } from "./space/step.ts";

/** Options for {@linkcode installPhysics}. */
export interface PhysicsOptions {
  /** What `await loadRapier()` gave. */
  readonly rapier: Rapier;
  /** By default `[0, -9.81, 0]`. */
  readonly gravity?: Vec3Like;
}

/** Rapier's step, within `Phases.physics`. */
export const PhysicsStep: SystemSet = systemSet("PhysicsStep");

/** The velocities for a space that must be built afresh, once its entities are back. */
const pendingVelocities = new WeakMap<Space, Map<Entity, number[]>>();

/**
 * Makes the feature that simulates bodies, once in each fixed step, between `fixedUpdate` and `postPhysics`.
 * It brings `installTransforms()` with it.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Collider, installPhysics, loadRapier, Physics, RigidBody } from "@basalt/physics";
 * import { Transform } from "@basalt/scene";
 * import { assertEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installPhysics({ rapier: await loadRapier() })] });
 * const ball = game.world.spawn([Transform({ y: 5 }), RigidBody.dynamic(), Collider.ball(0.5)]);
 * assertEquals(game.world.resource(Physics).raycast([0, 9, 0], [0, -1, 0], 20)?.entity, ball);
 * ```
 */
export function installPhysics(options: PhysicsOptions): Feature {
  const action = "install physics";
  checkOptions(action, options, ["rapier", "gravity"]);
  const rapier = apiOf(action, options.rapier);
  const gravity = checkVec3(action, "gravity", options.gravity ?? [0, -9.81, 0]);
  const install: Feature = (game) => {
    const { world } = game;
    const codec: Codec<Physics, EncodedSpace> = {
      encode: (physics) => encodeSpace(spaceOf("capture physics", physics)),
      decode(data) {
        const space = decodeSpace(rapier, world, data);
        if (data.rapier.value.version !== rapier.version()) {
          pendingVelocities.set(space, savedVelocities(data));
        }
        return physicsOf(space);
      },
    };
    installTransforms()(game);
    world.insert(physicsOf(newSpace(rapier, world, gravity)));
    followEdits(world, spaceIn);
    game.register({
      "physics.Physics": { type: Physics, codec },
      "physics.RigidBody": RigidBody,
      "physics.Collider": Collider,
      "physics.Joint": Joint,
      "physics.Character": Character,
      "physics.CollisionStarted": CollisionStarted,
      "physics.CollisionEnded": CollisionEnded,
      "physics.SensorEntered": SensorEntered,
      "physics.SensorExited": SensorExited,
    })
      .observe(RigidBody, { onAdd: inSpace(build), onRemove: inSpace(removeRigidBody) })
      .observe(Character, { onAdd: inSpace(build), onRemove: inSpace(removeCharacter) })
      .observe(Collider, { onAdd: inSpace(build), onRemove: inSpace(detachCollider) })
      .observe(Joint, { onAdd: inSpace(addJoint), onRemove: inSpace(removeJoint) })
      .observe(Ground, { onRemove: inSpace(removeGround) })
      .onReparent(inSpace(followReparenting))
      .onRestore(rebuildIndexes)
      .onRestore(rebuildIfPending)
      .addSystem(Phases.visibility, (world) => drawColliders(spaceIn(world)), {
        name: "drawColliders",
        transient: true,
      })
      .addSystem(Phases.physics, (world) => step(spaceIn(world)), {
        name: "stepPhysics",
        inSet: PhysicsStep,
      });
  };
  return oncePerGame(install, { name: "physics", options: { rapier: options.rapier, gravity } });
}

function spaceIn(world: World): Space {
  return spaceOf("use physics", world.resource(Physics));
}

function inSpace(
  change: (space: Space, entity: Entity) => void,
): (world: World, entity: Entity) => void {
  return (world, entity) => change(spaceIn(world), entity);
}

// An entity that was refused for having both must not lose the body of the one that it keeps.
function removeRigidBody(space: Space, entity: Entity): void {
  if (space.bodies.get(entity)?.role !== "character") removeOwnBody(space, entity);
}

function removeCharacter(space: Space, entity: Entity): void {
  if (space.bodies.get(entity)?.role === "character") removeOwnBody(space, entity);
}

/** These tables need the components, which are not yet back when the space is decoded. */
function rebuildIndexes(world: World): void {
  const space = spaceIn(world);
  for (const { entity, role } of space.driven) {
    if (role === "character") space.characterOwners.set(world.get(entity, Character), entity);
  }
  for (const record of space.joints.values()) listIfAdjusted(space, record);
}

function rebuildIfPending(world: World): void {
  const space = spaceIn(world);
  const velocities = pendingVelocities.get(space);
  if (!velocities) return;
  pendingVelocities.delete(space);
  for (const type of [RigidBody, Character, Collider]) {
    for (const entity of world.query(type).simulated().entities()) {
      build(space, entity);
    }
  }
  for (const [entity, saved] of velocities) {
    if (space.bodies.has(entity)) setVelocities(space.bodies.get(entity)!, saved);
  }
  world.query(Joint).simulated().each((entity, { other, options }) => {
    if (world.isAlive(other) && world.isAlive(options.body ?? entity)) addJoint(space, entity);
  });
}
