import { assert, assertEquals, assertFalse, assertNotEquals } from "@std/assert";
import { emptyWorld, field, testRefusals, wrong } from "../fixtures_test.ts";
import { type PathPoint, type Vec3, VoxelNavigation, Voxels } from "../mod.ts";

const { empty, stone } = Voxels;
const WEST: Vec3 = [2.5, 1, 8.5];
const EAST: Vec3 = [29.5, 1, 8.5];
const shown = (path: PathPoint[] | undefined) =>
  path?.map(({ x, y, z, move }) => `${move} ${[x, y, z].map((at) => Number(at.toFixed(3)))}`);

/** A field with a wall across it, from x = 15 to 18. */
function walled(height = 9) {
  const blocks = field();
  blocks.fillBox([15, 1, 0], [18, 1 + height, 32], stone);
  return blocks;
}

Deno.test("on open ground every path is one straight line", () => {
  const navigation = new VoxelNavigation(field());
  for (let to = 0; to < 900; to += 7) {
    assertEquals(
      navigation.findPath([16, 1, 8], [1 + to % 30, 1, 1.25 + Math.floor(to / 30)])!.length,
      2,
    );
  }
  assertEquals(shown(navigation.findPath(WEST, WEST)), ["walk 2.5,1,8.5"]);
});

Deno.test("a path marks where it climbs a block and drops off it, and two blocks are too high", () => {
  assertEquals(shown(new VoxelNavigation(walled(1)).findPath(WEST, EAST)), [
    "walk 2.5,1,8.5",
    "walk 14.7,1,8.5",
    "climb 14.7,2,8.5",
    "walk 18.3,2,8.5",
    "drop 18.3,1,8.5",
    "walk 29.5,1,8.5",
  ]);
  assertEquals(new VoxelNavigation(walled(2)).findPath(WEST, EAST), undefined);
  assert(new VoxelNavigation(walled(2), { climb: 2 }).isReachable(WEST, EAST));
});

Deno.test("the default agent passes a tunnel 1 wide and 2 high, at its radius from the corners", () => {
  const blocks = walled();
  blocks.fillBox([15, 1, 20], [18, 3, 21], empty);
  assertEquals(shown(new VoxelNavigation(blocks).findPath(WEST, EAST)), [
    "walk 2.5,1,8.5",
    "walk 14.7,1,20.3",
    "walk 18.3,1,20.3",
    "walk 29.5,1,8.5",
  ]);
  for (const agent of [{ radius: 0.51 }, { height: 2.01 }]) {
    assertFalse(new VoxelNavigation(blocks, agent).isReachable(WEST, EAST));
  }
});

Deno.test("a climb needs headroom, and a drop goes one way", () => {
  const blocks = walled(1);
  blocks.fillBox([14, 3, 0], [15, 4, 32], stone);
  assertFalse(new VoxelNavigation(blocks).isReachable(WEST, EAST));
  const top: Vec3 = [16, 5, 8];
  const [low, high] = [3, 4].map((height) => new VoxelNavigation(walled(height)));
  assertEquals([
    low.isReachable(top, EAST),
    low.isReachable(EAST, top),
    high.isReachable(top, EAST),
  ], [true, false, false]);
});

Deno.test("it goes neither across a pit, through a diagonal gap, nor over water", () => {
  const [pit, diagonal, lake] = [field(), field(), field()];
  pit.fillBox([15, 0, 0], [16, 1, 32], empty);
  for (let z = 0; z < 32; z++) diagonal.fillBox([10 + z % 2, 1, z], [11 + z % 2, 4, z + 1], stone);
  lake.fillBox([15, 0, 0], [16, 1, 32], "water");
  for (const blocks of [pit, diagonal, lake]) {
    assertEquals(new VoxelNavigation(blocks).findPath(WEST, EAST), undefined);
  }
});

Deno.test("floors above floors are told apart, and a path can turn back under a ledge", () => {
  const blocks = field();
  blocks.fillBox([0, 3, 0], [12, 4, 32], stone);
  const navigation = new VoxelNavigation(blocks);
  const above = WEST.with(1, 9) as Vec3;
  assertEquals(shown(navigation.findPath(above, WEST)), [
    "walk 2.5,4,8.5",
    "walk 12.3,4,8.5",
    "drop 12.3,1,8.5",
    "walk 2.5,1,8.5",
  ]);
  assertEquals(navigation.findPath(WEST, above), undefined);
  assertEquals(
    shown(new VoxelNavigation(blocks, { climb: 3 }).findPath(WEST, above))![2],
    "climb 12.3,4,8.5",
  );
});

Deno.test("ends snap to the floor below, or out of the ground, and not from deep rock or the void", () => {
  const navigation = new VoxelNavigation(field(8));
  const heightFrom = (y: number, x = 4) => navigation.findPath([x, y, 4], [9, 8, 9])?.[0].y;
  assertEquals(
    [heightFrom(1e9), heightFrom(7.9), heightFrom(6), heightFrom(2), heightFrom(8, -5)],
    [8, 8, 8, undefined, undefined],
  );
  assertEquals(new VoxelNavigation(field(16)).nearestPoint([4, 99, 4]), [4, 16, 4]);
});

Deno.test("an end against a wall stays beside it, and a goal moves to where the agent fits", () => {
  const blocks = walled(2);
  const endOf = (x: number, radius = 0.3) =>
    shown(new VoxelNavigation(blocks, { radius }).findPath(WEST, [x, 1, 8.5]))!.at(-1);
  assertEquals([endOf(15), endOf(14.9), endOf(14.6), endOf(14.5, 1)], [
    "walk 14.7,1,8.5",
    "walk 14.7,1,8.5",
    "walk 14.6,1,8.5",
    "walk 14,1,8.5",
  ]);
});

Deno.test("the nearest point is one where the agent fits", () => {
  assertEquals(new VoxelNavigation(walled()).nearestPoint([14.99, 1, 8]), [14.7, 1, 8]);
});

Deno.test("the nearest point and a partial path's end are straight out of a wall where tiles meet", () => {
  const navigation = new VoxelNavigation(walled());
  for (const z of [7.75, 7.9, 8, 8.1]) {
    assertEquals(navigation.nearestPoint([16, 1, z]), [14.7, 1, z]);
    assertEquals(shown(navigation.findPath(WEST, [16, 10, z], { partial: true })), [
      "walk 2.5,1,8.5",
      `walk 14.7,1,${z}`,
    ]);
  }
});

Deno.test("beside a corner, the nearest point takes the shorter way clear of it", () => {
  const blocks = field();
  blocks.fillBox([8, 1, 8], [9, 9, 9], stone);
  const navigation = new VoxelNavigation(blocks);
  assertEquals(navigation.nearestPoint([7.95, 1, 7.75]), [7.95, 1, 7.7]);
  assertEquals(navigation.nearestPoint([7.75, 1, 7.95]), [7.7, 1, 7.95]);
});

Deno.test("an agent whose box still rests on an edge starts there, and does not turn back", () => {
  const navigation = new VoxelNavigation(walled(3));
  const from = { x: 18.2, y: 4, z: 8.5 };
  assertEquals(shown(navigation.findPath(from, [16, 4, 8.5])), [
    "walk 18.2,4,8.5",
    "walk 16,4,8.5",
  ]);
  assertEquals(shown(navigation.findPath(from, EAST)), [
    "walk 18.2,4,8.5",
    "walk 18.3,4,8.5",
    "drop 18.3,1,8.5",
    "walk 29.5,1,8.5",
  ]);
});

Deno.test("partial gives the closest approach to a walled-in goal, or to one in the void", () => {
  const navigation = new VoxelNavigation(walled());
  assertEquals(shown(navigation.findPath(WEST, EAST, { partial: true })), [
    "walk 2.5,1,8.5",
    "walk 14.7,1,8.5",
  ]);
  assertEquals(
    shown(navigation.findPath(WEST, [-40, 1, 8.5], { partial: true }))![1],
    "walk 0.3,1,8.5",
  );
  assertEquals(
    new VoxelNavigation(emptyWorld()).findPath(WEST, EAST, { partial: true }),
    undefined,
  );
});

Deno.test("follow bakes only the tiles that an edit reaches, and nothing changes before it", () => {
  const blocks = field();
  const [small, giant] = [0.3, 1].map((radius) => new VoxelNavigation(blocks, { radius }));
  const before = small.digest();
  blocks.edit(8, 1, 8, stone);
  blocks.edit(30, 1, 30, stone);
  assertEquals(small.digest(), before);
  const changes = blocks.drainChanges();
  assertEquals([small.follow(changes), giant.follow(changes)], [2, 5]);
  assertNotEquals(small.digest(), before);
});

Deno.test("polygons face up, in world space", () => {
  const blocks = emptyWorld();
  blocks.fillBox([2, 0, 3], [5, 4, 7], stone);
  assertEquals(new VoxelNavigation(blocks).polygons(), [[[2, 4, 3], [2, 4, 7], [5, 4, 7], [
    5,
    4,
    3,
  ]]]);
});

testRefusals({
  "an agent of no height": [
    (blocks) => new VoxelNavigation(blocks, { height: 0 }),
    "height must be a finite number above 0",
  ],
  "too wide an agent": [
    (blocks) => new VoxelNavigation(blocks, { radius: 50 }),
    "radius must be at most 4",
  ],
  "a NaN goal": [
    (blocks) => new VoxelNavigation(blocks).findPath(WEST, [NaN, 0, 0]),
    "to[0] must be a finite number",
  ],
  "half a point": [
    (blocks) => new VoxelNavigation(blocks).findPath(wrong([1, 2]), EAST),
    "from must be [x, y, z]",
  ],
  "following only the chunks": [
    (blocks) => new VoxelNavigation(blocks).follow(wrong(blocks.drainChanges().chunks)),
    "what drainChanges gave",
  ],
});
