import { WORLD_LIMIT } from "@basalt/voxel";
import { assert, assertEquals, assertThrows } from "@std/assert";
import { assertNear, DOWN, Scene } from "../fixtures_test.ts";
import { Character, Collider, RigidBody } from "../mod.ts";
import { BlockScene, endlessPlain } from "./fixtures_test.ts";
import { VoxelCollision, VoxelGround } from "./mod.ts";
import { chunkOf, keyOf } from "./patch_keys.ts";

Deno.test("every chunk has its own patch key, and those of bounded worlds are as in old saves", () => {
  assertEquals([keyOf(1, 2, 3), keyOf(255, 63, 255)], [49_218, 4_194_303]);
  const places = [-131_072, -256, -1, 0, 255, 256, 131_071];
  for (
    const chunk of places.flatMap((x) => places.flatMap((z) => [0, 63].map((y) => ({ x, y, z }))))
  ) {
    assertEquals(chunkOf(keyOf(chunk.x, chunk.y, chunk.z)), chunk);
  }
});

Deno.test("a cast with no range ends, and one that is too long or too wide is refused", () => {
  const counter = { columns: 0 };
  using scene = new BlockScene(() => endlessPlain(undefined, counter));
  const { physics } = scene;
  const ball = Collider.ball(1);
  assertEquals(physics.raycast([8, 9, 8], [1, 0, 0]), undefined);
  assertEquals(physics.castShape(ball, [8, 9, 8], [1, 0, 0]), undefined);
  assertEquals(counter.columns, 65);
  assertEquals(physics.raycast([-1e6, 1e5, 8], DOWN)?.point, [-1e6, 4, 8]);
  scene.blocks.edit(2000, 9, 8, "stone");
  assertEquals(physics.raycast([8, 9.5, 8.5], [1, 0, 0], 3000)?.distance, 1992);
  assertNear([physics.castShape(ball, [8, 9.5, 8.5], [1, 0, 0], 3000)!.distance], [1991]);

  const huge = Collider.box(1e5, 1, 1e5);
  assertThrows(() => physics.raycast([0, 9, 0], [1, 0, 0], 1e6), Error, "at most 8192");
  assertThrows(() => physics.overlap(huge, [0, 20, 0]), RangeError, "may reach 64 m");
  assertThrows(() => physics.castShape(huge, [0, 20, 0], DOWN), RangeError, "may reach 64 m");
  assertEquals(
    physics.overlap(huge, [0, 2, 0], { exclude: scene.world.query(VoxelGround).first() }),
    [],
  );
});

Deno.test("huge bodies, sensors and characters generate only the chunks near their centres", () => {
  const counter = { columns: 0 };
  using scene = new BlockScene(() => endlessPlain(undefined, counter));
  scene.spawn([0, 2, 0], RigidBody.dynamic(), Collider.box(1e5, 1, 1e5));
  scene.spawn([0, 20, 0], RigidBody.kinematic(), Collider.box(1e6, 1, 1e6, { sensor: true }));
  scene.spawn([0, 25, 0], new Character({ radius: 1000 }));
  scene.game.step(2);
  assert(counter.columns <= 121, `it generated ${counter.columns} columns`);
});

Deno.test("past the limit of an endless world is air", () => {
  using scene = new BlockScene(endlessPlain, { smooth: true });
  const hero = scene.spawn([WORLD_LIMIT - 1, 4.02, 0], new Character());
  const ball = scene.ball([0, 4.5, -WORLD_LIMIT - 3]);
  scene.world.get(hero, Character).walk(5, 0);
  scene.game.step(90);
  assert(scene.positionOf(hero)[1] < 0 && scene.positionOf(ball)[1] < 0);
});

Deno.test("a VoxelCollision of an endless world follows the bodies", () => {
  using scene = new Scene();
  const blocks = endlessPlain();
  const collision = new VoxelCollision(blocks, scene.physics);
  const ball = scene.ball([-500.5, 5, 300.5]);
  scene.game.step(60);
  assertNear(scene.positionOf(ball), [-500.5, 4.5, 300.5], 0.01);
  assertEquals(scene.physics.raycast([1e6, 9, 0], DOWN)?.entity, collision.entity);
  blocks.fillBox([-502, 3, 299], [-499, 4, 302], "empty");
  blocks.edit(9000, 3, 0, "empty");
  assertEquals(collision.refresh(blocks.drainChanges().chunks), 1);
  scene.game.step(60);
  assertNear(scene.positionOf(ball), [-500.5, 3.5, 300.5], 0.01);
  assertThrows(
    () => new VoxelCollision(blocks, scene.physics),
    Error,
    "already has an endless world",
  );
  scene.world.despawn(collision.entity);
  assertEquals(scene.physics.counts().colliders, 1);
});
