import { Game } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { wrong } from "../fixtures_test.ts";
import {
  ChunkLoader,
  type ColumnGenerator,
  installVoxelNavigation,
  installVoxels,
  loadedAreasOf,
  type NavigationAreas,
  VoxelNavigation,
  VoxelWorld,
  WORLD_LIMIT,
} from "../mod.ts";

let generatedCount = 0;
let isBroken = false;
const plain: ColumnGenerator = {
  name: "plain",
  version: 1,
  generateColumn(column, seed): void {
    if (isBroken) throw new Error("broken");
    generatedCount++;
    for (let at = 0; at < 256; at++) {
      column.fill(column.minX + (at & 15), column.minZ + (at >> 4), 0, Number(seed), "stone");
    }
  },
};
const makeWorld = (height = 1) =>
  VoxelWorld.endless({ chunksY: 1, terrain: { seed: height, generator: plain } });
const navigationOf = (areas: NavigationAreas, blocks = makeWorld()) =>
  new VoxelNavigation(blocks, {}, { areas });
const boot = () =>
  Game.boot({ features: [installVoxels(() => makeWorld()), installVoxelNavigation()] });

Deno.test("navigation exists in its areas, out to the limit, and nowhere else", () => {
  for (const at of [0, -1_000_000, 16 - WORLD_LIMIT, WORLD_LIMIT - 16]) {
    const navigation = navigationOf([{ x: at, z: at, radius: 16 }]);
    assertEquals(navigation.findPath([at - 15.5, 9, at - 15.5], [at + 15.5, 9, at + 3]), [
      { x: at - 15.5, y: 1, z: at - 15.5, move: "walk" },
      { x: at + 15.5, y: 1, z: at + 3, move: "walk" },
    ]);
    assertFalse(navigation.isReachable([at, 1, at], [at - 20, 1, at]));
    assertFalse(navigation.isReachable([at, 1, at], [at + 2 ** 32, 1, at]));
    const end = navigation.findPath([at, 1, at], [at - 5000, 1, at], { partial: true })!.at(-1)!;
    assertEquals([end.x, end.z], [at - 16 + 0.3, at]);
  }
});

Deno.test("the nearest point may be in an area that is far away, and no query generates terrain", () => {
  const navigation = navigationOf([{ x: -1e6, z: 0, radius: 0 }, { x: 1e6, z: 0, radius: 0 }]);
  generatedCount = 0;
  assertEquals(navigation.nearestPoint([5000, 1, 4]), [1e6 + 0.3, 1, 4]);
  assertEquals(navigation.nearestPoint([5000, 1, 8], 1000), undefined);
  assert(navigation.nearestPoint([1e100, 1, -1e100]));
  assertFalse(navigation.isReachable([-1e6, 1, 8], [1e6, 1, 8]));
  assertEquals(generatedCount, 0);
  assertEquals(navigationOf([]).nearestPoint([0, 0, 0]), undefined);
});

Deno.test("it bakes only the columns that an area gains, and the edits within it", () => {
  const blocks = makeWorld();
  let x = -8;
  const navigation = navigationOf(() => [{ x, z: 8, radius: 16 }], blocks);
  x = -1;
  assertEquals(navigation.follow(blocks.drainChanges()), 0);
  x = 0;
  assertEquals(navigation.follow(blocks.drainChanges()), 3 * 4);
  assertEquals(navigation.polygons().length, 9 * 4);
  blocks.edit(-3, 1, -3, "stone");
  blocks.edit(-300, 1, -3, "stone");
  assertEquals(navigation.follow(blocks.drainChanges()), 1);
});

Deno.test("in a game it follows loaders, edits and restores, and changes no digest", () => {
  using game = boot();
  const { world } = game;
  const navigation = world.resource(VoxelNavigation);
  const reaches = () => navigation.isReachable([-1000, 1, 0], [-1020, 1, 0]);
  const digest = game.digest();
  assertFalse(reaches());
  assertEquals(game.digest(), digest);

  const player = world.spawn([Transform({ x: -1000 }), ChunkLoader({ radius: 32 })]);
  assert(reaches());
  const start = game.snapshot();
  const first = navigation.digest();
  world.resource(VoxelWorld).fillBox([-1010, 1, -99], [-1009, 4, 99], "stone");
  assertFalse(reaches());
  world.get(player, Transform).x = -900;
  const fresh = navigationOf(loadedAreasOf(world), world.resource(VoxelWorld));
  assertEquals(navigation.digest(), fresh.digest());
  game.restore(start);
  assertEquals(navigation.digest(), first);

  world.insert(makeWorld(5));
  assertEquals(navigation.nearestPoint([-1000, 0, 0]), [-1000, 5, 0]);
  world.despawn(player);
  assertEquals(navigation.polygons(), []);
});

Deno.test("a game that asks nothing bakes nothing", () => {
  using game = boot();
  const player = game.world.spawn([Transform, ChunkLoader]);
  generatedCount = 0;
  for (let step = 0; step < 20; step++) {
    game.world.get(player, Transform).x += 50;
    game.step();
  }
  assertEquals(generatedCount, 0);
});

Deno.test("a query that fails loses no edit", () => {
  const blocks = makeWorld();
  let radius = 0;
  const areas = () => [{ x: 0, z: 0, radius }];
  const navigation = new VoxelNavigation(() => blocks, {}, { areas });
  navigation.digest();
  blocks.edit(3, 1, 3, "stone");
  radius = -1;
  assertThrows(() => navigation.digest(), Error, "radius must be from 0 to 256");
  radius = 16;
  isBroken = true;
  assertThrows(() => navigation.digest(), Error, "broken");
  isBroken = false;
  assertEquals(navigation.digest(), navigationOf(areas, blocks).digest());
});

Deno.test("bad areas are refused", () => {
  assertThrows(() => new VoxelNavigation(makeWorld()), Error, "Pass { areas }");
  assertThrows(() => navigationOf(wrong({ x: 0, z: 0, radius: 1 })), Error, "a list of");
  assertThrows(() => navigationOf([{ x: NaN, z: 0, radius: 1 }]), Error, "an area's x");
  const many = Array.from({ length: 80 }, (_, at) => ({ x: 1000 * at, z: 0, radius: 256 }));
  assertThrows(() => navigationOf(many), Error, "the limit is 65536");
});
