import { GameRandom, type Vec3 } from "@basalt/core";
import { CullState, Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import { assertNear, Scene } from "../fixtures_test.ts";
import { Character, Collider, RigidBody, SensorEntered } from "../mod.ts";
import { BlockScene } from "./fixtures_test.ts";
import { VoxelCollision, VoxelGround } from "./mod.ts";

Deno.test("a save and the colliders cost by the bodies, and not by the world", () => {
  const [small, large] = [4, 32].map((chunks) => {
    using scene = BlockScene.level(chunks);
    scene.spawn([40, 4, 40], new Character());
    scene.ball([24, 5, 24]);
    scene.game.step(10);
    return [scene.physics.counts().colliders, scene.game.save().length];
  });
  assertEquals([small[0], large[0]], [3, 3]);
  assertNear([large[1]], [small[1]], 20);
});

Deno.test("chunks follow a body, and go when it does", () => {
  using scene = BlockScene.level(16, { smooth: true });
  const ball = scene.spawn(
    [4, 4.5, 8],
    RigidBody.dynamic({ velocity: [40, 0, 0] }),
    Collider.ball(0.5),
  );
  let most = 0;
  while (scene.positionOf(ball)[0] < 240) {
    scene.game.step();
    assertNear([scene.positionOf(ball)[1]], [4.5], 0.02);
    most = Math.max(most, scene.physics.counts().colliders);
  }
  assert(most <= 6, `Rapier had ${most} colliders`);
  scene.world.despawn(ball);
  scene.game.step(60);
  assertEquals(scene.physics.counts().colliders, 0);
});

Deno.test("a thin wall stops a body at full speed, however it came by that speed", () => {
  for (const start of [2, 50.3, 57, 62.5]) {
    for (const route of ["spawned", "woken", "teleported", "thawed"]) {
      using scene = BlockScene.level(6);
      scene.blocks.fillBox([64, 4, 0], [65, 16, 96], "stone");
      const at: Vec3 = [start, 8, 40];
      const { game, physics, world } = scene;
      const body = RigidBody.dynamic({ gravityScale: 0, ccd: true });
      const bullet = scene.spawn(
        route === "teleported" ? [8, 8, 90] : at,
        body,
        Collider.ball(0.1),
      );
      if (route === "thawed") world.add(bullet, CullState({ isActive: false }));
      if (route !== "spawned") game.step(200);
      if (route === "teleported") physics.teleport(bullet, at);
      if (route === "thawed") world.remove(bullet, CullState);
      physics.setVelocity(bullet, [5000, 0, 0]);
      game.step(30);
      assertNear([scene.positionOf(bullet)[0]], [63.9], 0.1);
    }
  }
});

Deno.test("a sensor on a character or a kinematic body notices blocks", () => {
  for (const body of [RigidBody.kinematic(), new Character()]) {
    using scene = BlockScene.level(8);
    const { world, game } = scene;
    const events = game.collect(SensorEntered);
    const parent = scene.spawn([8, 30, 8], body);
    const sensor = world.spawn([Transform, Collider.ball(0.5, { sensor: true })], { parent });
    game.step(3);
    Object.assign(world.get(parent, Transform), { x: 100, y: 4.1 });
    game.step(2);
    assertEquals(events.map((event) => ({ ...event })), [{
      sensor,
      other: world.single(VoxelGround),
    }]);
  }
});

Deno.test("rays, casts and overlaps meet blocks anywhere, as they would colliders for every chunk", () => {
  const terrain = { seed: 3, groundHeight: 14, amplitude: 8, scale: 12 };
  const makeWorld = () => new VoxelWorld({ chunksX: 4, chunksY: 2, chunksZ: 4, terrain });
  using scene = new BlockScene(makeWorld);
  using whole = new Scene();
  new VoxelCollision(makeWorld(), whole.physics);
  whole.game.step();
  const random = new GameRandom(2);
  const between = (min: number, max: number) => min + (max - min) * random.next();
  const shapes = [
    Collider.ball(0.4),
    Collider.box(3, 0.5, 1),
    Collider.capsule(0.3, 2),
    Collider.ball(9),
  ];
  let hits = 0;
  for (let trial = 0; trial < 400; trial++) {
    const from: Vec3 = [between(-20, 84), between(8, 45), between(-20, 84)];
    const direction: Vec3 = [between(-1, 1), between(-0.6, 0.1), between(-1, 1)];
    const shape = shapes[trial % 4];
    const range = trial % 3 ? Infinity : 20;
    const [actual, expected] = [scene, whole].map(({ physics }) => [
      physics.raycast(from, direction, range)?.distance ?? -1,
      physics.castShape(shape, from, direction, range)?.distance ?? -1,
      physics.overlap(shape, from).length,
    ]);
    assertNear(actual, expected, 0.03);
    if (expected[1] > 0) hits++;
  }
  assert(hits > 60, `only ${hits} casts hit`);
  assertEquals(scene.physics.counts().colliders, 0);
});
