import { assert, assertEquals, assertFalse } from "@std/assert";
import {
  type Facing,
  type PathPoint,
  type Vec3,
  VoxelMaterials,
  VoxelNavigation,
  VoxelWorld,
} from "../mod.ts";

const materials = new VoxelMaterials([
  { name: "slab", shape: "slab" },
  { name: "stairs", shape: "stairs" },
  { name: "fern", shape: "cross" },
  { name: "carpet", shape: [{ min: [0, 0, 0], max: [1, 1 / 16, 1] }] },
  { name: "beam", shape: [{ min: [0, 0.75, 0.25], max: [1, 1, 0.75] }] },
]);
const WEST: Vec3 = [2.5, 1, 8.5];
const WALKER = { climb: 0.5, drop: 0.5 };
const shown = (path: PathPoint[] | undefined) =>
  path?.map(({ x, y, move }) => `${move} ${Number(x.toFixed(3))},${y}`);

function field(): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: 2, chunksY: 1, chunksZ: 1, materials });
  blocks.fillBox([0, 0, 0], [32, 1, 16], "stone");
  return blocks;
}

function withRow(blocks: VoxelWorld, x: number, y: number, material: string, facing?: Facing) {
  blocks.fillBox([x, y, 0], [x + 1, y + 1, 16], material, { facing });
  return blocks;
}

/** Two stairs from x = 15, and a landing of height 3 behind them. */
function staircase(facing: Facing = "east"): VoxelWorld {
  const blocks = withRow(withRow(field(), 15, 1, "stairs", facing), 16, 2, "stairs", facing);
  blocks.fillBox([16, 1, 0], [32, 2, 16], "stone");
  blocks.fillBox([17, 2, 0], [32, 3, 16], "stone");
  return blocks;
}

Deno.test("an agent stands on a slab at its true height, and climbs it if it can", () => {
  const blocks = withRow(field(), 15, 1, "slab");
  const navigation = new VoxelNavigation(blocks, WALKER);
  assertEquals(navigation.nearestPoint([15.5, 4, 3.5]), [15.5, 1.5, 3.5]);
  assertEquals(shown(navigation.findPath(WEST, [15.5, 9, 8.5])), [
    "walk 2.5,1",
    "walk 14.7,1",
    "climb 14.7,1.5",
    "walk 15.5,1.5",
  ]);
  assertFalse(new VoxelNavigation(blocks, { climb: 0.49 }).isReachable(WEST, [20, 1, 8]));
});

Deno.test("an agent that climbs half a block goes up and down stairs, one step at a time", () => {
  const navigation = new VoxelNavigation(staircase(), WALKER);
  assertEquals(shown(navigation.findPath(WEST, [20, 3, 8.5]))!.slice(2), [
    "climb 14.7,1.5",
    "walk 15.2,1.5",
    "climb 15.2,2",
    "walk 15.7,2",
    "climb 15.7,2.5",
    "walk 16.2,2.5",
    "climb 16.2,3",
    "walk 20,3",
  ]);
  assertEquals(
    shown(navigation.findPath([20, 3, 8.5], WEST))!.filter((move) => move.startsWith("drop")),
    ["drop 16.2,2.5", "drop 15.7,2", "drop 15.2,1.5", "drop 14.7,1"],
  );
  assert(
    new VoxelNavigation(staircase(), { ...WALKER, radius: 1.2 }).isReachable(WEST, [20, 3, 8]),
  );
});

Deno.test("the back and the sides of stairs are a whole block high", () => {
  for (const facing of ["west", "north", "south"] as const) {
    assertFalse(new VoxelNavigation(staircase(facing), WALKER).isReachable(WEST, [20, 3, 8]));
    assert(new VoxelNavigation(staircase(facing)).isReachable(WEST, [20, 3, 8]));
  }
});

Deno.test("a walker that is part of the way onto a step does not go back", () => {
  const stairs = new VoxelNavigation(staircase(), WALKER);
  const carpet = new VoxelNavigation(withRow(field(), 15, 1, "carpet"), WALKER);
  const starts = [[stairs, 14.8, 1.5], [stairs, 15.1, 1.51], [carpet, 14.8, 1.0625]] as const;
  for (const [navigation, x, y] of starts) {
    const path = navigation.findPath([x, y, 8.5], [20, 9, 8.5])!;
    assert(path.every((point) => point.x >= x) && path[0].y >= y, JSON.stringify(path));
  }
});

Deno.test("crosses are neither walls nor floors", () => {
  const blocks = withRow(withRow(field(), 15, 1, "fern"), 15, 2, "fern");
  assertEquals(new VoxelNavigation(blocks).digest(), new VoxelNavigation(field()).digest());
});

Deno.test("headroom is measured from the top of one box to the bottom of another", () => {
  const passes = (blocks: VoxelWorld, height: number) =>
    new VoxelNavigation(blocks, { ...WALKER, height }).isReachable(WEST, [20, 1, 8]);
  const blocks = withRow(field(), 15, 2, "beam");
  assertEquals([passes(blocks, 1.75), passes(blocks, 1.76)], [true, false]);
  withRow(blocks, 15, 1, "slab");
  assertEquals([passes(blocks, 1.25), passes(blocks, 1.26)], [true, false]);
});

Deno.test("a chunk full of slabs has a floor on each", () => {
  const blocks = new VoxelWorld({ chunksX: 1, chunksY: 2, chunksZ: 1, materials });
  blocks.fillBox([0, 0, 0], [16, 32, 16], "slab");
  assertEquals(new VoxelNavigation(blocks, { height: 0.5 }).polygons().length, 4 * 32);
  assertEquals(new VoxelNavigation(blocks).nearestPoint([4, 0, 4]), [4, 31.5, 4]);
});
