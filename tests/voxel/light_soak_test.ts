// Thousands of random edits, reads and restores, with the light compared against brute force.
import { Game, GameRandom } from "@basalt/core";
import { installVoxels, VoxelWorld } from "@basalt/voxel";
import {
  type Area,
  assertLightIsRight,
  editAtRandom,
  materials,
  tunnels,
} from "../../voxel/light/fixtures.ts";

const terrain = { seed: 1, generator: tunnels };

function soak(
  seed: number,
  makeWorld: () => VoxelWorld,
  edited: Area,
  checked: Area,
  rounds = 400,
): void {
  using game = Game.boot({ features: [installVoxels(makeWorld)] });
  const random = new GameRandom(seed);
  const between = (start: number, end: number) => start + Math.floor(random.next() * (end - start));
  const snapshots = [game.snapshot()];
  const worlds = [game.world.resource(VoxelWorld)];
  for (let round = 1; round <= rounds; round++) {
    for (let edit = between(0, 6); edit > 0; edit--) editAtRandom(worlds[0], random, edited, 0.005);
    // Mostly the current world, and sometimes the one from before the last restore.
    const blocks = worlds[between(0, 10) === 0 ? Math.min(1, worlds.length - 1) : 0];
    for (let read = between(0, 40); read > 0; read--) {
      blocks.lightAt(between(checked[0], checked[2]), 0, between(checked[1], checked[3]));
    }
    if (round % 7 === 0) snapshots.push(game.snapshot());
    if (round % 23 === 0) {
      game.restore(snapshots.at(-between(1, 4))!);
      worlds.unshift(game.world.resource(VoxelWorld));
    }
    if (round % 50 === 0) assertLightIsRight(blocks, checked);
  }
}

for (const chunksY of [1, 2, 5]) {
  Deno.test(`light stays right in a bounded world ${chunksY} chunks high`, () => {
    const makeWorld = () => new VoxelWorld({ chunksX: 3, chunksY, chunksZ: 3, materials, terrain });
    soak(chunksY, makeWorld, [0, 0, 48, 48], [0, 0, 48, 48]);
  });
}

for (const [centre, cachedColumns] of [[0, 768], [-1_000_000, 768], [1_000_000, 1], [-16, 20]]) {
  Deno.test(`light stays right around ${centre} with ${cachedColumns} cached columns`, () => {
    const makeWorld = () => VoxelWorld.endless({ chunksY: 3, materials, terrain, cachedColumns });
    const within = (reach: number): Area => [
      centre - reach,
      centre - reach,
      centre + reach,
      centre + reach,
    ];
    soak(
      centre,
      makeWorld,
      within(16),
      within(cachedColumns === 20 ? 40 : 32),
      cachedColumns < 768 ? 100 : 400,
    );
  });
}

Deno.test("the built-in terrain's light equals brute force", () => {
  const blocks = VoxelWorld.endless({ chunksY: 8, terrain: { seed: 7 } });
  for (const x of [-32, 5000, -1_000_000]) assertLightIsRight(blocks, [x, -32, x + 48, 16]);
});
