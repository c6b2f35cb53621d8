import { WORLD_LIMIT } from "../../chunk/layout.ts";
import type { Terrain } from "../motion/terrain.ts";
import { SIXTEENTHS } from "./body.ts";
import type { Route } from "./route.ts";

/** How far the centre of a target can be past the edge that it stands on. */
const OVERHANG = 0.35;
/** A target that is higher than this above its floor may be standing on such an edge. */
const MAX_CLEARANCE = 1.25;
/** The radius of a point. */
const TINY = 1e-6;

/** Limits a coordinate to twice the size of any world, so that it is a small integer. */
export function voxelCoordinateOf(value: number): number {
  return Math.floor(Math.max(-2 * WORLD_LIMIT, Math.min(2 * WORLD_LIMIT, value))) | 0;
}

/** Sets a route's goal to the floor beneath its destination, so that a jump starts no new search. */
export function findGoal(route: Route, terrain: Terrain): void {
  const { id, isToPoint } = route;
  const x = isToPoint ? id[2] + 0.5 : route.targetX;
  const z = isToPoint ? id[4] + 0.5 : route.targetZ;
  const { endY } = terrain.grid.layout;
  const y = Math.max(0, Math.min(endY, isToPoint ? id[3] + 1 - TINY : route.targetY + TINY));
  let cellX = voxelCoordinateOf(x), cellZ = voxelCoordinateOf(z);
  let floor = Math.floor(y);
  if (terrain.isLoaded(x, z)) {
    floor = terrain.groundBelow(x, y, z, TINY);
    if (!isToPoint && y - floor > MAX_CLEARANCE) {
      const edge = terrain.highestTop(x, z, OVERHANG, y - MAX_CLEARANCE, y);
      if (edge > floor && edge <= y) {
        floor = edge;
        cellX = terrain.hitX;
        cellZ = terrain.hitZ;
      }
    }
  }
  const height = Math.round(floor * SIXTEENTHS) | 0;
  const { goal } = route;
  if (goal.x === cellX && goal.height === height && goal.z === cellZ) return;
  route.goal = { x: cellX, height, z: cellZ };
}
