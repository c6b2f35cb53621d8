import type { World } from "@basalt/core";
import { VoxelWorld } from "@basalt/voxel";
import { crateBundle } from "../data/components.ts";
import { DROP_HEIGHT, DROP_SPREAD, MAX_CRATES } from "../data/config.ts";

/** Lets crates fall around the middle of the world, each over a column of its own. */
export function scatterCrates(world: World, count: number): void {
  const blocks = world.resource(VoxelWorld);
  const columns = new Set<number>();
  const near = (size: number): number => size / 2 + world.random.int(-DROP_SPREAD, DROP_SPREAD);
  while (columns.size < Math.min(count, MAX_CRATES)) {
    const x = near(blocks.sizeX);
    const z = near(blocks.sizeZ);
    const column = z * blocks.sizeX + x;
    if (columns.has(column)) continue;
    columns.add(column);
    world.spawn(crateBundle([x + 0.5, blocks.heightAt(x, z) + DROP_HEIGHT, z + 0.5]));
  }
}
