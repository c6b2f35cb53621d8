import { Game } from "@basalt/core";
import { installCulling } from "@basalt/culling";
import { Collider, installPhysics, loadRapier, Physics, RigidBody } from "@basalt/physics";
import { installRender } from "@basalt/render";
import { installVoxelRender } from "@basalt/render/voxel";
import { capture } from "@basalt/backend/testing";
import { Camera, DebugDraw, drawnPoseOf, Transform } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { pile } from "../physics/pile.ts";

const rapier = await loadRapier();

Deno.test("drawing a physics game, with every debug line, never changes its digest", async () => {
  const rules = [...pile(rapier), installCulling()];
  using headless = Game.boot({ features: rules });
  using drawn = Game.boot({ features: [installRender(), installVoxelRender(), rules] });
  const debug = Object.assign(drawn.world.resource(DebugDraw), { enabled: true, colliders: true });
  drawn.world.spawn([Transform.from({ y: 30, lookAt: [16, 8, 16] }), Camera], { transient: true });
  for (let round = 0; round < 4; round++) {
    for (const game of [headless, drawn]) game.step(10);
    await capture(drawn, { width: 32, height: 18 });
    assertEquals(drawn.digest(), headless.digest());
  }
  assert(debug.count > 40 * 12);
});

Deno.test("a teleported body is not drawn on the way", () => {
  using game = Game.boot({
    features: [installPhysics({ rapier, gravity: [0, 0, 0] }), installRender()],
  });
  const { world } = game;
  const ball = world.spawn([
    Transform,
    RigidBody.dynamic({ velocity: [60, 0, 0] }),
    Collider.ball(1),
  ]);
  game.frame(1.5 / 60);
  assertAlmostEquals(drawnPoseOf(world, ball).x, 0.5, 1e-5);
  world.resource(Physics).teleport(ball, [50, 0, 0]);
  assertEquals(drawnPoseOf(world, ball).x, 50);
});
