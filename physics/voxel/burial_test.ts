import { GameRandom, type Vec3 } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertFalse } from "@std/assert";
import { assertNear, Scene } from "../fixtures_test.ts";
import { Character, Collider, Joint, RigidBody } from "../mod.ts";
import { BlockScene } from "./fixtures_test.ts";
import { VoxelCollision } from "./mod.ts";

/** Rock 60 high, with a tunnel along z at x = 20, from y = 4 to 6. */
function mine(): BlockScene {
  return new BlockScene(() => {
    const blocks = new VoxelWorld({ chunksX: 3, chunksY: 4, chunksZ: 3 });
    blocks.fillBox([0, 0, 0], [48, 60, 48], "stone");
    blocks.fillBox([20, 4, 0], [21, 6, 48], "empty");
    return blocks;
  });
}

Deno.test("a miner leaves a cave-in by its nearer end, whatever its size", () => {
  for (const [radius, height] of [[0.3, 1.8], [0.5, 2], [0.1, 0.5]]) {
    using scene = mine();
    const miner = scene.spawn([20.5, 4, 20.5], new Character({ radius, height }));
    scene.game.step(5);
    scene.blocks.fillBox([20, 4, 16], [21, 6, 23], "sand");
    scene.game.step();
    assertNear(scene.positionOf(miner), [20.5, 4, 23 + radius], 0.03);
    const character = scene.world.get(miner, Character);
    assertFalse(character.isCrushed);
    character.walk(0, 3);
    scene.game.step(60);
    assertNear(scene.positionOf(miner), [20.5, 4, 26 + radius], 0.03);
  }
});

Deno.test("with no free space near it is crushed and stays, until it is dug out", () => {
  using scene = mine();
  const miner = scene.spawn([20.5, 4.02, 20.5], new Character());
  const character = scene.world.get(miner, Character);
  scene.blocks.fillBox([20, 4, 0], [21, 6, 48], "sand");
  character.walk(3, 0);
  scene.game.step(30);
  assertEquals([character.isCrushed, scene.positionOf(miner)], [true, [20.5, 4.02, 20.5]]);
  character.walk(0, 0);
  scene.blocks.fillBox([20, 4, 21], [21, 6, 22], "empty");
  scene.game.step();
  assertFalse(character.isCrushed);
  assertNear(scene.positionOf(miner), [20.5, 4.02, 21.32]);
});

Deno.test("a block at its head moves it aside, and not through a thin floor", () => {
  using scene = BlockScene.level(2);
  scene.blocks.fillBox([0, 1, 0], [32, 3, 32], "empty");
  const hero = scene.spawn([16.2, 4, 16.5], new Character());
  scene.game.step(5);
  scene.blocks.fillBox([13, 5, 6], [26, 12, 26], "stone");
  scene.game.step(5);
  assertNear(scene.positionOf(hero), [12.68, 4.02, 16.5]);
});

Deno.test("among random edits, characters that walk and jump are never left inside a block", () => {
  const terrain = { seed: 3, groundHeight: 14, amplitude: 6, scale: 10 };
  using scene = new BlockScene(() =>
    new VoxelWorld({ chunksX: 3, chunksY: 2, chunksZ: 3, terrain })
  );
  const random = new GameRandom(1);
  const { blocks, world } = scene;
  const crowd = Array.from({ length: 20 }, (_, index) => {
    const options = {
      radius: 0.1 + index / 30,
      height: 0.5 + index / 10,
      stepHeight: index % 3 * 0.55,
    };
    return scene.spawn([5 + 2 * index, 26, 24], new Character(options));
  });
  let checks = 0;
  for (let step = 0; step < 600; step++) {
    const chosen = crowd[step % 20];
    const [x, y, z] = scene.positionOf(chosen);
    const near = (at: number) => at + 3 * random.next() - 1.5;
    blocks.fillSphere([near(x), near(y + 2), near(z)], 1.3, step % 3 ? "empty" : "stone");
    world.get(chosen, Character).walk(
      near(24 - x) / 3 + near(0) * 4,
      near(24 - z) / 3 + near(0) * 4,
    );
    if (random.next() < 0.5) world.get(chosen, Character).jump(8);
    scene.game.step();
    for (const entity of crowd) {
      const { options: { radius, height }, isCrushed } = world.get(entity, Character);
      const [x, y, z] = scene.positionOf(entity);
      const core = Collider.cylinder(radius - 0.01, height - 0.02);
      assertFalse(isCrushed && y < 0);
      assertEquals(
        scene.physics.overlap(core, [x, y + height / 2, z], { exclude: crowd }),
        [],
      );
      if (y > 0) checks++;
    }
  }
  assert(checks > 10_000, `only ${checks} were in the world`);
});

const SHAPES = [
  Collider.box(0.6, 0.6, 0.6),
  Collider.ball(0.3),
  Collider.capsule(0.2, 0.8, { position: [0, 0.4, 0] }),
  Collider.hull([[0, 0, 0], [0.6, 0, 0], [0, 0.6, 0], [0, 0, 0.6]]),
];

for (const smooth of [false, true]) {
  Deno.test(`with smooth ${smooth}, a body gets out of a mound, asleep, spawned or teleported there`, () => {
    for (const shape of SHAPES) {
      using scene = BlockScene.level(2, { smooth });
      const spawn = (at: Vec3) => scene.spawn(at, RigidBody.dynamic({ angularDamping: 5 }), shape);
      const sleeper = spawn([10.2, 4.3, 16]);
      const visitor = spawn([2, 4.3, 2]);
      scene.game.step(400);
      assert(scene.physics.isSleeping(sleeper));
      scene.blocks.fillBox([5, 4, 5], [27, 7, 27], "dirt");
      scene.physics.teleport(visitor, [20, 5, 12]);
      const bodies = [sleeper, visitor, spawn([20, 3, 20])];
      scene.game.step(120);
      assertNear(bodies.map((body) => scene.positionOf(body)[1]), [7.2, 7.2, 7.2], 0.25);
    }
  });
}

Deno.test("a buried body stays in its tunnel, and takes what is jointed to it along", () => {
  using scene = mine();
  const crate = () => [RigidBody.dynamic(), Collider.box(0.6, 0.6, 0.6)];
  const first = scene.spawn([20.5, 4.3, 20], crate());
  const second = scene.spawn([20.5, 4.3, 21], crate(), Joint.fixed(first));
  scene.game.step(10);
  scene.blocks.fillBox([20, 4, 14], [21, 6, 23], "sand");
  scene.game.step(60);
  assertNear([...scene.positionOf(first), ...scene.positionOf(second)], [
    20.5,
    4.3,
    23.32,
    20.5,
    4.3,
    24.32,
  ], 0.03);
});

Deno.test("a ring round a pillar is not buried", () => {
  using scene = BlockScene.level(1);
  scene.blocks.fillBox([8, 4, 8], [9, 8, 9], "stone");
  const sides = [-1, 1].flatMap((side) => [
    Collider.box(0.2, 0.2, 2, { position: [side, 0, 0] }),
    Collider.box(2, 0.2, 0.2, { position: [0, 0, side] }),
  ]);
  const ring = scene.spawn([8.5, 6, 8.5], RigidBody.dynamic(), Collider.compound(sides));
  scene.game.step(90);
  assertNear(scene.positionOf(ring), [8.5, 4.1, 8.5], 0.02);
});

Deno.test("a VoxelCollision frees what its blocks bury too", () => {
  for (const smooth of [false, true]) {
    using scene = new Scene();
    const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2 });
    blocks.fillBox([0, 0, 0], [32, 4, 32], "stone");
    const collision = new VoxelCollision(blocks, scene.physics, { smooth });
    const hero = scene.spawn([10, 4, 10], new Character());
    const ball = scene.ball([16, 4.5, 16.2]);
    scene.game.step(100);
    blocks.fillBox([0, 4, 0], [32, 7, 32], "stone");
    collision.refresh(blocks.drainChanges().chunks);
    scene.game.step(30);
    assertNear([scene.positionOf(hero)[1], scene.positionOf(ball)[1]], [7.02, 7.5], 0.02);
  }
});
