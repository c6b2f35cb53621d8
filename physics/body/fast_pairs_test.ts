import type { Entity, Vec3 } from "@basalt/core";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { assertNear, type Scene, weightless } from "../fixtures_test.ts";
import { Collider, CollisionStarted, RigidBody } from "../mod.ts";

function shot(
  scene: Scene,
  at: Vec3,
  velocity: Vec3,
  shape = Collider.ball(0.05),
  mass = 1,
): Entity {
  return scene.spawn(at, RigidBody.dynamic({ ccd: true, velocity, mass }), shape);
}

const PLATE = Collider.box(0.02, 4, 4);

for (
  const [speed, otherSpeed] of [[30, 0], [180, 0], [390, 0], [150, -150], [300, 100], [20, -300]]
) {
  Deno.test(`ccd bodies at ${speed} and ${otherSpeed} m/s collide, from any distance`, () => {
    for (const shape of [PLATE, Collider.ball(0.05)]) {
      for (let distance = 0.3; distance < 9; distance += 0.61) {
        using scene = weightless();
        const first = shot(scene, [0, 0, 0], [speed, 0, 0]);
        const second = shot(scene, [distance, 0, 0], [otherSpeed, 0, 0], shape);
        const collisions = scene.game.collect(CollisionStarted);
        scene.game.step(24);
        const where = `a ${shape.shape.kind} at ${distance}`;
        assert(scene.positionOf(first)[0] < scene.positionOf(second)[0], `it passed ${where}`);
        assertAlmostEquals(scene.physics.velocityOf(first)[0], (speed + otherSpeed) / 2, 1, where);
        assert(collisions.length > 0, `no event for ${where}`);
      }
    }
  });
}

Deno.test("ccd bodies collide where their ways cross, and not where they miss", () => {
  const sideSpeedAfter = (height: number) => {
    using scene = weightless();
    const first = shot(scene, [-4.5, 0, 0], [180, 0, 0], Collider.ball(0.1));
    shot(scene, [0, height, -4.5], [0, 0, 180], Collider.ball(0.1));
    scene.game.step(5);
    return scene.physics.velocityOf(first)[2];
  };
  assertAlmostEquals(sideSpeedAfter(0), 90, 2);
  assertEquals(sideSpeedAfter(0.3), 0);
});

Deno.test("a ccd body bounces off another", () => {
  using scene = weightless();
  shot(scene, [10.7, 0, 0], [0, 0, 0], PLATE, 1e6);
  const ball = shot(scene, [0, 0, 0], [180, 0, 0], Collider.ball(0.05, { restitution: 1 }));
  scene.game.step(10);
  assertNear(scene.physics.velocityOf(ball), [-180, 0, 0], 2);
});

Deno.test("a ccd body hits one that sleeps or was just teleported, alike after a load", () => {
  for (const isTeleported of [false, true]) {
    using scene = weightless();
    const plate = shot(scene, [isTeleported ? 90 : 2, 0, 0], [0, 0, 0], PLATE, 1e4);
    scene.game.step(90);
    if (isTeleported) scene.physics.teleport(plate, [2, 0, 0]);
    const ball = shot(scene, [0, 0, 0], [300, 0, 0]);
    const save = scene.game.save();
    scene.game.step(5);
    assertNear(scene.positionOf(ball), [1.94, 0, 0], 0.03);
    const digest = scene.game.digest();
    scene.game.load(save);
    scene.game.step(5);
    assertEquals(scene.game.digest(), digest);
  }
});
