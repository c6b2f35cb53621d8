// Each run gives one dynamic body many child colliders, steps once and despawns it. Bare Rapier is given
// the same colliders, but has no entities to make and no mass to share out.
import { Collider, installPhysics, loadRapier, Physics, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import * as RAPIER from "@dimforge/rapier3d-compat";
import { compare, type Contender, warmGame } from "./harness.ts";

const WIDTH = 50;
const SPACING = 1.5;

const rapier = await loadRapier(RAPIER);

const placeOf = (index: number) => ({
  x: SPACING * (index % WIDTH),
  z: SPACING * Math.floor(index / WIDTH),
});

function basalt(count: number): Contender {
  const game = warmGame([installPhysics({ rapier })]);
  const { world } = game;
  const cube = Collider.box(1, 1, 1);
  let mass = 0;
  return {
    isSlow: true,
    run() {
      const raft = world.spawn([Transform, RigidBody.dynamic()]);
      for (let index = 0; index < count; index++) {
        world.spawn([Transform(placeOf(index)), cube], { parent: raft });
      }
      game.step();
      mass = world.resource(Physics).massOf(raft);
      world.despawn(raft);
    },
    checksum: () => Math.round(mass),
  };
}

function bare(count: number): Contender {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  let mass = 0;
  return {
    isSlow: true,
    run() {
      const raft = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
      for (let index = 0; index < count; index++) {
        const { x, z } = placeOf(index);
        world.createCollider(
          RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(x, 0, z),
          raft,
        );
      }
      world.step();
      mass = raft.mass();
      world.removeRigidBody(raft);
    },
    checksum: () => Math.round(mass),
  };
}

for (const [name, count] of [["1k", 1000], ["4k", 4000]] as const) {
  compare(`${name} child colliders on one body`, () => count, {
    basalt: basalt(count),
    rapier: bare(count),
  });
}
