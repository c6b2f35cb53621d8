/**
 * Finds where on the mesh a point is. All coordinates here are the lattice's.
 *
 * @module
 */
import { SKY } from "./agent.ts";
import type { NavMesh } from "./nav_mesh.ts";
import { cellOf, type Polygon, TILE_SIZE } from "./tile.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A point on a polygon. */
export interface Spot extends Point {
  readonly polygon: Polygon;
}

export function clamp(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value;
}

/**
 * The floor below a point. One that is a little way inside the ground takes the floor above it, and one
 * with neither takes any that the agent's footprint would reach.
 */
export function snap(mesh: NavMesh, point: Point): Spot | undefined {
  const { x, y, z } = point, { height, width } = mesh.body;
  const isInside = x >= 0 && z >= 0 && x < mesh.tilesX * TILE_SIZE && z < mesh.tilesZ * TILE_SIZE;
  if (isInside) {
    const { starts, ceilings, floors } = mesh.tileAt(x | 0, z | 0)!,
      cell = cellOf(x | 0, z | 0),
      end = starts[cell + 1];
    for (let floor = starts[cell]; floor < end; floor++) {
      if (y >= ceilings[floor] && ceilings[floor] < SKY) continue;
      if (y >= floors[floor].y - height) {
        return { x, y: floors[floor].y, z, polygon: floors[floor] };
      }
      break;
    }
  }
  return nearest(mesh, point, width / 2);
}

/** The polygon's nearest point. Unless that is straight above or below, it is one where the agent fits. */
export function closestOn(polygon: Polygon, { x, z }: Point, margin: number): Spot {
  const { minX, minZ, maxX, maxZ, y } = polygon;
  if (x >= minX && x < maxX && z >= minZ && z < maxZ) return { x, y, z, polygon };
  return {
    x: clamp(x, minX + margin, maxX - margin),
    y,
    z: clamp(z, minZ + margin, maxZ - margin),
    polygon,
  };
}

export function squaredDistance(from: Point, to: Point): number {
  const dx = to.x - from.x, dy = to.y - from.y, dz = to.z - from.z;
  return dx * dx + dy * dy + dz * dz;
}

/** Looks through rings of tiles around the point, until no further one could hold anything nearer. */
export function nearest(mesh: NavMesh, point: Point, maxDistance: number): Spot | undefined {
  const { tilesX, tilesZ, tiles, body: { margin } } = mesh;
  const centerX = clamp(Math.floor(point.x / TILE_SIZE), 0, tilesX - 1),
    centerZ = clamp(Math.floor(point.z / TILE_SIZE), 0, tilesZ - 1);
  let best: Spot | undefined, least = maxDistance * maxDistance;
  for (
    let ring = 0;
    ring < Math.max(tilesX, tilesZ) && (ring - 1) * TILE_SIZE <= Math.sqrt(least);
    ring++
  ) {
    for (let z = Math.max(0, centerZ - ring); z <= Math.min(tilesZ - 1, centerZ + ring); z++) {
      const stride = Math.abs(z - centerZ) === ring ? 1 : 2 * ring;
      for (let x = centerX - ring; x <= centerX + ring; x += stride) {
        if (x < 0 || x >= tilesX) continue;
        for (const polygon of tiles[z * tilesX + x].polygons) {
          const spot = closestOn(polygon, point, margin), distance = squaredDistance(point, spot);
          if (best ? distance < least : distance <= least) [best, least] = [spot, distance];
        }
      }
    }
  }
  return best;
}
