// Boots a game with one player and takes its first step. The peers are bounded worlds of 512 x 128 x 512.
import { hills, type TerrainGenerator, VoxelWorld, wilderness } from "@basalt/voxel";
import { endlessWorld, Explorer } from "./explorer.ts";
import { type BenchCase, compare } from "./harness.ts";

function boot(makeWorld: () => VoxelWorld, isSlow: boolean): BenchCase {
  let ticks = 0;
  return {
    run(): void {
      using explorer = new Explorer(makeWorld, 256, { viewDistance: 160 });
      explorer.game.step();
      ticks += explorer.game.world.tick;
    },
    checksum: () => ticks,
    isSlow,
  };
}

function bounded(generator: TerrainGenerator): () => VoxelWorld {
  const terrain = { seed: 7, generator };
  return () => new VoxelWorld({ chunksX: 32, chunksY: 8, chunksZ: 32, terrain });
}

compare("boot to the first step", (runs) => runs, {
  basalt: boot(endlessWorld, false),
  "bounded, same terrain": boot(bounded(wilderness), true),
  "bounded, hills": boot(bounded(hills), true),
});
