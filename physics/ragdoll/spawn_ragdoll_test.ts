import { Game } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Collider, installPhysics, loadRapier, Physics, spawnRagdoll } from "../mod.ts";

const features = [installPhysics({ rapier: await loadRapier() })];
const TRUNK = { name: "trunk", from: [0, 0, 0], to: [0, 1, 0], radius: 0.2 };
const ARM = { name: "arm", parent: "trunk", from: [0, 1, 0], to: [1, 1, 0], radius: 0.1 };
/** A quarter turn to the left. */
const pose = { x: 5, y: 0, z: 0, qx: 0, qy: Math.SQRT1_2, qz: 0, qw: Math.SQRT1_2 };

Deno.test("bones lie along the posed figure, share its mass, and hold together as it topples", () => {
  using game = Game.boot({ features });
  const { world } = game, physics = world.resource(Physics);
  const [trunk, arm] = spawnRagdoll(world, [TRUNK, ARM], {
    pose,
    scale: 2,
    mass: 50,
    blow: [4, 0, 0],
  });
  const hit = physics.raycast([5, 9, -1.5], [0, -1, 0])!;
  assertEquals(hit.entity, arm);
  assertAlmostEquals(hit.point[1], 2.2, 1e-3);
  assertEquals([trunk, arm].map((bone) => Math.round(physics.massOf(bone))), [40, 10]);
  assertEquals([trunk, arm].map((bone) => physics.velocityOf(bone)[0]), [2, 4]);

  world.spawn([Transform({ y: -0.5 }), Collider.box(40, 1, 40)]);
  game.step(240);
  const low = world.copy(trunk, Transform), high = world.copy(arm, Transform);
  assert(high.y < 0.6);
  assertAlmostEquals(Math.hypot(high.x - low.x, high.y - low.y, high.z - low.z), 2, 0.02);
  world.despawn(trunk);
  assertEquals(physics.counts(), { bodies: 1, colliders: 1, joints: 0 });
});

Deno.test("a ragdoll that is refused leaves nothing", () => {
  using game = Game.boot({ features });
  for (
    const [arm, message] of [
      [{ parent: "neck" }, "parent must be an earlier bone's name"],
      [{ name: "trunk" }, "another has that name"],
      [{ to: [0, 1, 0] }, "its length"],
      [{ hinge: { limits: [1, 0] } }, "limit"],
    ]
  ) {
    assertThrows(
      () => spawnRagdoll(game.world, [TRUNK, { ...ARM, ...arm }], { pose }),
      Error,
      message,
    );
    assertEquals(game.world.query().count(), 0);
  }
});
