import type { World } from "@basalt/core";
import { Collider, Physics } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { Layers } from "../../shared/bodies.ts";
import { FIGURE_HEIGHT, FIGURE_RADIUS, type Place } from "../../shared/figure.ts";

const BODY = Collider.cylinder(FIGURE_RADIUS, FIGURE_HEIGHT);

/** The first ground from the middle of the world on that is under the open sky, and free of crates. */
export function spawnPoint(world: World): Place {
  const blocks = world.resource(VoxelWorld), physics = world.resource(Physics);
  const { sizeX, sizeY, sizeZ } = blocks, leaves = blocks.materials.idOf("leaves");
  const z = sizeZ / 2;
  for (let x = sizeX / 2; x < sizeX; x++) {
    const y = blocks.heightAt(x, z);
    if (blocks.get(x, y - 1, z) === leaves) continue;
    const crates = physics.overlap(BODY, [x + 0.5, y + FIGURE_HEIGHT / 2, z + 0.5], {
      layers: Layers.crates,
    });
    if (crates.length === 0) return { x: x + 0.5, y, z: z + 0.5 };
  }
  return { x: sizeX / 2 + 0.5, y: sizeY + FIGURE_HEIGHT, z: z + 0.5 };
}
