/**
 * Finds where on the mesh a point is. All coordinates here are the lattice's.
 *
 * @module
 */
import { NO_CEILING } from "./agent.ts";
import { fit, MARGIN_TOLERANCE } from "./clearance.ts";
import type { NavMesh } from "./nav_mesh.ts";
import { cellOf, type MeshPoint, type Point, type Polygon, TILE_SIZE } from "./tile.ts";

/** Feet this near to a floor's height are on it. */
const FLOOR_TOLERANCE = 0.25;

/**
 * The floor below a point, unless the agent's box would still rest on edges at the point's own height:
 * those points lie just off their polygons. A point in a block takes a floor beside it, or else just above.
 */
export function snap(mesh: NavMesh, point: Point): MeshPoint[] {
  const { x, y, z } = point;
  const { height, width, margin } = mesh.shape;
  const own = floorUnder(mesh, x, y, z);
  const on = (polygon: Polygon): MeshPoint => ({ x, y: polygon.y, z, polygon });
  if (own && own.y <= y + FLOOR_TOLERANCE) {
    const ledges = own.y < y - FLOOR_TOLERANCE
      ? floorsBeside(mesh, point, margin + MARGIN_TOLERANCE, FLOOR_TOLERANCE)
      : [];
    return ledges.length > 0 ? ledges.map(on) : [on(own)];
  }
  const [beside] = floorsBeside(mesh, point, width / 2, height);
  return beside ? [fit(mesh, on(beside))] : own && own.y <= y + height ? [on(own)] : [];
}

/** The floor of the air that a point is in, or else the next one above it. */
function floorUnder(mesh: NavMesh, x: number, y: number, z: number): Polygon | undefined {
  if (x < 0 || z < 0 || x >= mesh.tilesX * TILE_SIZE || z >= mesh.tilesZ * TILE_SIZE) {
    return undefined;
  }
  const { starts, ceilings, floors } = mesh.tileAt(x | 0, z | 0)!;
  const cell = cellOf(x | 0, z | 0);
  for (let floor = starts[cell]; floor < starts[cell + 1]; floor++) {
    if (y < ceilings[floor] || ceilings[floor] === NO_CEILING) return floors[floor];
  }
  return undefined;
}

/** The floors within `reach` along x and z, and no more than `depth` below, nearest first. */
function floorsBeside(
  mesh: NavMesh,
  { x, y, z }: Point,
  reach: number,
  depth: number,
): Polygon[] {
  const lastX = Math.min(x + reach, mesh.tilesX * TILE_SIZE);
  const lastZ = Math.min(z + reach, mesh.tilesZ * TILE_SIZE);
  const found: [Polygon, number][] = [];
  for (let cellZ = Math.max(0, Math.floor(z - reach)); cellZ <= lastZ; cellZ++) {
    for (let cellX = Math.max(0, Math.floor(x - reach)); cellX <= lastX; cellX++) {
      const floor = floorUnder(mesh, cellX, y, cellZ);
      if (!floor || floor.y > y + FLOOR_TOLERANCE || floor.y < y - depth) continue;
      const gap = Math.abs(cellX + 0.5 - x) + Math.abs(cellZ + 0.5 - z) + Math.abs(y - floor.y);
      found.push([floor, gap]);
    }
  }
  return [...new Set(found.sort((a, b) => a[1] - b[1]).map(([floor]) => floor))];
}
