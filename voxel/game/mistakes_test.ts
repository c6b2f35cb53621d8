import { Game, Name } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { wrong } from "../fixtures_test.ts";
import {
  ChunkLoader,
  ChunkStreamer,
  installVoxelNavigation,
  installVoxels,
  loadedAreasOf,
  VoxelMaterials,
  VoxelNavigation,
  VoxelWorld,
  wilderness,
} from "../mod.ts";

const makeWorld = () => VoxelWorld.endless({ chunksY: 1 });

Deno.test("common mistakes in options are named", () => {
  const terrain = { generator: wilderness };
  assertThrows(
    () => VoxelWorld.endless({ chunksY: 1, terrain: wrong(terrain) }),
    TypeError,
    "seed is missing",
  );
  assertThrows(
    () => new VoxelMaterials([{ name: "oil", fluid: wrong(true) }]),
    Error,
    "fluid must be {} or { spread }",
  );
  assertThrows(
    () => new ChunkStreamer({ viewDistance: 32, workers: wrong(2) }),
    Error,
    "workers must be { count, start }",
  );
  assertThrows(() => makeWorld().edit(0, 0, 0, "air"), RangeError, 'use "empty"');
});

Deno.test("a bad loader is named by its label", () => {
  using game = Game.boot({ features: [installVoxels(makeWorld)] });
  const { world } = game;
  const loader = world.spawn([new Name("scout"), ChunkLoader({ radius: 500 })]);
  const unplaced = assertThrows(() => loadedAreasOf(world), Error, "but no Transform");
  world.add(loader, Transform);
  const tooWide = assertThrows(() => loadedAreasOf(world), Error, "from 0 to 256");
  for (const { message } of [unplaced, tooWide]) assertStringIncludes(message, "scout");
});

Deno.test("findPath warns once if an endless world has no loader", () => {
  using game = Game.boot({ features: [installVoxels(makeWorld), installVoxelNavigation()] });
  const findPath = () => game.world.resource(VoxelNavigation).findPath([0, 1, 0], [3, 1, 3]);
  const warnings: string[] = [];
  const { warn } = console;
  console.warn = (message) => warnings.push(message);
  try {
    const loader = game.world.spawn([Transform, ChunkLoader({ radius: 0 })]);
    findPath();
    assertEquals(warnings, []);
    game.world.despawn(loader);
    findPath();
    findPath();
  } finally {
    console.warn = warn;
  }
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], "ChunkLoader");
});
