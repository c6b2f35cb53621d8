/**
 * Finds where on the mesh a point is. All coordinates here are the lattice's.
 *
 * @module
 */
import { NO_CEILING } from "./agent.ts";
import { fit, MARGIN_TOLERANCE } from "./clearance.ts";
import type { Mesh } from "./mesh.ts";
import { cellOf, type MeshPoint, type Point, type Polygon } from "./tile.ts";

/** Feet this near to a floor's height are on it. */
const FLOOR_TOLERANCE = 0.25;
/** Half of the least difference in height between two floors. */
const HALF_SIXTEENTH = 1 / 32;

/** A floor, and the height of the lowest step of the block under it. Feet on that step count as on it. */
interface Footing {
  readonly polygon: Polygon;
  readonly tread: number;
}

/**
 * The floor below a point, unless the agent's box would still rest on edges at the point's own height:
 * those points lie just off their polygons. A point in a block takes a floor beside it, or else just above.
 */
export function snap(mesh: Mesh, point: Point): MeshPoint[] {
  const { x, y, z } = point;
  const { width, margin } = mesh.shape;
  const height = Math.ceil(mesh.shape.height);
  const own = floorUnder(mesh, x, y, z);
  const on = ({ polygon }: Footing): MeshPoint => ({ x, y: polygon.y, z, polygon });
  if (own && own.tread <= y + FLOOR_TOLERANCE) {
    const ownY = own.polygon.y;
    if (y <= ownY + HALF_SIXTEENTH) return [on(own)];
    const ledges = floorsBeside(mesh, point, margin + MARGIN_TOLERANCE, FLOOR_TOLERANCE).filter((
      { polygon, tread },
    ) => polygon.y > ownY && y > (ownY + (tread > ownY ? tread : polygon.y)) / 2);
    return ledges.length > 0 ? ledges.map(on) : [on(own)];
  }
  const [beside] = floorsBeside(mesh, point, width / 2, height);
  return beside ? [fit(mesh, on(beside))] : own && own.polygon.y <= y + height ? [on(own)] : [];
}

/** The floor of the air that a point is in, or else the next one above it. */
function floorUnder(mesh: Mesh, x: number, y: number, z: number): Footing | undefined {
  if (!mesh.grid.layout.hasVoxel(x, 0, z)) return undefined;
  const tile = mesh.tileAt(Math.floor(x), Math.floor(z));
  if (!tile) return undefined;
  const { starts, ceilings, floors, treads } = tile;
  const cell = cellOf(Math.floor(x), Math.floor(z));
  for (let floor = starts[cell]; floor < starts[cell + 1]; floor++) {
    if (y >= ceilings[floor] && ceilings[floor] !== NO_CEILING) continue;
    return { polygon: floors[floor], tread: treads?.[floor] ?? floors[floor].y };
  }
  return undefined;
}

/** The floors within `reach` along x and z, and no more than `depth` below, nearest first. */
function floorsBeside(mesh: Mesh, { x, y, z }: Point, reach: number, depth: number): Footing[] {
  const { firstVoxel, endX, endZ } = mesh.grid.layout;
  const lastX = Math.min(x + reach, endX);
  const lastZ = Math.min(z + reach, endZ);
  const found: [Footing, number][] = [];
  for (let cellZ = Math.max(firstVoxel, Math.floor(z - reach)); cellZ <= lastZ; cellZ++) {
    for (let cellX = Math.max(firstVoxel, Math.floor(x - reach)); cellX <= lastX; cellX++) {
      const floor = floorUnder(mesh, cellX, y, cellZ);
      if (!floor || floor.tread > y + FLOOR_TOLERANCE || floor.polygon.y < y - depth) continue;
      const gap = Math.abs(cellX + 0.5 - x) + Math.abs(cellZ + 0.5 - z) +
        Math.abs(y - floor.polygon.y);
      found.push([floor, gap]);
    }
  }
  return found.sort((a, b) => a[1] - b[1]).map(([floor]) => floor).filter((floor, index, all) =>
    all.findIndex(({ polygon }) => polygon === floor.polygon) === index
  );
}
