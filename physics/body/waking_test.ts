import type { Entity, Part } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert } from "@std/assert";
import { assertNear, Scene, weightless } from "../fixtures_test.ts";
import { Collider, RigidBody } from "../mod.ts";

const CUBE = Collider.box(1, 1, 1);

function sleepingCrate(scene: Scene): Entity {
  scene.floor();
  const crate = scene.spawn([0, 0.5, 0], RigidBody.dynamic(), CUBE);
  scene.game.step(120);
  assert(scene.physics.isSleeping(crate));
  return crate;
}

const WALL = Collider.mesh([-0.5, -2, -2, -0.5, -2, 2, -0.5, 3, 0], [0, 1, 2]);
const BLOCKERS: Record<string, Part[]> = {
  "a lone collider": [CUBE],
  "a fixed body": [RigidBody.fixed(), CUBE],
  "a kinematic body": [RigidBody.kinematic(), CUBE],
  "a heavy dynamic body": [RigidBody.dynamic({ mass: 1e4 }), CUBE],
  "a compound": [Collider.compound([CUBE])],
  "a mesh": [WALL],
};

for (const [name, parts] of Object.entries(BLOCKERS)) {
  for (const how of ["spawned", "teleported"]) {
    Deno.test(`${name} that is ${how} into a sleeper pushes it out`, () => {
      using scene = new Scene();
      const early = how === "teleported" ? scene.spawn([9, 0.5, 0], parts) : undefined;
      const crate = sleepingCrate(scene);
      if (early === undefined) scene.spawn([0.8, 0.5, 0], parts);
      else scene.physics.teleport(early, [0.8, 0.5, 0]);
      for (let step = 0; step < 3; step++) {
        scene.game.load(scene.game.save());
        scene.game.step();
      }
      scene.game.step(90);
      assertNear(scene.positionOf(crate), [-0.2, 0.5, 0], 0.03);
    });
  }
}

Deno.test("a kinematic body that jumps into a sleeper and stops there pushes it out", () => {
  using scene = new Scene();
  const block = scene.spawn([9, 0.5, 0], RigidBody.kinematic(), CUBE);
  const crate = sleepingCrate(scene);
  scene.world.get(block, Transform).x = 0.8;
  scene.game.step();
  scene.game.load(scene.game.save());
  scene.game.step(90);
  assertNear(scene.positionOf(crate), [-0.2, 0.5, 0], 0.03);
});

Deno.test("a weightless body that is spawned into a sleeper parts from it", () => {
  using scene = weightless();
  const sleeper = scene.ball([0, 0, 0]);
  scene.game.step(120);
  const other = scene.ball([0.5, 0, 0]);
  scene.game.step(90);
  assert(scene.positionOf(other)[0] - scene.positionOf(sleeper)[0] > 0.98);
});

Deno.test("a sleeper stays asleep beside a new collider, and in one of another layer", () => {
  using scene = new Scene();
  const crate = sleepingCrate(scene);
  scene.spawn([1.1, 0.5, 0], CUBE);
  scene.spawn([0.5, 0.5, 0], Collider.box(1, 1, 1, { collidesWith: 2 }));
  scene.game.step(2);
  assert(scene.physics.isSleeping(crate));
});
