import type { Vec3, World } from "@basalt/core";
import { Physics } from "@basalt/physics";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { LOWEST_Y } from "../../shared/bodies.ts";
import { FellOut } from "../../shared/events.ts";
import { Crate, crateBundle } from "../data/components.ts";
import { DROP_HEIGHT, DROP_SPREAD } from "../data/config.ts";

export function dropCrates(world: World, count: number): void {
  for (let left = count; left > 0; left--) world.spawn(crateBundle(dropPoint(world)));
}

/** Drops each crate that has fallen off the edge anew, so that their number stays the same. */
export function returnCrates(world: World): void {
  const physics = world.resource(Physics);
  world.query(Transform).having(Crate).each((crate, at) => {
    if (at.y >= LOWEST_Y) return;
    physics.teleport(crate, dropPoint(world));
    physics.setVelocity(crate, [0, 0, 0]);
    world.emit(new FellOut(crate));
  });
}

function dropPoint(world: World): Vec3 {
  const blocks = world.resource(VoxelWorld);
  const near = (size: number): number => size / 2 + world.random.int(-DROP_SPREAD, DROP_SPREAD);
  const x = near(blocks.sizeX), z = near(blocks.sizeZ);
  return [x + 0.5, blocks.heightAt(x, z) + DROP_HEIGHT, z + 0.5];
}
