import { GameRandom, type Vec3 } from "@basalt/core";
import { VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { assertNear, DOWN, Scene } from "../fixtures_test.ts";
import { Character, Collider, RigidBody } from "../mod.ts";
import { BlockScene, endlessPlain, materials } from "./fixtures_test.ts";
import { followPath, VoxelCollision } from "./mod.ts";

const FACINGS = ["north", "east", "south", "west"] as const;

/** Fills 6 x 3 x 6 voxels around a corner at random, and gives the boxes that `blockAt` says are solid. */
function scatter(
  blocks: VoxelWorld,
  random: GameRandom,
  [centerX, centerZ]: number[],
  share: number,
) {
  const boxes: { min: number[]; max: number[] }[] = [];
  for (let index = 0; index < 108; index++) {
    const voxel: Vec3 = [
      centerX - 3 + index % 6,
      4 + Math.floor(index / 36),
      centerZ - 3 + Math.floor(index / 6) % 6,
    ];
    if (!random.chance(share)) continue;
    const name = random.pick(["stone", "slab", "stairs", "stairs", "post", "fern"]);
    blocks.edit(...voxel, name, { facing: random.pick(FACINGS) });
    const inWorld = (corner: Readonly<Vec3>) => corner.map((at, axis) => at + voxel[axis]);
    if (name === "fern") continue;
    for (const { min, max } of blocks.blockAt(...voxel).boxes) {
      boxes.push({ min: inWorld(min), max: inWorld(max) });
    }
  }
  return boxes;
}

const gapAlong = (at: number, min: number, max: number) => Math.max(0, min - at, at - max);

for (const smooth of [false, true]) {
  const mode = smooth ? "surfaces" : "boxes";

  Deno.test(`Rapier's ${mode} are where rays meet random shapes`, () => {
    using scene = new Scene();
    const random = new GameRandom(3);
    const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 2, materials });
    const boxes = scatter(blocks, random, [16, 16], 0.5);
    new VoxelCollision(blocks, scene.physics, { smooth });
    scene.game.step();
    let hits = 0;
    for (let trial = 0; trial < 600; trial++) {
      const origin = [16, 5.5, 16].map((at) => at + random.range(-3.5, 3.5)) as Vec3;
      const isWithin = (box: typeof boxes[0], axis: number) =>
        gapAlong(origin[axis], box.min[axis], box.max[axis]) === 0;
      if (boxes.some((box) => [0, 1, 2].every((axis) => isWithin(box, axis)))) continue;
      const [axis, sign] = [trial % 3, random.pick([-1, 1])];
      const expected = Math.min(
        ...boxes.filter((box) => isWithin(box, (axis + 1) % 3) && isWithin(box, (axis + 2) % 3))
          .map(({ min, max }) => sign * ((sign > 0 ? min : max)[axis] - origin[axis])).filter((
            distance,
          ) => distance > 0),
      );
      const distance =
        scene.physics.raycast(origin, [0, 0, 0].with(axis, sign) as Vec3)?.distance ?? Infinity;
      assertNear([Math.min(99, distance)], [Math.min(99, expected)], 1e-4);
      if (expected < Infinity) hits++;
    }
    assert(hits > 100);
  });

  Deno.test(`with ${mode}, bodies rest on slabs and stairs at negative coordinates, and fall through a cross`, () => {
    using scene = new BlockScene(endlessPlain, { smooth });
    scene.blocks.edit(-20, 4, -20, "slab");
    scene.blocks.edit(-18, 4, -20, "stairs", { facing: "east" });
    scene.blocks.edit(-16, 4, -20, "fern");
    const balls = [-19.5, -17.75, -17.25, -15.5].map((x) =>
      scene.spawn([x, 6, -19.5], RigidBody.dynamic(), Collider.ball(0.2))
    );
    const heights = () => balls.map((ball) => scene.positionOf(ball)[1]);
    scene.game.step(60);
    assertNear(heights(), [4.7, 4.7, 5.2, 4.2], 0.01);
    // The same voxels are solid, so only the shapes tell the patch that it must change.
    scene.blocks.edit(-18, 4, -20, "slab");
    scene.game.step(60);
    assertNear(heights(), [4.7, 4.7, 4.7, 4.2], 0.01);
  });
}

Deno.test("a smooth floor of slabs has no faces inside it", () => {
  using scene = new BlockScene(endlessPlain, { smooth: true });
  scene.blocks.fillBox([-12, 4, -3], [12, 5, 3], "slab");
  const ball = scene.spawn(
    [-10, 5, 0.3],
    RigidBody.dynamic({ velocity: [8, 0, 0] }),
    Collider.ball(0.5),
  );
  for (let step = 0; step < 150; step++) {
    scene.game.step();
    assertAlmostEquals(scene.positionOf(ball)[1], 5, 0.01);
  }
  assert(scene.positionOf(ball)[0] > 2);
});

Deno.test("shape queries agree with the boxes of random blocks at 1,000 km", () => {
  using scene = new BlockScene(endlessPlain);
  const random = new GameRandom(4);
  const boxes = scatter(scene.blocks, random, [1e6, -1e6], 0.3);
  const gapTo = (point: number[]) =>
    Math.min(
      point[1] - 4,
      ...boxes.map(({ min, max }) =>
        Math.hypot(...point.map((at, axis) => gapAlong(at, min[axis], max[axis])))
      ),
    );
  const ball = Collider.ball(0.2);
  for (let trial = 0; trial < 200; trial++) {
    const at: Vec3 = [1e6 + random.range(-3, 3), random.range(4.3, 7), -1e6 + random.range(-3, 3)];
    assertEquals(scene.physics.overlap(ball, at).length, gapTo(at) < 0.2 ? 1 : 0);
    if (gapTo(at) < 0.2) continue;
    const { distance } = scene.physics.castShape(ball, at, DOWN)!;
    assertAlmostEquals(gapTo(at.with(1, at[1] - distance)), 0.2, 2e-3);
  }
});

Deno.test("a character that wanders among random shapes is never in one, and stands only on their tops", () => {
  const random = new GameRandom(5);
  let onShapes = 0;
  for (let round = 0; round < 10; round++) {
    using scene = new BlockScene(endlessPlain);
    const boxes = scatter(scene.blocks, random, [0, 0], 0.2);
    const character = new Character({
      radius: random.range(0.1, 0.4),
      height: random.range(0.4, 1.8),
    });
    const { radius, height } = character.options;
    // It may start buried.
    const hero = scene.spawn([random.range(-2, 2), 4.1, random.range(-2, 2)], character);
    for (let step = 0; step < 300; step++) {
      scene.game.step();
      const [x, y, z] = scene.positionOf(hero);
      const around = boxes.filter(({ min, max }) =>
        Math.hypot(gapAlong(x, min[0], max[0]), gapAlong(z, min[2], max[2])) < radius
      );
      assert(
        !around.some(({ min, max }) => y < max[1] && y + height > min[1]),
        `it is inside at ${[x, y, z]}`,
      );
      if (character.isGrounded) {
        const floor = Math.max(4, ...around.map(({ max }) => max[1]).filter((top) => top <= y));
        assertAlmostEquals(y - floor, 0.02, 0.011);
        if (floor % 1 !== 0) onShapes++;
      }
      if (step % 20 === 0) character.walk(random.range(-4, 4) - x, random.range(-4, 4) - z);
      if (random.chance(0.02)) character.jump();
    }
  }
  assert(onShapes > 50, `only ${onShapes} steps were on a shape`);
});

/** Walks east and back over a cross, a slab, a block and two stairs, and gives where it was, relative to `x` and `z`. */
function walkOverSteps(x: number, z: number, character = new Character()): number[][] {
  using scene = new BlockScene(endlessPlain);
  const fill = (from: number, to: number, y: number, name: string) =>
    scene.blocks.fillBox([x + from, y, z - 3], [x + to, y + 1, z + 3], name, { facing: "east" });
  fill(-3, -2, 4, "fern");
  fill(-2, -1, 4, "slab");
  fill(-1, 9, 4, "stone");
  fill(1, 2, 5, "stairs");
  fill(2, 3, 6, "stairs");
  fill(3, 9, 6, "stone");
  const hero = scene.spawn([x - 4, 4.02, z], character);
  scene.game.step(2);
  return Array.from({ length: 300 }, (_, step) => {
    character.walk(step < 150 ? 3.5 : -3.5, 0.2);
    scene.game.step();
    const at = scene.positionOf(hero);
    return [at[0] - x, at[1], at[2] - z, Number(character.isGrounded)];
  });
}

Deno.test("a character walks up and down slabs and stairs and through a cross, alike at 1,000 km", () => {
  const near = walkOverSteps(0, 0);
  assertNear([near[149][1], near[299][1]], [7.02, 4.02]);
  assert(near[149][0] > 4.5 && near.every(([, , , isGrounded]) => isGrounded));
  for (const far of [walkOverSteps(1e6, -1e6), walkOverSteps(-2e6, 2e6)]) {
    far.forEach((at, step) => assertNear(at, near[step], 1e-6));
  }
});

Deno.test("a character with a lower step height than the default stops at a slab", () => {
  assertNear(walkOverSteps(0, 0, new Character({ stepHeight: 0.3 }))[149].slice(0, 2), [
    -2.32,
    4.02,
  ]);
});

Deno.test("what is buried in a slab comes out on top of it", () => {
  using scene = new BlockScene(endlessPlain);
  scene.blocks.fillBox([-9, 4, -9], [9, 5, 9], "slab");
  const hero = scene.spawn([-3, 4.02, -3], new Character());
  const crate = scene.spawn([3, 4.1, 3], RigidBody.dynamic(), Collider.box(0.2, 0.2, 0.2));
  const resting = scene.spawn([5, 4.6, 5], RigidBody.dynamic(), Collider.box(0.2, 0.2, 0.2));
  scene.game.step();
  assertNear(scene.positionOf(hero), [-3, 4.52, -3]);
  assertNear(scene.positionOf(crate), [3, 4.62, 3], 0.02);
  assertNear(scene.positionOf(resting), [5, 4.6, 5], 0.005);
});

Deno.test("a character follows a path over slabs and stairs without jumping", () => {
  using scene = new BlockScene(() =>
    new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1, materials })
  );
  const { blocks, world } = scene;
  blocks.fillBox([0, 0, 0], [32, 1, 16], "stone");
  blocks.fillBox([8, 1, 0], [20, 2, 16], "stone");
  blocks.fillBox([13, 2, 0], [17, 4, 16], "stone");
  blocks.edit(7, 1, 3, "slab");
  blocks.edit(11, 2, 9, "stairs", { facing: "east" });
  blocks.edit(12, 3, 9, "stairs", { facing: "east" });
  const navigation = new VoxelNavigation(blocks, { climb: 0.5, drop: 0.5 });
  const character = new Character();
  const hero = scene.spawn([2.5, 1.02, 12.5], character);
  scene.game.step();
  for (const goal of [[15.5, 4, 2.5], [2.5, 1, 12.5]] as Vec3[]) {
    const path = navigation.findPath(scene.positionOf(hero), goal)!;
    for (let step = 0; step < 600 && !followPath(world, hero, path, 4); step++) {
      scene.game.step();
      assert(character.isGrounded, `it left the ground at ${scene.positionOf(hero)}`);
    }
    assertNear(scene.positionOf(hero), goal, 0.1);
  }
});
