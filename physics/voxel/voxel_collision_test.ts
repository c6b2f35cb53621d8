import type { Vec3 } from "@basalt/core";
import { installVoxelNavigation, installVoxels, VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { assertNear, DOWN, Scene } from "../fixtures_test.ts";
import { Character, Collider, CollisionEnded, CollisionStarted, RigidBody } from "../mod.ts";
import {
  followPath,
  installVoxelCollision,
  VoxelCollision,
  type VoxelCollisionOptions,
  VoxelGround,
} from "./mod.ts";

/** Level ground 2 high, 80 long and 32 wide. */
function plain(): VoxelWorld {
  return new VoxelWorld({
    chunksX: 5,
    chunksY: 1,
    chunksZ: 2,
    terrain: { seed: 1, groundHeight: 2, amplitude: 0 },
  });
}

function sceneOn(makeWorld = plain, options?: VoxelCollisionOptions): Scene {
  return new Scene([
    installVoxelCollision(options),
    installVoxels(makeWorld),
    installVoxelNavigation(),
  ]);
}

const blocksOf = ({ world }: Scene) => world.resource(VoxelWorld);
const heightAt = ({ physics }: Scene, x: number, z: number) =>
  physics.raycast([x, 20, z], DOWN)?.point[1];

Deno.test("refresh replaces only the chunks that changed, and a ray sees that at once", () => {
  using scene = new Scene();
  const blocks = plain();
  const collision = new VoxelCollision(blocks, scene.physics);
  scene.game.step();
  assertEquals([
    scene.physics.counts().colliders,
    scene.physics.raycast([5.5, 9, 5.5], DOWN)?.entity,
  ], [10, collision.entity]);
  blocks.edit(5, 1, 5, "empty");
  blocks.edit(40, 1, 5, "stone");
  assertEquals(collision.refresh(blocks.drainChanges().chunks), 1);
  assertNear([heightAt(scene, 5.5, 5.5)!, heightAt(scene, 6.5, 5.5)!], [1, 2]);
  scene.world.despawn(collision.entity);
  assertEquals(scene.physics.counts().colliders, 0);
  assertThrows(() => collision.refresh([]), Error, "its entity was despawned");
});

for (const smooth of [false, true]) {
  Deno.test(`with smooth ${smooth}, queries see an edit before any step, and a sleeper falls when its block is dug`, () => {
    using scene = sceneOn(plain, { smooth });
    const crate = scene.spawn([15.5, 2.4, 5.5], RigidBody.dynamic(), Collider.box(0.8, 0.8, 0.8));
    scene.game.step(200);
    assert(scene.physics.isSleeping(crate));
    blocksOf(scene).fillBox([15, 1, 5], [16, 2, 8], "empty");
    blocksOf(scene).edit(40, 2, 5, "stone");
    for (
      const go of [() => scene.game.load(scene.game.save()), () => scene.game.step(60), () => {}]
    ) {
      const wall = scene.physics.castShape(Collider.ball(0.1), [15.5, 1.5, 7], [1, 0, 0])!;
      assertNear(
        [heightAt(scene, 15.5, 7.5)!, heightAt(scene, 40.5, 5.5)!, ...wall.point, ...wall.normal],
        [1, 3, 16, 1.5, 7, -1, 0, 0],
        0.01,
      );
      assertEquals(scene.physics.overlap(Collider.ball(0.2), [40.5, 3, 5.5]), [
        scene.world.single(VoxelGround),
      ]);
      go();
    }
    assertNear(scene.positionOf(crate), [15.5, 1.4, 5.5], 0.03);
  });

  Deno.test(`with smooth ${smooth}, a character keeps its speed across chunk borders, while they are replaced`, () => {
    using scene = sceneOn(plain, { smooth });
    const hero = scene.spawn([2, 2, 14], new Character());
    scene.world.get(hero, Character).walk(6, 0.3);
    for (let step = 1; step <= 700; step++) {
      blocksOf(scene).edit(
        Math.floor(scene.positionOf(hero)[0]),
        0,
        10,
        step % 2 ? "empty" : "stone",
      );
      scene.game.step();
      assertNear(scene.positionOf(hero), [2 + step / 10, 2.02, 14 + step / 200], 2e-3);
    }
  });
}

Deno.test("on smooth ground a ball crosses 64 m without rising 1 cm, and touches it once", () => {
  for (const [speed, z, sideways] of [[3, 8.3, 0], [10, 16, 0], [20, 12, 2], [6, 4.5, 2]]) {
    using scene = sceneOn(plain, { smooth: true });
    const events = [scene.game.collect(CollisionStarted), scene.game.collect(CollisionEnded)];
    const ball = scene.ball([4, 2.5, z], RigidBody.dynamic({ velocity: [speed, 0, sideways] }));
    let highest = 0;
    scene.game.pumpUntil(() => {
      const [x, y] = scene.positionOf(ball);
      highest = Math.max(highest, y);
      return x > 68;
    }, { maxFrames: 3000 });
    assert(highest < 2.51, `it rose to ${highest} at ${speed} m/s`);
    assertEquals(events.map(({ length }) => length), [1, 0]);
  }
});

Deno.test("a ball rolls off a ledge", () => {
  using scene = sceneOn();
  const ball = scene.ball([78, 2.5, 5], RigidBody.dynamic({ velocity: [3, 0, 0] }));
  scene.game.step(150);
  assert(scene.positionOf(ball)[1] < -3);
});

Deno.test("a restore and a new level each get their own colliders", () => {
  using scene = sceneOn();
  scene.ball([16, 2.5, 8]);
  scene.game.step();
  const start = scene.game.snapshot();
  const counts = () => [scene.physics.counts().colliders, heightAt(scene, 70, 5)];
  scene.world.insert(
    new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1, terrain: { seed: 1, amplitude: 0 } }),
  );
  scene.game.step();
  assertEquals(counts(), [2, undefined]);
  scene.game.restore(start);
  scene.game.step();
  assertEquals(counts(), [3, 2]);
});

function assertFollows(scene: Scene, from: Vec3, to: Vec3, speed: number): void {
  const path = scene.world.resource(VoxelNavigation).findPath(from, to)!;
  const [start] = path;
  const end = path.at(-1)!;
  const hero = scene.spawn([start.x, start.y, start.z], new Character());
  scene.game.pumpUntil((world) => followPath(world, hero, path, speed), { maxFrames: 4000 });
  scene.game.step(40);
  assertNear(scene.positionOf(hero), [end.x, end.y, end.z], 0.07);
  scene.world.despawn(hero);
}

Deno.test("a character follows a path up a block, through a tunnel and down again", () => {
  using scene = sceneOn();
  const blocks = blocksOf(scene);
  blocks.fillBox([10, 2, 0], [20, 3, 32], "stone");
  blocks.fillBox([14, 3, 0], [17, 9, 32], "stone");
  blocks.fillBox([14, 3, 20], [17, 5, 21], "empty");
  for (const speed of [1.5, 4, 8]) assertFollows(scene, [2, 2, 5], [30, 2, 5], speed);
});

Deno.test("a character follows paths over steep hills", () => {
  using scene = sceneOn(() =>
    new VoxelWorld({
      chunksX: 2,
      chunksY: 2,
      chunksZ: 2,
      terrain: { seed: 3, groundHeight: 14, amplitude: 6, scale: 10 },
    })
  );
  const { random } = scene.world;
  const anywhere = (): Vec3 => [random.int(0, 32) + 0.5, 32, random.int(0, 32) + 0.5];
  for (let trip = 0; trip < 12; trip++) assertFollows(scene, anywhere(), anywhere(), 4);
});

Deno.test("missing features and bad options are refused", () => {
  assertThrows(
    () => new Scene([installVoxelCollision()]),
    Error,
    "it needs installVoxels and installPhysics",
  );
  assertThrows(() => installVoxelCollision({ friction: NaN }), Error, "friction must be");
  assertAlmostEquals(heightAt(sceneOn(plain, { layers: 2 }), 1, 1)!, 2);
});

Deno.test("a character that blocks bury is put on top of them", () => {
  for (const smooth of [false, true]) {
    using scene = sceneOn(plain, { smooth });
    const hero = scene.spawn([7.5, 2, 5.5], new Character());
    scene.game.step(5);
    blocksOf(scene).fillBox([5, 2, 3], [10, 5, 8], "stone");
    scene.game.step(30);
    assertNear(scene.positionOf(hero), [7.5, 5.02, 5.5], 0.01);
  }
});
