import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelWorld } from "@basalt/voxel";
import { WalkerLanded } from "../../shared/events.ts";
import { FIGURE_RADIUS } from "../../shared/figure.ts";
import { Walker } from "../data/components.ts";
import { GRAVITY, SPEEDS } from "../data/config.ts";
import { floorUnder } from "./footing.ts";

/** Brings down each walker that has neither a path nor a floor. */
export function fall(world: World): void {
  const blocks = world.resource(VoxelWorld);
  const { dt } = world;
  world.query(Walker, Transform).each((entity, walker, at) => {
    if (walker.path.length > 0) return;
    const floor = floorUnder(blocks, at);
    if (at.y === floor && walker.fallSpeed === 0) return;

    // It slips off the rim of a hole first, or it would sink through the blocks around it.
    const x = slip(at.x, SPEEDS.walk * dt), z = slip(at.z, SPEEDS.walk * dt);
    if (x !== at.x || z !== at.z) {
      at.x = x;
      at.z = z;
      return;
    }
    walker.fallSpeed += GRAVITY * dt;
    at.y = Math.max(floor, at.y - walker.fallSpeed * dt);
    if (at.y > floor) return;
    walker.fallSpeed = 0;
    world.emit(new WalkerLanded(entity));
  });
}

/** Up to `step` nearer to where a figure lies within one column of voxels. */
function slip(at: number, step: number): number {
  const least = Math.floor(at) + FIGURE_RADIUS;
  const most = Math.floor(at) + 1 - FIGURE_RADIUS;
  return at < least ? Math.min(least, at + step) : at > most ? Math.max(most, at - step) : at;
}
