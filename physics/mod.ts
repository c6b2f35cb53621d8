/**
 * Rigid bodies, colliders, joints, characters and queries, on Rapier. It runs headless, and joins snapshots,
 * saves and digests.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { Collider, installPhysics, loadRapier, RigidBody } from "@basalt/physics";
 * import { Transform } from "@basalt/scene";
 * import { assertAlmostEquals } from "@std/assert";
 *
 * using game = Game.boot({ features: [installPhysics({ rapier: await loadRapier() })] });
 * game.world.spawn([Transform({ y: -0.5 }), Collider.box(20, 1, 20)]);
 * const ball = game.world.spawn([Transform({ y: 5 }), RigidBody.dynamic(), Collider.ball(0.5)]);
 * game.step(120);
 * assertAlmostEquals(game.world.get(ball, Transform).y, 0.5, 0.01);
 * ```
 *
 * @module
 */
export type { Quat, Vec3 } from "@basalt/core";
export {
  type BodyKind,
  type DynamicBodyOptions,
  type KinematicBodyOptions,
  RigidBody,
} from "./body/rigid_body.ts";
export { Character, type CharacterOptions } from "./character/character.ts";
export { Collider, type ColliderOptions } from "./collider/collider.ts";
export type { PlacedShape, Shape } from "./collider/shape.ts";
export {
  CollisionEnded,
  CollisionEvent,
  CollisionStarted,
  SensorEntered,
  SensorEvent,
  SensorExited,
} from "./contact/events.ts";
export { installPhysics, type PhysicsOptions } from "./install_physics.ts";
export {
  type BallOptions,
  type HingeOptions,
  Joint,
  type JointKind,
  type JointOptions,
  type Motor,
} from "./joint/joint.ts";
export { Physics, type PhysicsCounts } from "./physics.ts";
export type { PhysicsHit, QueryOptions, ShapeQueryOptions } from "./query/queries.ts";
export { loadRapier, type Rapier } from "./rapier/load_rapier.ts";
export { type RagdollBone, type RagdollOptions, spawnRagdoll } from "./ragdoll/spawn_ragdoll.ts";
