import type { World } from "@basalt/core";
import { Collider, Physics } from "@basalt/physics";
import { VoxelWorld } from "@basalt/voxel";
import { Layers } from "../../shared/bodies.ts";
import { FIGURE_HEIGHT, FIGURE_RADIUS, type Place } from "../../shared/figure.ts";
import { findOpenGround } from "./open_ground.ts";

const BODY = Collider.cylinder(FIGURE_RADIUS, FIGURE_HEIGHT);

/** The open ground nearest the middle of the world that is free of crates. */
export function spawnPoint(world: World): Place {
  const blocks = world.resource(VoxelWorld);
  const physics = world.resource(Physics);
  const { sizeX, sizeY, sizeZ } = blocks;
  const isOpenGround = findOpenGround(blocks);
  for (const [dx, dz] of outwards(Math.min(sizeX, sizeZ) / 2)) {
    const x = sizeX / 2 + dx, z = sizeZ / 2 + dz;
    if (!isOpenGround(x, z)) continue;
    const y = blocks.heightAt(x, z);
    const crates = physics.overlap(BODY, [x + 0.5, y + FIGURE_HEIGHT / 2, z + 0.5], {
      layers: Layers.crates,
    });
    if (crates.length === 0) return { x: x + 0.5, y, z: z + 0.5 };
  }
  return { x: sizeX / 2 + 0.5, y: sizeY + FIGURE_HEIGHT, z: sizeZ / 2 + 0.5 };
}

/** Offsets from a middle, in `rings` ever larger squares. */
function* outwards(rings: number): Generator<readonly [dx: number, dz: number]> {
  yield [0, 0];
  for (let ring = 1; ring < rings; ring++) {
    for (let step = 0; step < 2 * ring; step++) {
      // From the middle of each side, which is nearer than its corners.
      const side = step <= ring ? step : ring - step;
      yield* [[ring, side], [-side, ring], [-ring, -side], [side, -ring]] as const;
    }
  }
}
