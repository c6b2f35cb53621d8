/**
 * Finds the place closest to a point where the agent fits. A **seam** is an edge between two polygons
 * of one level, as between tiles. The agent may stand across it, so the answer must not depend on it.
 *
 * @module
 */
import { fit, isClear, type PointXZ } from "./clearance.ts";
import type { NavMesh } from "./nav_mesh.ts";
import { clamp, type MeshPoint, type Point, type Polygon, TILE_SIZE } from "./tile.ts";

/** A squared distance is scaled by this to lose a tie, whichever way the two were rounded. */
const TIE_PENALTY = 1 + 1e-12;
/** The tiles of an endless world may be far apart, so after this many rings the search tries them all. */
const MAX_SPARSE_RINGS = 8;

/**
 * The closest place on the polygons that it has been given. Give it every polygon that joins one of
 * them on the level, since a place on a seam may be found from either side.
 */
export class ClosestPointSearch {
  meshPoint: MeshPoint | undefined;
  /** The squared distance to beat. */
  least: number;
  readonly #limit: number;

  /** With `prefersOwnColumn`, a polygon straight above or below the point wins a tie. */
  constructor(
    readonly mesh: NavMesh,
    readonly point: Point,
    maxDistance: number,
    readonly prefersOwnColumn: boolean,
  ) {
    this.least = this.#limit = maxDistance * maxDistance;
  }

  /**
   * On each axis, the closest place is either in line with the point or a margin short of a wall or a
   * drop. That is the edge of some polygon, which leaves each polygon these few candidate points.
   */
  consider(polygon: Polygon): void {
    const { mesh, point } = this;
    const { margin } = mesh.shape;
    const { minX, minZ, maxX, maxZ, y } = polygon;
    const { x, z } = point;
    const safeX = clamp(x, minX + margin, maxX - margin);
    const safeZ = clamp(z, minZ + margin, maxZ - margin);
    const touchesX = x > minX - margin && x < maxX + margin;
    const touchesZ = z > minZ - margin && z < maxZ + margin;
    if (this.#squaredDistance(touchesX ? x : safeX, y, touchesZ ? z : safeZ) > this.least) return;

    const sideWeight = this.prefersOwnColumn ? TIE_PENALTY : 1;
    if (x >= minX && x < maxX && z >= minZ && z < maxZ) {
      this.#tryPoint(fit(mesh, { x, y, z, polygon }), 1);
    } else this.#tryPoint({ x: safeX, y, z: safeZ, polygon }, sideWeight);
    if (touchesX && x !== safeX) this.#tryOnSeam([x, safeZ], y, sideWeight * TIE_PENALTY);
    if (touchesZ && z !== safeZ) this.#tryOnSeam([safeX, z], y, sideWeight * TIE_PENALTY);
  }

  #tryOnSeam(place: PointXZ, y: number, weight: number): void {
    if (!isClear(this.mesh, place, place, y)) return;
    const [x, z] = place;
    this.#tryPoint(
      { x, y, z, polygon: this.mesh.polygonAt(Math.floor(x), Math.floor(z), y) },
      weight,
    );
  }

  #tryPoint(meshPoint: MeshPoint, weight: number): void {
    const distance = this.#squaredDistance(meshPoint.x, meshPoint.y, meshPoint.z);
    if (distance > this.#limit || (this.meshPoint && distance * weight >= this.least)) return;
    this.meshPoint = meshPoint;
    this.least = distance * weight;
  }

  #squaredDistance(x: number, y: number, z: number): number {
    const dx = x - this.point.x, dy = y - this.point.y, dz = z - this.point.z;
    return dx * dx + dy * dy + dz * dz;
  }
}

/** Looks through rings of tiles around the point, until no further one could hold anything nearer. */
export function nearest(mesh: NavMesh, point: Point, maxDistance: number): MeshPoint | undefined {
  const { tiles, shape: { margin } } = mesh;
  const { first, endX, endZ, isSparse } = tiles;
  const centerX = clamp(Math.floor(point.x / TILE_SIZE), first, endX - 1);
  const centerZ = clamp(Math.floor(point.z / TILE_SIZE), first, endZ - 1);
  const closest = new ClosestPointSearch(mesh, point, maxDistance, false);
  const ringCount = isSparse ? MAX_SPARSE_RINGS : Math.max(endX, endZ);
  for (let ring = 0; ring < ringCount; ring++) {
    // A polygon may give a point that is a margin outside it.
    if ((ring - 1) * TILE_SIZE - margin > Math.sqrt(closest.least)) return closest.meshPoint;
    for (let z = Math.max(first, centerZ - ring); z <= Math.min(endZ - 1, centerZ + ring); z++) {
      const stride = Math.abs(z - centerZ) === ring ? 1 : 2 * ring;
      for (let x = centerX - ring; x <= centerX + ring; x += stride) {
        const tile = tiles.get(x, z);
        if (!tile) continue;
        for (const polygon of tile.polygons) closest.consider(polygon);
      }
    }
  }
  for (const tile of isSparse ? tiles.all() : []) {
    for (const polygon of tile.polygons) closest.consider(polygon);
  }
  return closest.meshPoint;
}
