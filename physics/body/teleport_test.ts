import { Transform, worldPoseOf } from "@basalt/scene";
import { assertEquals } from "@std/assert";
import { assertNear, DOWN, Scene, weightless } from "../fixtures_test.ts";
import { Character, Collider, RigidBody } from "../mod.ts";

const BODIES = {
  fixed: () => [RigidBody.fixed(), Collider.box(1, 1, 1)],
  kinematic: () => [RigidBody.kinematic(), Collider.box(1, 1, 1)],
  dynamic: () => [RigidBody.dynamic(), Collider.box(1, 1, 1)],
  character: () => [new Character()],
  collider: () => [Collider.box(1, 1, 1)],
};

for (const [name, makeParent] of Object.entries(BODIES)) {
  Deno.test(`a teleported ${name} takes every kind of descendant along, and flings nothing`, () => {
    for (const makeChild of Object.values(BODIES)) {
      using scene = weightless();
      const { world, game, physics } = scene;
      const root = scene.spawn([0, 0, 0], makeParent());
      const middle = world.spawn([Transform({ x: 1 })], { parent: root });
      const child = world.spawn([Transform({ x: 1 }), makeChild()], { parent: middle });
      const crate = scene.spawn([3.01, 0, 0], BODIES.dynamic());
      game.step(5);
      physics.teleport(root, [100, 0, 0], [0, 1, 0, 1]);
      for (const steps of [0, 3]) {
        game.step(steps);
        const { x, y, z } = worldPoseOf(world, child);
        assertNear([x, y, z], [100, 0, -2]);
        assertEquals([
          physics.raycast([100, 9, -2], DOWN)?.entity,
          physics.raycast([2, 9, 0], DOWN),
        ], [child, undefined]);
      }
      assertNear([...physics.velocityOf(crate), ...physics.velocityOf(child)], [0, 0, 0, 0, 0, 0]);
    }
  });
}

Deno.test("writing a character's Transform flings nothing with the body that it carries", () => {
  using scene = new Scene();
  scene.floor();
  const hero = scene.spawn([0, 0, 0], new Character());
  scene.world.spawn([Transform({ x: 2, y: 0.6 }), BODIES.kinematic()], { parent: hero });
  const crate = scene.spawn([3, 0.5, 0], BODIES.dynamic());
  scene.game.step(10);
  scene.world.get(hero, Transform).x = 40;
  scene.game.step(2);
  assertNear(scene.positionOf(crate), [3, 0.5, 0], 0.02);
});
