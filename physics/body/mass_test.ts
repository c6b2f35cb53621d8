import type { Entity } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assertAlmostEquals, assertEquals } from "@std/assert";
import { assertNear, type Scene, weightless } from "../fixtures_test.ts";
import { Collider, RigidBody } from "../mod.ts";

/** A row of cubes of 1 kg, from x = 0 to x = 40. */
function beam(scene: Scene, mass?: number): Entity {
  const body = scene.spawn([0, 0, 0], RigidBody.dynamic({ mass }));
  for (let x = 0; x <= 40; x++) {
    scene.world.spawn([Transform({ x }), Collider.box(1, 1, 1)], { parent: body });
  }
  return body;
}

Deno.test("a body of many colliders has its mass at once, and after a load", () => {
  using scene = weightless();
  const [natural, given] = [beam(scene), beam(scene, 5)];
  scene.game.load(scene.game.save());
  assertEquals([natural, given].map((body) => scene.physics.massOf(body)), [41, 5]);
  scene.world.despawn(scene.world.childrenOf(natural)[40]);
  assertEquals(scene.physics.massOf(natural), 40);

  scene.physics.applyImpulse(given, [0, 10, 0], [20, 0, 0]);
  assertNear(scene.physics.velocityOf(given), [0, 2, 0]);
  assertNear(scene.physics.angularVelocityOf(given), [0, 0, 0]);
});

Deno.test("a step shares out the mass, whether or not it was asked for or loaded", () => {
  const digests = ["plain", "asked", "loaded"].map((way) => {
    using scene = weightless();
    const body = beam(scene, 5);
    scene.spawn([3, 1.2, 0], RigidBody.dynamic({ velocity: [0, -3, 0] }), Collider.ball(0.5));
    if (way === "asked") scene.physics.massOf(body);
    if (way === "loaded") scene.game.load(scene.game.save());
    scene.game.step(20);
    assertAlmostEquals(scene.physics.massOf(body), 5, 1e-4);
    return scene.game.digest();
  });
  assertEquals(new Set(digests).size, 1);
});
