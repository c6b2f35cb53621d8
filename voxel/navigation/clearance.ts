/**
 * Tells where an agent's box fits, straight from the floors, whichever polygons they are in.
 *
 * @module
 */
import type { Mesh } from "./mesh.ts";
import { clamp, type MeshPoint } from "./tile.ts";

export type PointXZ = readonly [x: number, z: number];

/** How much nearer than its margin an agent may come to an edge, which keeps rounding out of comparisons. */
export const MARGIN_TOLERANCE = 1 / (1 << 24);

/** Whether every cell that the agent would touch on a straight walk has a floor at `y`. */
export function isClear(
  mesh: Mesh,
  from: PointXZ,
  to: PointXZ,
  y: number,
): boolean {
  const fromX = from[0], fromZ = from[1];
  const toX = to[0], toZ = to[1];
  const reach = mesh.shape.margin - 2 * MARGIN_TOLERANCE;
  const dx = toX - fromX;
  const dz = toZ - fromZ;
  const heading = dz < 0 ? -1 : 1;
  const lastRow = Math.floor(toZ + heading * reach);
  for (let z = Math.floor(fromZ - heading * reach); heading * (lastRow - z) >= 0; z += heading) {
    // The shares of the walk at which the agent is at each side of this row.
    const one = dz === 0 ? 0 : clamp((z - reach - fromZ) / dz, 0, 1);
    const other = dz === 0 ? 1 : clamp((z + 1 + reach - fromZ) / dz, 0, 1);
    const lastX = Math.floor(fromX + Math.max(one * dx, other * dx) + reach);
    for (let x = Math.floor(fromX + Math.min(one * dx, other * dx) - reach); x <= lastX; x++) {
      if (!mesh.hasFloor(x, z, y)) return false;
    }
  }
  return true;
}

/** The place nearest to a point that is a margin inside its polygon, where the agent is sure to fit. */
export function safePoint(
  { x, z, polygon: { minX, minZ, maxX, maxZ } }: MeshPoint,
  margin: number,
): PointXZ {
  return [clamp(x, minX + margin, maxX - margin), clamp(z, minZ + margin, maxZ - margin)];
}

/** Moves a point no further towards that than the agent needs. */
export function fit(mesh: Mesh, meshPoint: MeshPoint): MeshPoint {
  const { x, y, z, polygon } = meshPoint;
  const safe = safePoint(meshPoint, mesh.shape.margin);
  if (safe[0] === x && safe[1] === z) return meshPoint;
  const nearer: PointXZ[] = [[x, z], [safe[0], z], [x, safe[1]]];
  const place = nearer.find((place) => isClear(mesh, safe, place, y)) ?? safe;
  return { x: place[0], y, z: place[1], polygon };
}
