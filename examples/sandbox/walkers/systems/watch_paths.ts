import type { World } from "@basalt/core";
import { Transform } from "@basalt/scene";
import { type VoxelBox, VoxelsChanged } from "@basalt/voxel";
import { WalkerRerouted } from "../../shared/events.ts";
import { FIGURE_HEIGHT, FIGURE_RADIUS, type Place } from "../../shared/figure.ts";
import { Walker } from "../data/components.ts";

/** Drops each path that an edit touches. Its walker keeps the goal. */
export function watchPaths(world: World): void {
  const edits = world.events(VoxelsChanged).flatMap(({ edits }) => edits);
  if (edits.length === 0) return;
  world.query(Walker, Transform).each((entity, walker, at) => {
    const isTouched = walker.path.some((to, index, path) =>
      edits.some((edit) => touches(edit, index === 0 ? at : path[index - 1], to))
    );
    if (!isTouched) return;
    walker.path = [];
    world.emit(new WalkerRerouted(entity));
  });
}

/** Whether a figure that goes straight between two places would meet a box, or tread on it. */
function touches({ min, max }: VoxelBox, from: Place, to: Place): boolean {
  // The shares of the way between which it is level with the box on every axis so far.
  let enter = 0;
  let leave = 1;
  const overlaps = (start: number, end: number, low: number, high: number): boolean => {
    if (start === end) return start >= low && start <= high;
    const one = (low - start) / (end - start);
    const other = (high - start) / (end - start);
    enter = Math.max(enter, Math.min(one, other));
    leave = Math.min(leave, Math.max(one, other));
    return enter <= leave;
  };
  return overlaps(from.y, to.y, min[1] - FIGURE_HEIGHT, max[1]) &&
    overlaps(from.x, to.x, min[0] - FIGURE_RADIUS, max[0] + FIGURE_RADIUS) &&
    overlaps(from.z, to.z, min[2] - FIGURE_RADIUS, max[2] + FIGURE_RADIUS);
}
