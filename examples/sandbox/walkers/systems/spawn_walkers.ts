import type { World } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { walkerBundle } from "../data/components.ts";

/** Puts each on the ground under the open sky, since a treetop has no way down. */
export function spawnWalkers(world: World, count: number): void {
  const blocks = world.resource(VoxelWorld);
  const leaves = blocks.materials.idOf("leaves");
  for (let left = count; left > 0;) {
    const x = world.random.int(0, blocks.sizeX), z = world.random.int(0, blocks.sizeZ);
    const y = blocks.heightAt(x, z);
    if (blocks.get(x, y - 1, z) === leaves) continue;
    world.spawn(walkerBundle({ x: x + 0.5, y, z: z + 0.5 }));
    left--;
  }
}
