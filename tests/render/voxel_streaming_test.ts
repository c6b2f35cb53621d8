import { capture } from "@basalt/backend/testing";
import { Game } from "@basalt/core";
import { installRender, Stage } from "@basalt/render";
import type * as THREE from "@basalt/render/three";
import { installVoxelRender, VoxelMeshes, type VoxelRenderOptions } from "@basalt/render/voxel";
import { Camera, Renderable, Transform } from "@basalt/scene";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import { assert, assertEquals, assertThrows } from "@std/assert";

const FAR_X = -1_000_000;
const makeEndless = () => VoxelWorld.endless({ chunksY: 2, terrain: { seed: 7 } });

function bootView(options: VoxelRenderOptions, makeWorld = makeEndless) {
  const game = Game.boot({
    features: [installVoxels(makeWorld), installRender(), installVoxelRender(options)],
  });
  const { world } = game;
  const eye = world.spawn([Transform.from({ x: 8, y: 31, z: 8, pitch: -0.7 }), Camera]);
  const voxels = world.resource(VoxelMeshes);
  const chunkXs = () => new Set(voxels.root.children.map(({ name }) => +name.split(" ")[1]));
  return { game, world, eye, voxels, chunkXs };
}

Deno.test("the view distance of a bounded world follows the camera, and frees what it leaves", () => {
  const makeStrip = () =>
    new VoxelWorld({ chunksX: 16, chunksY: 1, chunksZ: 1, terrain: { seed: 7 } });
  const { game, world, eye, voxels, chunkXs } = bootView({ viewDistance: 16 }, makeStrip);
  game.step(2);
  assertEquals(chunkXs(), new Set([0, 1]));
  let kept = voxels.root.children.length;
  for (const { geometry } of voxels.root.children as THREE.Mesh[]) {
    geometry.addEventListener("dispose", () => kept--);
  }
  world.get(eye, Transform).x = 168;
  game.step(3);
  assertEquals([chunkXs(), kept], [new Set([9, 10, 11]), 0]);
  game.dispose();
});

Deno.test("a distant chunk has small coordinates, and hides what is behind it", async () => {
  const { game, world, eye, voxels } = bootView({ viewDistance: 8 });
  Object.assign(world.get(eye, Transform), { x: FAR_X + 0.5, y: 31.5, qx: 0, qw: 1 });
  const blocks = world.resource(VoxelWorld);
  blocks.fillBox([FAR_X, 31, 0], [FAR_X + 1, 32, 9], "empty");
  const crate = world.spawn([
    Transform({ x: FAR_X + 0.5, y: 31.5, z: 2 }),
    Renderable.from({ mesh: "box" }),
  ]);
  const picked = async () => {
    await capture(game, { width: 2, height: 2 });
    return world.resource(Stage).pick(0.5, 0.5)?.entity;
  };
  assertEquals(await picked(), crate);
  blocks.edit(FAR_X, 31, 5, "stone");
  assertEquals(await picked(), undefined);
  for (const { geometry } of voxels.root.children as THREE.Mesh[]) {
    assert(geometry.attributes.position.array.every((value) => value >= 0 && value <= 16));
  }
  game.dispose();
});

Deno.test("a rewind does not mesh the whole of a view that is still filling", () => {
  const { game, voxels } = bootView({ viewDistance: 100, budget: 2 });
  const snapshot = game.snapshot();
  game.step();
  game.rewind(snapshot);
  assert(voxels.waiting > 100);
  game.dispose();
});

Deno.test("workers give the picture and the digest that one thread does", async () => {
  const start = () => new Worker(new URL("chunk_worker.ts", import.meta.url), { type: "module" });
  const results = [];
  for (const workers of [undefined, { count: 1, start }]) {
    const { game, voxels } = bootView({ viewDistance: 24, light: true, workers });
    game.step();
    while (voxels.waiting > 0) {
      await new Promise((resolve) => setTimeout(resolve, 1));
      game.present();
    }
    assert(voxels.root.children.length >= 9);
    results.push([game.digest(), await capture(game, { width: 48, height: 27 })]);
    game.dispose();
  }
  assertEquals(results[1], results[0]);
});

Deno.test("bad options are refused before the game boots", () => {
  assertThrows(() => installVoxelRender({ viewDistance: -1 }), Error, "viewDistance");
  assertThrows(() => installVoxelRender({ light: "yes" as never }), Error, "light");
  assertThrows(() => installVoxelRender({ workers: { count: 2 } as never }), Error, "start");
});
