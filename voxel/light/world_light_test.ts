import { Game, GameRandom } from "@basalt/core";
import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { voxelOf } from "../chunk/chunk.ts";
import type { ColumnCache } from "../chunk/column_cache.ts";
import { type ChunkCoord, installVoxels, VoxelWorld } from "../mod.ts";
import { internalsOf } from "../world/voxel_world.ts";
import { type Area, assertLightIsRight, editAtRandom, materials, tunnels } from "./fixtures.ts";
import { LightCache } from "./light_cache.ts";
import { lightOf, LightWatcher } from "./world_light.ts";

const terrain = { seed: 1, generator: tunnels };
const bounded = (chunksY = 3) =>
  new VoxelWorld({ chunksX: 3, chunksY, chunksZ: 2, materials, terrain });
const endless = (cachedColumns?: number) =>
  VoxelWorld.endless({ chunksY: 3, materials, terrain, cachedColumns });
const copyOf = (blocks: VoxelWorld) =>
  VoxelWorld.fromJson(blocks.toJson(), { materials, generators: [tunnels] });
const gridOf = (blocks: VoxelWorld) => internalsOf("test", blocks).grid;

const WHOLE: Area = [0, 0, 48, 32];
const around = (centre: number, reach: number): Area => [
  centre - reach,
  centre - reach,
  centre + reach,
  centre + reach,
];

/** Reads the light of every chunk in an area. */
function lightsIn(blocks: VoxelWorld, area: Area): [ChunkCoord, Uint8Array][] {
  const lights: [ChunkCoord, Uint8Array][] = [];
  for (let z = area[1] >> 4; z < area[3] >> 4; z++) {
    for (let x = area[0] >> 4; x < area[2] >> 4; x++) {
      lightOf(blocks).columnLight(x, z).forEach((light, y) => lights.push([{ x, y, z }, light]));
    }
  }
  return lights;
}

Deno.test("a bounded world's light equals brute force after batches of small edits", () => {
  for (const chunksY of [1, 2, 3]) {
    const blocks = bounded(chunksY);
    const random = new GameRandom(chunksY);
    for (let round = 0; round < 12; round++) {
      if (round % 2 === 0) assertLightIsRight(blocks, WHOLE);
      else blocks.lightAt(0, 0, 0);
      for (let edit = 0; edit <= round; edit++) editAtRandom(blocks, random, WHOLE);
    }
    assertLightIsRight(blocks, WHOLE);
    assertEquals(lightOf(blocks).cache.litCount, 6, "small edits light no column from scratch");
    assertLightIsRight(copyOf(blocks), WHOLE);
  }
});

Deno.test("an endless world's light equals brute force, at the origin and 1,000 km away", () => {
  for (const centre of [0, -1_000_000, 1_000_000]) {
    const blocks = endless();
    const random = new GameRandom(centre);
    for (let round = 0; round < 30; round++) {
      lightsIn(blocks, around(centre, 32));
      for (let edit = 0; edit < 3; edit++) editAtRandom(blocks, random, around(centre, 16), 0.03);
    }
    assertLightIsRight(blocks, around(centre, 32));
  }
});

Deno.test("the light is the same with a cache that evicts all the time", () => {
  for (const capacity of [1, 10, 14]) {
    const blocks = endless(4);
    const grid = gridOf(blocks);
    const cache = new LightCache(grid, capacity);
    const random = new GameRandom(capacity);
    const near = () => Math.floor(random.next() * 4) - 2;
    const reference = endless();
    const sameRandom = new GameRandom(capacity + 100);
    const editRandom = new GameRandom(capacity + 100);
    for (let round = 0; round < 12; round++) {
      for (let edit = 0; edit < 2; edit++) {
        editAtRandom(blocks, editRandom, around(0, 16));
        editAtRandom(reference, sameRandom, around(0, 16));
      }
      for (let read = 0; read < 8; read++) {
        const [x, z] = [near(), near()];
        const expected = lightOf(reference).columnLight(x, z);
        cache.columnLight(grid, x, z).forEach((light, y) =>
          assert(light.every((packed, voxel) => packed === expected[y][voxel]))
        );
        assert(cache.columns.size <= capacity);
      }
    }
  }
});

Deno.test("a small edit with a large shadow is lit from scratch, and reported", () => {
  const blocks = VoxelWorld.endless({ chunksY: 6, materials });
  const watcher = new LightWatcher();
  lightsIn(blocks, [-16, -16, 32, 32]);
  watcher.changesIn(blocks);
  for (const name of ["stone", "empty"]) {
    const { litCount } = lightOf(blocks).cache;
    blocks.fillBox([0, 90, 0], [16, 91, 16], name);
    assertEquals(watcher.changesIn(blocks).length, 9 * 6);
    assertEquals(blocks.lightAt(7, 0, 7).sky, name === "stone" ? 7 : 15);
    lightsIn(blocks, [-16, -16, 32, 32]);
    assertEquals(lightOf(blocks).cache.litCount, litCount + 9);
  }
});

Deno.test("light is not followed until it is read, and reading it changes no state", () => {
  const blocks = bounded();
  blocks.edit(0, 12, 0, "torch");
  assertEquals(gridOf(blocks).writeListener, undefined);
  const before = [blocks.digest(), blocks.toJson(), blocks.changedChunks()];
  blocks.lightAt(1, 12, 0);
  assertEquals([blocks.digest(), blocks.toJson(), blocks.changedChunks()], before);
  assertEquals(lightOf(blocks).cache.litCount, 1);
});

Deno.test("evenly lit chunks share an array, and an edit never writes one that was handed out", () => {
  const blocks = VoxelWorld.endless({ chunksY: 2, materials });
  const light = lightOf(blocks);
  const sky = light.chunkLight(0, 5, 0);
  for (const [, each] of lightsIn(blocks, around(0, 32))) assertStrictEquals(each, sky);
  blocks.edit(8, 8, 8, "torch");
  const lit = light.chunkLight(0, 0, 0);
  assertEquals([sky[voxelOf(8, 8, 8)], lit[voxelOf(8, 8, 8)]], [0xf0, 0xfe]);
  blocks.edit(8, 8, 8, "empty");
  assertStrictEquals(light.chunkLight(0, 0, 0), sky);
  assertEquals(lit[voxelOf(8, 8, 8)], 0xfe);
});

Deno.test("a restore keeps the light, and the old world still gives its own", () => {
  for (const [makeWorld, area] of [[bounded, WHOLE], [endless, around(0, 32)]] as const) {
    using game = Game.boot({ features: [installVoxels(() => makeWorld())] });
    const random = new GameRandom(5);
    const old = game.world.resource(VoxelWorld);
    const edited: Area = [0, 0, 4, 4];
    for (let edit = 0; edit < 8; edit++) editAtRandom(old, random, edited);
    const snapshot = game.snapshot();
    for (let edit = 0; edit < 8; edit++) editAtRandom(old, random, edited);
    lightsIn(old, area);
    const { cache } = lightOf(old);
    const { litCount } = cache;
    old.edit(1, 13, 1, "lamp");

    game.restore(snapshot);
    const restored = game.world.resource(VoxelWorld);
    assert(restored !== old);
    restored.edit(8, 13, 8, "torch");
    assertLightIsRight(restored, area);
    old.edit(8, 13, 1, "ember");
    assertLightIsRight(old, area);
    assertEquals(restored.lightAt(8, 13, 8).block, 14);
    assertStrictEquals(lightOf(restored).cache, cache);
    assertEquals(cache.litCount, litCount);
  }
});

Deno.test("a restore generates no terrain for the light of distant edits", () => {
  using game = Game.boot({ features: [installVoxels(() => endless(16))] });
  const old = game.world.resource(VoxelWorld);
  const snapshot = game.snapshot();
  for (let x = 1; x <= 40; x++) old.edit(1000 * x, 5, 0, "torch");
  old.lightAt(0, 12, 0);
  const generated = gridOf(old).storage.base as ColumnCache;
  const { generatedCount } = generated;
  game.restore(snapshot);
  game.world.resource(VoxelWorld).lightAt(0, 12, 0);
  assertEquals(generated.generatedCount, generatedCount);
});

Deno.test("the light is right after more unread edits than it keeps", () => {
  const blocks = VoxelWorld.endless({ chunksY: 1, materials });
  lightsIn(blocks, around(0, 32));
  const stamp = lightOf(blocks).stamp();
  const column = lightOf(blocks).columnLight(0, 0);
  for (let x = 0; x < 1100; x++) blocks.edit(16 * x, 5, 0, "torch");
  assertEquals(lightOf(blocks).cache.version, 1024);
  assert(!lightOf(blocks).putColumn(0, 0, column, stamp));
  assertLightIsRight(blocks, around(0, 16));
});

/** The chunks whose own voxels, or those next to them, are lit differently in two readings. */
function chunksAffected(blocks: VoxelWorld, before: [ChunkCoord, Uint8Array][]): string[] {
  const affected = new Set<string>();
  const sides = (at: number) => at === 0 ? [-1, 0] : at === 15 ? [0, 1] : [0];
  for (const [{ x, y, z }, old] of before) {
    lightOf(blocks).chunkLight(x, y, z).forEach((packed, voxel) => {
      if (packed === old[voxel]) return;
      for (const stepX of sides(voxel >> 4 & 15)) {
        for (const stepY of sides(voxel & 15)) {
          for (const stepZ of sides(voxel >> 8)) {
            if (y + stepY < 0 || y + stepY >= blocks.chunksY) continue;
            affected.add(String([x + stepX, y + stepY, z + stepZ]));
          }
        }
      }
    });
  }
  return [...affected];
}

Deno.test("a watcher reports every chunk whose light changed, whether or not that was cached", () => {
  const area = around(0, 48);
  const reference = endless();
  const worlds = [reference, endless()];
  const watchers = worlds.map(() => new LightWatcher());
  const randoms = worlds.map(() => new GameRandom(9));
  worlds.forEach((blocks, index) => assertEquals(watchers[index].changesIn(blocks), "all"));
  let affectedCount = 0;
  for (let round = 0; round < 20; round++) {
    const before = lightsIn(reference, area);
    worlds.forEach((blocks, index) => editAtRandom(blocks, randoms[index], around(0, 12), 0.1));
    const affected = chunksAffected(reference, before);
    affectedCount += affected.length;
    worlds.forEach((blocks, index) => {
      const changes = watchers[index].changesIn(blocks) as ChunkCoord[];
      const reported = changes.map(({ x, y, z }) => String([x, y, z]));
      assertEquals(affected.filter((chunk) => !reported.includes(chunk)), []);
    });
  }
  assert(affectedCount > 40);
  assertEquals(lightOf(worlds[1]).cache.litCount, 0);
});

Deno.test("a watcher reports little for cached light, and nothing for edits that light ignores", () => {
  using game = Game.boot({ features: [installVoxels(() => endless())] });
  const blocks = game.world.resource(VoxelWorld);
  const snapshot = game.snapshot();
  const watcher = new LightWatcher();
  watcher.changesIn(blocks);
  blocks.fillBox([0, 45, 0], [40, 48, 40], "water");
  blocks.fillBox([0, 0, 0], [16, 8, 16], "dirt");
  assertEquals(watcher.changesIn(blocks), []);

  lightsIn(blocks, around(0, 32));
  blocks.edit(8, 4, 8, "torch");
  assertEquals(watcher.changesIn(blocks), [{ x: 0, y: 0, z: 0 }]);
  assertEquals(watcher.changesIn(blocks), []);
  game.restore(snapshot);
  assertEquals(watcher.changesIn(game.world.resource(VoxelWorld)), [{ x: 0, y: 0, z: 0 }]);
  assertEquals(watcher.changesIn(endless()), "all");
  assertEquals(lightOf(blocks).cache.logs.size, 0);
});

Deno.test("light from a worker is kept, unless an edit nearby has made it out of date", () => {
  const blocks = endless();
  const light = lightOf(blocks);
  const stamp = light.stamp();
  const worker = lightOf(copyOf(blocks));
  const put = (x: number, given = stamp) =>
    light.putColumn(x, -1, structuredClone(worker.columnLight(x, -1)), given);
  blocks.edit(-16, 13, 0, "lamp");
  assertEquals([-3, -2, -1, 0, 1].map((x) => put(x)), [true, false, false, false, true]);
  assertEquals([-3, -2].map((x) => light.hasColumn(x, -1)), [true, false]);
  assert(!put(5, worker.stamp()), "the stamp is another world's");
  assertLightIsRight(blocks, [-48, -16, 32, 0]);
  assertEquals(light.cache.litCount, 3);
  assertThrows(() => light.putColumn(9, 9, [], stamp), TypeError, "does not fit the world");
});
