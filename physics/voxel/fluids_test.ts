import type { Entity, Vec3 } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { InFluid, installVoxels, type PathPoint, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { assertNear, Scene } from "../fixtures_test.ts";
import { Character, Collider, RigidBody } from "../mod.ts";
import { BlockScene, endlessPlain } from "./fixtures_test.ts";
import { followPath, installVoxelCollision } from "./mod.ts";

/** Water from 1 to 4 high, 16 m across, in the ground around the origin. */
class Pool extends BlockScene {
  constructor() {
    super(endlessPlain);
    this.fill("water");
  }

  fill(material: string): void {
    this.blocks.fillBox([-8, 1, -8], [8, 4, 8], material);
  }

  crate(at: Vec3, density: number): Entity {
    return this.spawn(at, RigidBody.dynamic(), Collider.box(1, 0.4, 1, { density }));
  }

  heightOf(entity: Entity): number {
    return this.positionOf(entity)[1];
  }

  isWet(entity: Entity): boolean {
    return this.world.has(entity, InFluid);
  }
}

Deno.test("bodies float as deep as their density says, or sink, and then sleep", () => {
  using pool = new Pool();
  const crates = [1, 250, 750, 2000].map((density, index) =>
    pool.crate([2 * index - 6, 5, -5], density)
  );
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => [-1, 1].map((z): Vec3 => [x / 2, y / 5, z / 2]))
  );
  const halfDense = { density: 500 };
  const others = [
    Collider.ball(0.5, halfDense),
    Collider.cylinder(0.6, 0.3, halfDense),
    Collider.capsule(0.2, 1.4, { density: 500, rotation: [0, 0, 0.5, 0.8] }),
    Collider.hull(corners, halfDense),
    Collider.compound(
      [-0.4, 0.4].map((x) => Collider.ball(0.3, { position: [x, 0, 0] })),
      halfDense,
    ),
  ].map((collider, index) => pool.spawn([2.5 * index - 5, 2, 3], RigidBody.dynamic(), collider));
  const byMass = pool.spawn([5, 4, -2], RigidBody.dynamic({ mass: 100 }), Collider.box(1, 0.4, 1));
  pool.game.step(720);
  assertNear(
    [...crates, byMass].map((crate) => pool.heightOf(crate)),
    [4.16, 4.1, 3.9, 1.2, 4.1],
    0.01,
  );
  assertNear(others.map((body) => pool.heightOf(body)), [4, 4, 4, 4, 4], 0.01);
  for (const body of [...crates, ...others]) {
    assert(pool.physics.isSleeping(body) && pool.isWet(body));
  }
});

Deno.test("a raft rights itself, slows down, and sinks deeper under a load", () => {
  using pool = new Pool();
  const raft = pool.world.spawn([
    Transform({ y: 4, qx: 0.28, qw: 0.96 }),
    RigidBody.dynamic({ velocity: [3, 0, 0], angularVelocity: [0, 2, 0] }),
    Collider.box(3, 0.4, 3, { density: 250 }),
  ]);
  pool.game.step(420);
  const { x, y, z, qx, qz } = pool.world.get(raft, Transform);
  assertNear([y, qx, qz], [4.1, 0, 0], 0.01);
  assert(x > 0.5 && x < 2 && pool.physics.isSleeping(raft));
  pool.spawn([x, 4.6, z], RigidBody.dynamic({ mass: 900 }), Collider.box(0.5, 0.5, 0.5));
  pool.game.step(300);
  assertAlmostEquals(pool.heightOf(raft), 4, 0.01);
});

Deno.test("a sleeping body wakes when the water goes or comes, and not for a distant edit", () => {
  using pool = new Pool();
  const crate = pool.crate([0, 4, 0], 500);
  const settle = (height: number, isWet: boolean) => {
    pool.game.step(480);
    assertAlmostEquals(pool.heightOf(crate), height, 0.01);
    assertEquals([pool.isWet(crate), pool.physics.isSleeping(crate)], [isWet, true]);
  };
  settle(4, true);
  pool.blocks.edit(7, 3, 7, "sand");
  pool.game.restore(pool.game.snapshot());
  pool.game.step();
  assert(pool.physics.isSleeping(crate));
  pool.fill("empty");
  settle(1.2, false);
  pool.fill("water");
  settle(4, true);
  const dry = endlessPlain();
  dry.fillBox([-8, 1, -8], [8, 4, 8], "empty");
  dry.drainChanges();
  pool.world.insert(dry);
  settle(1.2, false);
});

Deno.test("InFluid goes by the extent of a body or a character", () => {
  using pool = new Pool();
  const pole = Collider.box(0.2, 2, 0.2);
  const fixed = pool.spawn([0, 4.9, 0], RigidBody.fixed(), pole);
  const kinematic = pool.spawn([2, 5.1, 0], RigidBody.kinematic(), pole);
  const bare = pool.spawn([4.5, 3.9, 0.5], RigidBody.fixed());
  const hero = pool.spawn([-8.1, 4.02, 0], new Character());
  const tags = () => [fixed, kinematic, bare, hero].map((entity) => pool.isWet(entity));
  pool.game.step();
  assertEquals(tags(), [true, false, true, false]);

  pool.physics.teleport(fixed, [0, 5.1, 0]);
  pool.world.get(kinematic, Transform).y = 4.9;
  pool.blocks.edit(4, 3, 0, "empty");
  pool.blocks.edit(-8, 5, 0, "water");
  pool.game.step();
  assertEquals(tags(), [false, true, false, true]);
  pool.world.remove(kinematic, Collider);
  pool.game.step();
  assertFalse(pool.isWet(kinematic));
});

Deno.test("a character floats with its head out, swims at half speed, dives and climbs out", () => {
  using pool = new Pool();
  const character = new Character();
  const hero = pool.spawn([0, 1.02, 0], character);
  const hold = (speed: number, steps: number) => {
    for (let step = 0; step < steps; step++) {
      if (pool.isWet(hero)) character.launch(speed);
      pool.game.step();
    }
  };
  pool.game.step(360);
  assertAlmostEquals(pool.heightOf(hero), 4 - 0.75 * 1.8, 0.01);
  assert(pool.isWet(hero) && !character.isGrounded);
  character.walk(4, 0);
  pool.game.step(60);
  assertAlmostEquals(pool.positionOf(hero)[0], 2, 0.02);
  hold(-2, 60);
  assertAlmostEquals(pool.heightOf(hero), 1.02, 0.01);
  hold(3, 240);
  assert(pool.positionOf(hero)[0] > 8 && character.isGrounded && !pool.isWet(hero));
});

Deno.test("a swimmer that launches at 5 m/s gets onto a bank one block above the surface", () => {
  using pool = new Pool();
  pool.blocks.fillBox([8, 4, -8], [16, 5, 8], "stone");
  const character = new Character();
  const hero = pool.spawn([7, 2.65, 0], character);
  character.walk(2, 0);
  for (let step = 0; step < 100; step++) {
    if (pool.isWet(hero)) character.launch(5);
    pool.game.step();
  }
  assertAlmostEquals(pool.heightOf(hero), 5.02, 1e-3);
});

Deno.test("a character wades in shallow water, and sinks in falling water", () => {
  using scene = new BlockScene(endlessPlain);
  scene.blocks.fillBox([-8, 3, -8], [8, 4, 8], "water");
  scene.blocks.fillBox([20, 4, 0], [21, 20, 1], "water", { level: "falling" });
  const wader = scene.spawn([0, 3.02, 0], new Character());
  const faller = scene.spawn([20.5, 15, 0.5], new Character());
  scene.game.step(120);
  assert(scene.world.get(wader, Character).isGrounded && scene.world.has(wader, InFluid));
  assertAlmostEquals(scene.world.get(faller, Character).verticalSpeed, -2.45, 0.01);
});

Deno.test("a swimmer follows a path that goes along the bottom", () => {
  using pool = new Pool();
  pool.blocks.fillBox([0, 3, -8], [1, 7, 8], "stone");
  const hero = pool.spawn([-9, 4.02, 0], new Character());
  const path: PathPoint[] = [
    { x: -8, y: 4, z: 0, move: "walk" },
    { x: -8, y: 1, z: 0, move: "drop" },
    { x: 7.65, y: 1, z: 0, move: "walk" },
    { x: 7.65, y: 4, z: 0, move: "climb" },
    { x: 10, y: 4, z: 0, move: "walk" },
  ];
  for (let step = 0; step < 900 && !followPath(pool.world, hero, path, 4); step++) pool.game.step();
  assertEquals(path, []);
});

Deno.test("a swimmer that is steered at a steep bank climbs out", () => {
  using pool = new Pool();
  const hero = pool.spawn([5, 2, 0], new Character());
  pool.game.step(60);
  const character = pool.world.get(hero, Character);
  for (let step = 0; step < 240; step++) {
    character.walk(3, 0);
    if (pool.isWet(hero)) character.launch(3);
    pool.game.step();
  }
  assert(pool.positionOf(hero)[0] > 9 && character.isGrounded);
});

Deno.test("characters swim in a fluid that only a later world has", () => {
  const generator = {
    name: "sea",
    version: 1,
    materials: [{ name: "water", fluid: {} }],
    generateColumn() {},
  };
  const makeDry = () => VoxelWorld.endless({ chunksY: 1 });
  using scene = new Scene([
    installVoxels(makeDry, { generators: [generator] }),
    installVoxelCollision(),
  ]);
  scene.game.step();
  const sea = VoxelWorld.endless({ chunksY: 1, terrain: { seed: 1, generator } });
  sea.fillBox([-4, 0, -4], [4, 8, 4], "water");
  scene.world.insert(sea);
  const hero = scene.spawn([0, 6, 0], new Character());
  scene.game.step(120);
  assert(scene.world.has(hero, InFluid) && scene.positionOf(hero)[1] > 5);
  scene.world.insert(makeDry());
  scene.game.step();
  assertFalse(scene.world.has(hero, InFluid));
});
