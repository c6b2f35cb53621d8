import { assert, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { wrong } from "../fixtures_test.ts";
import { lightOf } from "../light/world_light.ts";
import { ChunkStreamer, serveChunks, VoxelMaterials, VoxelWorld, WORLD_LIMIT } from "../mod.ts";
import { internalsOf } from "../world/voxel_world.ts";
import { columnCacheOf, COSTS } from "./costs.ts";
import { materials, ridges } from "./fixtures.ts";
import { copyOf, endlessRidges, LIT, nameOf, Viewer, wander } from "./fixtures_test.ts";

function row(length = 6): VoxelWorld {
  const blocks = new VoxelWorld({ chunksX: length, chunksY: 1, chunksZ: 1, materials });
  blocks.fillBox([0, 0, 0], [16 * length, 2, 16], "stone");
  return blocks;
}

function meshedXs(viewer: Viewer, budget: number, exact = false): number[] {
  return viewer.frame(budget, exact).meshed.map(({ chunk }) => chunk.x);
}

Deno.test("with no view distance, all of a bounded world is meshed, nearest first", () => {
  using viewer = new Viewer(row(), {}, [70, 8, 8]);
  assertEquals([meshedXs(viewer, 0), viewer.streamer.waiting], [[], 6]);
  assertEquals([meshedXs(viewer, 2), viewer.streamer.waiting], [[4, 3], 4]);
  viewer.eye[0] = -5000;
  assertEquals(meshedXs(viewer, Infinity), [0, 1, 2, 5]);

  viewer.eye[0] = 8;
  for (const x of [24, 8]) viewer.blocks.edit(x, 5, 5, "stone");
  assertEquals([meshedXs(viewer, 1), meshedXs(viewer, 1)], [[0], [1]], "edits keep the budget");
});

Deno.test("exact meshes only the chunks that a restore touches", () => {
  for (const [exact, expected] of [[true, [2]], [false, [1, 2, 3]]] as const) {
    using viewer = new Viewer(row(), {});
    viewer.frame(Infinity);
    viewer.blocks = copyOf(viewer.blocks);
    viewer.blocks.edit(40, 5, 5, "stone");
    assertEquals(meshedXs(viewer, Infinity, exact), [...expected]);
  }
});

Deno.test("a chunk is freed only well beyond the distance at which it was meshed", () => {
  using viewer = new Viewer(row(12), { viewDistance: 20 }, [56, 8, 8]);
  assertEquals(meshedXs(viewer, Infinity).sort(), [2, 3, 4]);
  viewer.eye[0] = 66;
  assertEquals(meshedXs(viewer, Infinity), [5]);
  for (const x of [56, 66, 56, 80]) {
    viewer.eye[0] = x;
    assertEquals(viewer.frame().freed, []);
  }
  viewer.eye[0] = 90;
  assertEquals(viewer.frame().freed.map(nameOf), ["2 0 0"]);

  viewer.blocks.edit(5, 5, 5, "stone");
  assertEquals([meshedXs(viewer, 8), viewer.streamer.waiting], [[], 0], "it is out of view");
});

Deno.test("a frame in which nothing happens makes nothing", () => {
  using viewer = new Viewer(endlessRidges(), { viewDistance: 10, mesh: LIT });
  viewer.frame(Infinity);
  const idle = viewer.frame();
  viewer.eye[0]++;
  assertStrictEquals(viewer.frame(), idle);
  assertEquals(idle, { freed: [], meshed: [] });
});

Deno.test("generating and lighting count against the budget", () => {
  using viewer = new Viewer(endlessRidges(), { viewDistance: 24, mesh: LIT }, [-1e6, 24, 1e6]);
  const columns = columnCacheOf(internalsOf("test", viewer.blocks).grid)!;
  const { cache } = lightOf(viewer.blocks);
  const done = () =>
    columns.generatedCount * COSTS.generateColumn + cache.litCount * COSTS.lightColumn;
  do {
    const before = done();
    const { meshed } = viewer.frame(4);
    assert(done() - before + meshed.length < 4 + COSTS.generateColumn);
  } while (viewer.streamer.waiting > 0);
  viewer.assertUpToDate();
});

Deno.test("an edit near the eye, and its light, are meshed in one frame whatever the budget", () => {
  using viewer = new Viewer(endlessRidges(), { viewDistance: 24, mesh: LIT }, [0, 10, 0]);
  viewer.frame(Infinity);
  viewer.blocks.edit(-8, 9, 0, "torch");
  assert(viewer.frame(1).meshed.length > 4);
  viewer.assertUpToDate();
});

Deno.test("meshes after random edits, walks and restores equal those from scratch", async () => {
  using viewer = new Viewer(endlessRidges(), { viewDistance: 24, mesh: LIT });
  await wander(viewer, 1, 2);
});

Deno.test("a cache of one column still fills the view", async () => {
  using viewer = new Viewer(endlessRidges(1, 1), { viewDistance: 4, mesh: LIT });
  await viewer.settle(1);
  viewer.assertUpToDate();
});

Deno.test("it follows another terrain, another table, another size and no world", () => {
  using viewer = new Viewer(endlessRidges(1), { viewDistance: 10, mesh: LIT });
  const bounded = (seed: number, table = materials) =>
    new VoxelWorld({
      chunksX: 2,
      chunksY: 2,
      chunksZ: 2,
      materials: table,
      terrain: { seed, generator: ridges },
    });
  const glass = new VoxelMaterials([{ name: "stone", transparent: true }]);
  for (
    const make of [1, 2].map((seed) => () => endlessRidges(seed)).concat([
      () => bounded(1),
      () => bounded(2),
      () => bounded(2, glass),
    ])
  ) {
    viewer.blocks = make();
    viewer.frame(Infinity);
    viewer.assertUpToDate(10, make());
  }
  assertEquals(viewer.streamer.update(undefined, viewer.eye, 8).freed.length, viewer.meshes.size);
  const { grid } = internalsOf("test", viewer.blocks);
  assertEquals([grid.logs.length, lightOf(viewer.blocks).cache.logs.size], [1, 0]);
});

Deno.test("an endless world has a default view distance, which ends at the world's limit", () => {
  using viewer = new Viewer(VoxelWorld.endless({ chunksY: 1 }), {});
  viewer.frame(0);
  assertEquals(viewer.streamer.waiting, 241);
  using atEdge = new Viewer(endlessRidges(), { viewDistance: 4 }, [WORLD_LIMIT, 9, -WORLD_LIMIT]);
  assertEquals(atEdge.frame(Infinity).meshed.length, 2);
});

Deno.test("bad arguments are refused", () => {
  const blocks = endlessRidges();
  const start = () => wrong(undefined);
  const disposed = new ChunkStreamer();
  disposed.dispose();
  const update = (...args: Parameters<ChunkStreamer["update"]>) =>
    new ChunkStreamer().update(...args);
  const cases: [() => unknown, string][] = [
    [() => new ChunkStreamer({ viewDistance: NaN }), "viewDistance must be a number above 0"],
    [() => new ChunkStreamer({ mesh: wrong({ lit: true }) }), "lit"],
    [() => new ChunkStreamer({ mesh: wrong({ light: 1 }) }), "mesh.light must be true or false"],
    [() => new ChunkStreamer({ workers: { count: 65, start } }), "count must be at most 64"],
    [() => new ChunkStreamer({ workers: wrong({ count: 1 }) }), "workers.start must be a function"],
    [() => new ChunkStreamer({ viewDistance: 1e6 }).update(blocks, [0, 0, 0], 1), "at most 1024"],
    [() => update(wrong({}), [0, 0, 0], 1), "must be a VoxelWorld"],
    [() => update(blocks, [0, NaN, 0], 1), "eye[1]"],
    [() => update(blocks, [0, 0, 0], -1), "budget must be 0 or more"],
    [() => update(blocks, [0, 0, 0], 1, wrong({ exact: 1 })), "exact must be true or false"],
    [() => disposed.update(blocks, [0, 0, 0], 1), "has been disposed"],
    [() => serveChunks(), "this is not a worker"],
    [() => serveChunks({ generators: wrong(ridges) }), "generators must be a list"],
  ];
  for (const [misuse, message] of cases) assertThrows(misuse, Error, message);
});
