import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { fitsAt } from "../../shared/figure.ts";
import { Walker } from "../data/components.ts";

/** Lifts a buried walker to the first room above. No command buries one, but a host's own edit can. */
export function climbOut(world: World): void {
  const blocks = world.resource(VoxelWorld);
  world.query(Walker, Transform).each((_entity, walker, at) => {
    while (!fitsAt(blocks, at)) {
      at.y = Math.floor(at.y) + 1;
      walker.path = [];
      walker.fallSpeed = 0;
    }
  });
}
