import { Game, Schedules, type World } from "@basalt/core";
import { Character, installPhysics, loadRapier } from "@basalt/physics";
import { installVoxelCollision } from "@basalt/physics/voxel";
import { installRender } from "@basalt/render";
import { installVoxelRender, VoxelMeshes, type VoxelRenderOptions } from "@basalt/render/voxel";
import { Camera, Transform } from "@basalt/scene";
import {
  ChunkLoader,
  installVoxelNavigation,
  installVoxels,
  VoxelNavigation,
  VoxelWorld,
} from "@basalt/voxel";
import { assert, assertEquals } from "@std/assert";
import { materials, ridges } from "../../voxel/stream/fixtures.ts";
import {
  editAround,
  endlessRidges,
  LIT,
  nextTurn,
  Viewer,
  wander,
  workers,
} from "../../voxel/stream/fixtures_test.ts";

const rapier = await loadRapier();

/** A worker that fails would leave the main thread to pass these tests. */
function test(name: string, run: () => Promise<void>): void {
  Deno.test(name, async () => {
    const { warn } = console;
    const warnings: unknown[] = [];
    console.warn = (message) => warnings.push(message);
    try {
      await run();
    } finally {
      console.warn = warn;
    }
    assertEquals(warnings, []);
  });
}

const WORLDS: Record<string, [make: () => VoxelWorld, x: number, z: number]> = {
  "the built-in terrain at 1,000 km": [
    () => VoxelWorld.endless({ chunksY: 4, materials, terrain: { seed: 7 } }),
    1e6 + 20,
    -1e6 + 20,
  ],
  "ridges around the origin": [endlessRidges, 30, 30],
  "ridges with a small cache": [() => endlessRidges(2, 30), 30, 30],
  "bounded hills": [
    () => new VoxelWorld({ chunksX: 9, chunksY: 3, chunksZ: 9, materials, terrain: { seed: 7 } }),
    110,
    110,
  ],
  "bounded ridges": [
    () => {
      const terrain = { seed: 1, generator: ridges };
      return new VoxelWorld({ chunksX: 9, chunksY: 3, chunksZ: 9, materials, terrain });
    },
    110,
    110,
  ],
};

for (const [name, [make, x, z]] of Object.entries(WORLDS)) {
  for (const count of [0, 1, 2]) {
    test(`streamed meshes equal those from scratch: ${name}, ${count} workers`, async () => {
      const options = { viewDistance: 56, mesh: LIT, workers: workers(count) };
      using viewer = new Viewer(make(), options, [x, 24, z]);
      await viewer.settle();
      await wander(viewer, count + 1, 4);
    });
  }
}

/** Rules that read all that the workers put in the caches, so that a wrong column or light would show. */
function explore(world: World): void {
  const blocks = world.resource(VoxelWorld);
  const player = world.query(Character).first()!;
  const at = world.get(player, Transform);
  if (world.tick % 4 === 0) {
    at.x -= 3;
    at.y = blocks.heightAt(Math.floor(at.x), Math.floor(at.z)) + 0.5;
  }
  const { x, y, z } = at;
  Object.assign(world.get(world.query(Camera).first()!, Transform), { x, y: y + 2, z });
  editAround(blocks, [x, y, z], world.random);

  const probeX = Math.floor(x) - world.tick % 50;
  const { sky, block } = blocks.lightAt(probeX, 10 + world.tick % 16, Math.floor(z));
  const canWalk = world.tick % 20 === 0 &&
    world.resource(VoxelNavigation).isReachable([x, y, z], [x - 6, y, z]);
  world.spawn([Transform({ x: sky, y: block, z: blocks.heightAt(probeX, 30) + Number(canWalk) })]);
}

async function digestsOf(drawing?: VoxelRenderOptions, cachedColumns?: number): Promise<string[]> {
  using game = Game.boot({
    features: [
      installVoxels(() => endlessRidges(1, cachedColumns)),
      installPhysics({ rapier }),
      installVoxelCollision(),
      installVoxelNavigation(),
      drawing ? [installRender(), installVoxelRender({ light: true, ...drawing })] : [],
      (game) => game.addSystem(Schedules.fixedUpdate, explore),
    ],
  });
  const { world } = game;
  world.spawn([
    Transform({ x: 20.5, y: 30, z: 0.5 }),
    new Character(),
    ChunkLoader({ radius: 16 }),
  ]);
  world.spawn([Transform, Camera.perspective()]);
  const digests = [];
  for (let round = 0; round < 3; round++) {
    const snapshot = game.snapshot();
    for (let step = 0; step < 40; step++) {
      if (step === 5) game.restore(snapshot);
      game.step();
      await nextTurn();
    }
    digests.push(game.digest());
    if (!drawing) continue;
    while (world.resource(VoxelMeshes).waiting > 0) {
      game.present();
      await nextTurn();
    }
    assert(world.resource(VoxelMeshes).root.children.length > 0);
  }
  return digests;
}

test("a game's digest does not depend on workers, the view distance or the cache", async () => {
  const expected = await digestsOf();
  assertEquals(new Set(expected).size, 3);
  for (
    const [count, viewDistance, cachedColumns] of [
      [0, 8],
      [0, 64],
      [1, 64],
      [2, 40],
      [2, 96],
      [0, 16, 1],
      [2, 48, 1],
    ]
  ) {
    const digests = await digestsOf({ viewDistance, workers: workers(count) }, cachedColumns);
    assertEquals(digests, expected, `${count} workers, ${viewDistance} m, cache ${cachedColumns}`);
  }
});
