// Each run digs a block or puts it back, and then rebuilds the affected meshes, boxes and
// navigation. The large world has a copy of the small one in its middle, and the edits are made
// there.
import type { Vec3 } from "@basalt/core";
import {
  boxesOf,
  hills,
  meshChunk,
  type TerrainOptions,
  type VoxelGenerator,
  VoxelNavigation,
  Voxels,
  type VoxelWorld,
} from "@basalt/voxel";
import { strictEqual } from "node:assert";
import { type BenchCase, compare } from "./harness.ts";
import { clearings, eachVoxel, makeWorld, TERRAINS, WIDTH } from "./voxel_worlds.ts";

const LARGE_WIDTH = 512;
const LARGE_HEIGHT = 128;
const SHIFT = (LARGE_WIDTH - WIDTH) / 2;
const SITES = 32;

/** The copy is part of the terrain, not an edit, so that its chunks are stored as the small world's are. */
function largeWorld(terrain: TerrainOptions, small: VoxelWorld): VoxelWorld {
  const plain: VoxelGenerator = terrain.generator ?? hills;
  const generator: VoxelGenerator = {
    ...plain,
    name: "with a copy",
    generate(blocks, random, options) {
      plain.generate(blocks, random, options);
      blocks.fillBox([SHIFT, 0, SHIFT], [SHIFT + WIDTH, LARGE_HEIGHT, SHIFT + WIDTH], Voxels.empty);
      eachVoxel((x, y, z) => blocks.edit(x + SHIFT, y, z + SHIFT, small.get(x, y, z)));
    },
  };
  return makeWorld({ ...terrain, generator }, LARGE_WIDTH, LARGE_HEIGHT);
}

function editor(
  blocks: VoxelWorld,
  sites: readonly Vec3[],
  shift: number,
): BenchCase & { navigation: VoxelNavigation } {
  const navigation = new VoxelNavigation(blocks);
  const materials = sites.map(([x, y, z]) => blocks.get(x + shift, y - 1, z + shift));
  let done = 0;
  let made = 0;
  return {
    navigation,
    run() {
      const site = (done >> 1) % sites.length;
      const [x, y, z] = sites[site];
      blocks.edit(x + shift, y - 1, z + shift, done++ % 2 === 0 ? Voxels.empty : materials[site]);
      const changes = blocks.drainChanges();
      for (const chunk of changes.surfaces) {
        for (const mesh of meshChunk(blocks, chunk)) made += mesh.indices.length;
      }
      for (const chunk of changes.chunks) made += boxesOf(blocks, chunk).length;
      made += navigation.follow(changes);
    },
    checksum: () => made,
  };
}

for (const [name, terrain] of Object.entries(TERRAINS)) {
  const small = makeWorld(terrain);
  // Clear of the outer chunks, whose neighbours differ between the worlds.
  const isInner = (at: number): boolean => at > 16 && at < WIDTH - 17;
  const sites = clearings(small).filter(([x, , z]) => isInner(x) && isInner(z)).slice(0, SITES);
  strictEqual(sites.length, SITES);

  // A third world makes the same edits, and is compared with a full bake.
  const expected = (runs: number): number => {
    const blocks = makeWorld(terrain);
    const { run, checksum, navigation } = editor(blocks, sites, 0);
    for (let done = 0; done < runs; done++) run();
    strictEqual(navigation.digest(), new VoxelNavigation(blocks).digest());
    return checksum();
  };
  // Both cases run the same code, so warm it up before either is timed.
  const large = largeWorld(terrain, small);
  expected(4000);
  compare(`one edit in 512x128x512, ${name}`, expected, {
    basalt: editor(large, sites, SHIFT),
    "small world": editor(small, sites, 0),
  });
}
