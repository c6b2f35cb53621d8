// Each run gives one dynamic body many child colliders, steps once and despawns it. Bare Rapier
// gets the same colliders, but does not create entities or distribute mass.
import { Collider, installPhysics, loadRapier, Physics, RigidBody } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import * as RAPIER from "@dimforge/rapier3d-compat";
import { type BenchCase, compare, warmGame } from "./harness.ts";

const WIDTH = 50;
const SPACING = 1.5;

const rapier = await loadRapier(RAPIER);

const placeOf = (index: number) => ({
  x: SPACING * (index % WIDTH),
  z: SPACING * Math.floor(index / WIDTH),
});

function basalt(count: number): BenchCase {
  const game = warmGame([installPhysics({ rapier })]);
  const { world } = game;
  const cube = Collider.box(1, 1, 1);
  let mass = 0;
  return {
    isSlow: true,
    run() {
      const body = world.spawn([Transform, RigidBody.dynamic()]);
      for (let index = 0; index < count; index++) {
        world.spawn([Transform(placeOf(index)), cube], { parent: body });
      }
      game.step();
      mass = world.resource(Physics).massOf(body);
      world.despawn(body);
    },
    checksum: () => Math.round(mass),
  };
}

function bare(count: number): BenchCase {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  let mass = 0;
  return {
    isSlow: true,
    run() {
      const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
      for (let index = 0; index < count; index++) {
        const { x, z } = placeOf(index);
        world.createCollider(
          RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(x, 0, z),
          body,
        );
      }
      world.step();
      mass = body.mass();
      world.removeRigidBody(body);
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
