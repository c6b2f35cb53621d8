import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { wrong } from "../../fixtures_test.ts";
import { lightOf } from "../../light/world_light.ts";
import { type ChunkWorkerOptions, VoxelWorld } from "../../mod.ts";
import { internalsOf } from "../../world/voxel_world.ts";
import { columnCacheOf } from "../costs.ts";
import { materials } from "../fixtures.ts";
import { copyOf, endlessRidges, LIT, nextTurn, Viewer, wander, workers } from "../fixtures_test.ts";

/** Collects warnings until it is disposed. */
function catchWarnings(): string[] & Disposable {
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(message);
  return Object.defineProperty(warnings, Symbol.dispose, {
    value: () => console.warn = warn,
  }) as string[] & Disposable;
}

/** A worker that never says anything. */
class SilentWorker extends EventTarget {
  isTerminated = false;

  terminate(): void {
    this.isTerminated = true;
  }
}

Deno.test("workers generate, light and mesh an endless world, and warm its caches", async () => {
  using warnings = catchWarnings();
  const options = { viewDistance: 40, mesh: LIT, workers: workers(2) };
  using viewer = new Viewer(endlessRidges(), options, [-1e6, 24, 1e6]);
  const columns = columnCacheOf(internalsOf("test", viewer.blocks).grid)!;
  const { cache } = lightOf(viewer.blocks);
  await viewer.settle();
  viewer.assertUpToDate();

  viewer.blocks.edit(-1e6 + 3, 9, 1e6, "torch");
  assert(viewer.frame(1).meshed.length > 4, "an edit near the eye does not wait for a worker");
  viewer.assertUpToDate();
  assertEquals([columns.generatedCount, cache.litCount], [1, 0]);

  await wander(viewer, 2, 2);
  assertEquals([...warnings], []);
});

Deno.test("workers mesh a bounded world without its generator, and drop stale results", async () => {
  using warnings = catchWarnings();
  const size = { chunksX: 6, chunksY: 2, chunksZ: 2 };
  const blocks = new VoxelWorld({ ...size, materials, terrain: { seed: 3 } });
  blocks.edit(70, 20, 8, "torch");
  using viewer = new Viewer(blocks, { mesh: LIT, workers: workers(1, "lacking") }, [-8, 8, 8]);
  await viewer.settle();
  viewer.assertUpToDate(100);
  assertEquals(lightOf(blocks).cache.litCount, 0);

  blocks.edit(85, 25, 8, "stone");
  assertEquals(viewer.frame().meshed, [], "a distant edit goes to a worker");
  blocks.edit(85, 25, 8, "empty");
  blocks.edit(70, 20, 8, "empty");
  await viewer.settle();
  viewer.assertUpToDate(100);

  // The worker never gets to answer in this loop.
  const counts = [0, 1, 2, 3].map((x) => {
    blocks.edit(84 + 2 * x, 28, 8, "stone");
    return viewer.frame(64).meshed.length;
  });
  assert(counts[0] === 0 && counts[3] > 0, "a chunk that keeps changing is still drawn");

  viewer.blocks = copyOf(blocks);
  viewer.blocks.fillBox([60, 0, 0], [90, 30, 9], "water");
  viewer.frame();
  viewer.frame(Infinity);
  viewer.assertUpToDate(100);
  assertEquals([...warnings], []);
});

Deno.test("a worker forgets an edit that was undone", async () => {
  using warnings = catchWarnings();
  using viewer = new Viewer(endlessRidges(), { viewDistance: 4, workers: workers(1) }, [8, 200, 8]);
  for (const material of ["stone", "empty"]) {
    viewer.blocks.edit(8, 40, 8, material);
    await viewer.settle();
    viewer.assertUpToDate();
  }
  assertEquals([...warnings], []);
});

const FAILURES: Record<string, [ChunkWorkerOptions, cause: string]> = {
  "lacks the generator": [workers(2, "lacking"), 'lacks version 1 of the generator "ridges"'],
  "has another generator of that name": [workers(1, "different"), "makes different terrain"],
  "throws in a job": [workers(1, "throwing"), "no terrain at 32"],
  "throws as it loads": [workers(1, "broken"), "a typo in the module"],
  "has no module": [
    { count: 2, start: () => new Worker(import.meta.resolve("./none.ts"), { type: "module" }) },
    "none.ts",
  ],
  "is not a worker": [{ count: 2, start: () => wrong(7) }, "must return a Worker, but returned 7"],
};

for (const [name, [workers, cause]] of Object.entries(FAILURES)) {
  Deno.test(`when a worker ${name}, there is one warning and the view still fills`, async () => {
    using warnings = catchWarnings();
    using viewer = new Viewer(endlessRidges(), { viewDistance: 12, workers });
    await viewer.settle();
    viewer.assertUpToDate();
    await nextTurn();
    assertEquals(warnings.length, 1);
    assertStringIncludes(warnings[0], cause);
  });
}

Deno.test("a silent worker is waited for only so long, and dispose terminates it", () => {
  using warnings = catchWarnings();
  const started: SilentWorker[] = [];
  const start = () => wrong(started[started.push(new SilentWorker()) - 1]);
  const viewer = new Viewer(endlessRidges(), { viewDistance: 4, workers: { count: 2, start } });
  const { setInterval } = globalThis;
  let passSecond!: () => void;
  globalThis.setInterval = wrong((callback: () => void) => void (passSecond = callback));
  try {
    assertEquals(viewer.frame(1000).meshed, []);
  } finally {
    globalThis.setInterval = setInterval;
  }
  for (let second = 0; second < 12; second++) passSecond();
  viewer.frame(1000);
  viewer.assertUpToDate();
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], "Check that its module calls serveChunks");

  viewer.streamer.dispose();
  assertEquals(started.map(({ isTerminated }) => isTerminated), [true, true]);
});
