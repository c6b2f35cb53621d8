/**
 * Finds the place closest to a point where the agent fits. A **seam** is an edge between two polygons
 * of one level, as between tiles. The agent may stand across it, so the answer must not depend on it.
 *
 * @module
 */
import { fit, isClear, type PointXZ, safePoint } from "./clearance.ts";
import type { Mesh } from "./mesh.ts";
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
    readonly mesh: Mesh,
    readonly point: Point,
    maxDistance: number,
    readonly prefersOwnColumn: boolean,
  ) {
    this.least = this.#limit = maxDistance * maxDistance;
  }

  /** False if no place on a polygon is as close as the best so far. */
  couldImprove({ minX, minZ, maxX, maxZ, y }: Polygon): boolean {
    const { margin } = this.mesh.shape;
    const { x, z } = this.point;
    const nearestX = touches(x, minX, maxX, margin) ? x : clamp(x, minX + margin, maxX - margin);
    const nearestZ = touches(z, minZ, maxZ, margin) ? z : clamp(z, minZ + margin, maxZ - margin);
    return this.#squaredDistance(nearestX, y, nearestZ) <= this.least;
  }

  /**
   * On each axis, the closest place is either in line with the point or a margin short of a wall or a
   * drop. That is the edge of some polygon, which leaves each polygon these few candidate points.
   */
  consider(polygon: Polygon): void {
    if (!this.couldImprove(polygon)) return;
    const { mesh, point } = this;
    const { margin } = mesh.shape;
    const { minX, minZ, maxX, maxZ, y } = polygon;
    const { x, z } = point;
    const safeX = clamp(x, minX + margin, maxX - margin);
    const safeZ = clamp(z, minZ + margin, maxZ - margin);
    const touchesX = touches(x, minX, maxX, margin);
    const touchesZ = touches(z, minZ, maxZ, margin);

    const sideWeight = this.prefersOwnColumn ? TIE_PENALTY : 1;
    if (x >= minX && x < maxX && z >= minZ && z < maxZ) {
      this.#tryPoint(fit(mesh, { x, y, z, polygon }), 1);
    } else this.#tryPoint({ x: safeX, y, z: safeZ, polygon }, sideWeight);
    if (touchesX && x !== safeX) this.#tryOnSeam([x, safeZ], y, sideWeight * TIE_PENALTY);
    if (touchesZ && z !== safeZ) this.#tryOnSeam([safeX, z], y, sideWeight * TIE_PENALTY);
  }

  /** The same, for an agent that can go only `range` from where a search entered the polygon. */
  considerWithin(polygon: Polygon, range: number): void {
    if (!this.couldImprove(polygon)) return;
    const { margin } = this.mesh.shape;
    const { entryX, entryZ, y } = polygon;
    const [toX, toZ] = safePoint({ x: this.point.x, y, z: this.point.z, polygon }, margin);
    const dx = toX - entryX;
    const dz = toZ - entryZ;
    const distance = Math.sqrt(dx * dx + dz * dz);
    if (distance + 2 * margin <= range) return this.consider(polygon);
    const share = distance <= range ? 1 : range / distance;
    const [x, z] = safePoint(
      { x: entryX + dx * share, y, z: entryZ + dz * share, polygon },
      margin,
    );
    this.#tryPoint({ x, y, z, polygon }, 1);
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

function touches(at: number, min: number, max: number, margin: number): boolean {
  return at > min - margin && at < max + margin;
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
