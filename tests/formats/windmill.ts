/**
 * A game that is saved with every part of physics' second layout in use. A stored save holds it, so keep
 * its types and systems.
 *
 * @module
 */
import type { Feature, Game } from "@basalt/core";
import { Collider, installPhysics, Joint, Physics, type Rapier, RigidBody } from "@basalt/physics";
import { CullState, Transform } from "@basalt/scene";

export const windmill = (rapier: Rapier): Feature[] => [installPhysics({ rapier })];

/** Brings a new game to the moment at which it was saved. */
export function buildWindmill(game: Game): void {
  const { world } = game;
  const cube = (x: number, ...parts: object[]) =>
    world.spawn([Transform({ x, y: 5 }), RigidBody.dynamic(), Collider.box(1, 1, 1), parts]);
  const post = world.spawn([Transform({ y: 5 }), RigidBody.fixed()]);
  const sails = cube(0, Joint.hinge(post, { axis: [0, 1, 0] }));
  cube(3, Joint.ball(post, { swing: 0.5 }));
  const broken = cube(6, Joint.fixed(post));
  const culled = [cube(9, CullState), cube(12, CullState)];
  world.resource(Physics).setMotor(sails, { velocity: 0.02 });
  for (const entity of culled.toReversed()) {
    world.get(entity, CullState).isActive = false;
    game.step();
  }
  world.despawn(broken);
  const raft = cube(15, Joint.fixed(post));
  for (let z = 1; z < 20; z++) {
    world.spawn([Transform({ z }), Collider.box(1, 1, 1)], { parent: raft });
  }
}
