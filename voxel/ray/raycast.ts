/**
 * Walks a ray from voxel to voxel, by the method of Amanatides and Woo, and skips empty chunks.
 *
 * @module
 */
import type { Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse } from "@basalt/core/support";
import { columnOf, FILLED, SOLID, voxelOf } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelMaterial } from "../material/material.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";

/** Where a ray met a block. */
export interface VoxelHit {
  /** The block. */
  readonly voxel: Vec3;
  /** The outward normal of the face that the ray entered by, or all 0 if it started inside. */
  readonly normal: Vec3;
  /** How far along the ray, in metres. */
  readonly distance: number;
  /** The id of the block's material. */
  readonly material: number;
}

/** Options for {@linkcode raycast}. */
export interface VoxelRayOptions {
  /** Which materials stop the ray. By default the solid ones. Air never does. */
  readonly stopsAt?: (material: VoxelMaterial) => boolean;
}

type Filter = VoxelRayOptions["stopsAt"];

const ACTION = "cast a ray";
const OPTIONS = ["stopsAt"];
const NO_AXIS = -1;

/**
 * The first block along a ray, within `maxDistance` metres. The direction may have any length but 0.
 *
 * ```ts
 * import { raycast, Voxels, VoxelWorld } from "@basalt/voxel";
 * import { assertEquals } from "@std/assert";
 *
 * const blocks = new VoxelWorld({ chunksX: 1, chunksY: 1, chunksZ: 1 });
 * blocks.edit(8, 4, 8, Voxels.sand);
 * const hit = raycast(blocks, [8.5, 30, 8.5], [0, -1, 0], 50);
 * assertEquals(hit, { voxel: [8, 4, 8], normal: [0, 1, 0], distance: 25, material: Voxels.sand });
 * ```
 */
export function raycast(
  blocks: VoxelWorld,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number = Infinity,
  options?: VoxelRayOptions,
): VoxelHit | undefined {
  const { grid } = internalsOf(ACTION, blocks);
  if (!isVector(origin)) checkVector(ACTION, "origin", origin);
  if (!isVector(direction)) checkVector(ACTION, "direction", direction);
  if (!(maxDistance >= 0) || typeof maxDistance !== "number") {
    refuse(ACTION, "maxDistance", "0 or more", maxDistance);
  }
  if (options !== undefined) checkOptions(ACTION, options, OPTIONS);
  return walk(grid, origin, direction, maxDistance, options?.stopsAt);
}

function walk(
  grid: Grid,
  origin: Vec3Like,
  direction: Vec3Like,
  maxDistance: number,
  filter: Filter,
): VoxelHit | undefined {
  const { layout, storage } = grid;
  const { endX: sizeX, endY: sizeY, endZ: sizeZ } = layout;
  const masks = filter === undefined ? SOLID : FILLED;
  const originX = origin[0], originY = origin[1], originZ = origin[2];
  const dx = direction[0], dy = direction[1], dz = direction[2];
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
  if (!(length > 1e-100 && length < 1e100)) {
    return walk(grid, origin, rescaled(direction), maxDistance, filter);
  }
  // Metres of the ray for each metre along an axis. Adding 0 keeps a -0 from making that negative.
  const perX = length / (dx + 0), perY = length / (dy + 0), perZ = length / (dz + 0);
  const aheadX = perX > 0 ? 1 : 0, aheadY = perY > 0 ? 1 : 0, aheadZ = perZ > 0 ? 1 : 0;
  const stepX = 2 * aheadX - 1, stepY = 2 * aheadY - 1, stepZ = 2 * aheadZ - 1;

  let distance = 0;
  let axis = NO_AXIS;
  let x = firstCell(originX, dx);
  let y = firstCell(originY, dy);
  let z = firstCell(originZ, dz);
  if (!layout.hasVoxel(x, y, z)) {
    const enterX = entry(originX, perX, sizeX);
    const enterY = entry(originY, perY, sizeY);
    const enterZ = entry(originZ, perZ, sizeZ);
    distance = Math.max(enterX, enterY, enterZ);
    const exit = Math.min(
      (aheadX * sizeX - originX) * perX,
      (aheadY * sizeY - originY) * perY,
      (aheadZ * sizeZ - originZ) * perZ,
    );
    if (!(distance < exit && exit > 0) || distance > maxDistance) return undefined;
    axis = distance === enterX ? 0 : distance === enterY ? 1 : 2;
    x = axis === 0
      ? (1 - aheadX) * (sizeX - 1)
      : cellAt(originX + distance / perX, dx, 0, sizeX - 1);
    y = axis === 1
      ? (1 - aheadY) * (sizeY - 1)
      : cellAt(originY + distance / perY, dy, 0, sizeY - 1);
    z = axis === 2
      ? (1 - aheadZ) * (sizeZ - 1)
      : cellAt(originZ + distance / perZ, dz, 0, sizeZ - 1);
  }
  x |= 0, y |= 0, z |= 0;

  // Each turn crosses one chunk.
  while (distance <= maxDistance && layout.hasVoxel(x, y, z)) {
    const { data, solidCount, filledCount } = storage.chunkAt(x >> 4, y >> 4, z >> 4);
    // The first cell beyond the chunk, along each axis.
    const endX = aheadX ? (x | 15) + 1 : (x & ~15) - 1;
    const endY = aheadY ? (y | 15) + 1 : (y & ~15) - 1;
    const endZ = aheadZ ? (z | 15) + 1 : (z & ~15) - 1;
    if ((filter === undefined ? solidCount : filledCount) === 0) {
      const leaveX = (endX + 1 - aheadX - originX) * perX;
      const leaveY = (endY + 1 - aheadY - originY) * perY;
      const leaveZ = (endZ + 1 - aheadZ - originZ) * perZ;
      distance = Math.min(leaveX, leaveY, leaveZ);
      axis = distance === leaveX ? 0 : distance === leaveY ? 1 : 2;
      x = axis === 0 ? endX : cellAt(originX + distance / perX, dx, x & ~15, x | 15);
      y = axis === 1 ? endY : cellAt(originY + distance / perY, dy, y & ~15, y | 15);
      z = axis === 2 ? endZ : cellAt(originZ + distance / perZ, dz, z & ~15, z | 15);
      continue;
    }
    let nextX = (x + aheadX - originX) * perX;
    let nextY = (y + aheadY - originY) * perY;
    let nextZ = (z + aheadZ - originZ) * perZ;
    do {
      if ((data[masks + columnOf(x, z)] >> (y & 15) & 1) !== 0) {
        const material = grid.blocks.materialIds[data[voxelOf(x, y, z)]];
        if (filter === undefined || filter(grid.materials.all[material])) {
          const normal: Vec3 = [
            axis === 0 ? -stepX : 0,
            axis === 1 ? -stepY : 0,
            axis === 2 ? -stepZ : 0,
          ];
          if (axis === NO_AXIS) {
            findStartingFace(grid, origin, direction, [x, y, z], filter, normal);
          }
          return { voxel: [x, y, z], normal, distance: distance + 0, material };
        }
      }
      if (nextX <= nextY && nextX <= nextZ) {
        distance = nextX;
        axis = 0;
        if ((x += stepX) === endX) break;
        nextX = (x + aheadX - originX) * perX;
      } else if (nextY <= nextZ) {
        distance = nextY;
        axis = 1;
        if ((y += stepY) === endY) break;
        nextY = (y + aheadY - originY) * perY;
      } else {
        distance = nextZ;
        axis = 2;
        if ((z += stepZ) === endZ) break;
        nextZ = (z + aheadZ - originZ) * perZ;
      }
    } while (distance <= maxDistance);
  }
  return undefined;
}

/** A short ray costs less than the general check would. */
function isVector(value: Vec3Like): boolean {
  return value?.length === 3 && Number.isFinite(value[0]) && Number.isFinite(value[1]) &&
    Number.isFinite(value[2]);
}

/** For a direction whose squares would overflow or vanish. */
function rescaled(direction: Vec3Like): Vec3 {
  const longest = Math.max(...Array.from(direction, Math.abs));
  if (longest === 0) throw new RangeError(`Cannot ${ACTION}: its direction is zero`);
  return [direction[0] / longest, direction[1] / longest, direction[2] / longest];
}

/** The cell that a ray is in just after a point. On a boundary, that depends on which way it goes. */
function firstCell(at: number, heading: number): number {
  return heading < 0 ? Math.ceil(at) - 1 : Math.floor(at);
}

/** The same, kept to where the ray is known to be, in spite of rounding. */
function cellAt(at: number, heading: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, firstCell(at, heading))) | 0;
}

/** How far a ray goes before it is between 0 and `size` on one axis. */
function entry(at: number, per: number, size: number): number {
  if (per === Infinity) return at >= 0 && at < size ? -Infinity : Infinity;
  return ((per > 0 ? 0 : size) - at) * per;
}

/** A ray that starts on a block's exposed face, and goes in, has entered by that face. */
function findStartingFace(
  grid: Grid,
  origin: Vec3Like,
  direction: Vec3Like,
  voxel: Vec3,
  filter: Filter,
  normal: Vec3,
): void {
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0 || !Number.isInteger(origin[axis])) continue;
    const back = direction[axis] > 0 ? -1 : 1;
    const [x, y, z] = voxel.with(axis, voxel[axis] + back);
    const behind = grid.blocks.byCode[grid.codeAt(x, y, z)].material;
    if (behind.id !== 0 && (filter?.(behind) ?? behind.solid)) continue;
    normal[axis] = back;
    return;
  }
}
