import type { Vec3, World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { VoxelNavigation, VoxelWorld } from "@basalt/voxel";
import { WalkerGaveUp } from "../../shared/events.ts";
import type { Place } from "../../shared/figure.ts";
import { Walker } from "../data/components.ts";
import { REST_SECONDS, ROAM_ACROSS, ROAM_UP } from "../data/config.ts";
import { floorUnder } from "./footing.ts";

/** Finds a path for each walker that stands rested without one: to its goal, or else to a new one. */
export function planPaths(world: World): void {
  const blocks = world.resource(VoxelWorld);
  const navigation = world.resource(VoxelNavigation);
  world.query(Walker, Transform).each((entity, walker, at) => {
    if (walker.path.length > 0 || at.y > floorUnder(blocks, at)) return;
    walker.restSeconds = Math.max(0, walker.restSeconds - world.dt);
    if (walker.restSeconds > 0) return;

    const goal = walker.goal ?? navigation.nearestPoint(somewhereNear(world, at));
    const path = goal && navigation.findPath([at.x, at.y, at.z], goal);
    if (path) {
      walker.goal = goal;
      walker.path = path;
      return;
    }
    if (walker.goal) world.emit(new WalkerGaveUp(entity));
    walker.goal = undefined;
    walker.restSeconds = REST_SECONDS;
  });
}

/** The middle of a voxel, where a figure has room on every side. It may be in the rock, near a cave. */
function somewhereNear({ random }: World, { x, y, z }: Place): Vec3 {
  const across = (at: number): number =>
    Math.floor(at) + random.int(-ROAM_ACROSS, ROAM_ACROSS + 1) + 0.5;
  return [across(x), y + random.range(-ROAM_UP, ROAM_UP), across(z)];
}
