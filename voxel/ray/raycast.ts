/**
 * Walks a ray from voxel to voxel, by the method of Amanatides and Woo, and skips empty chunks.
 *
 * @module
 */
import type { Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse } from "@basalt/core/support";
import { columnOf, FILLED, SHAPED, SOLID, voxelOf } from "../chunk/chunk.ts";
import type { Grid } from "../chunk/grid.ts";
import type { VoxelMaterial } from "../material/material.ts";
import { internalsOf, type VoxelWorld } from "../world/voxel_world.ts";
import { enterBoxes, type Filter, firstCell, NO_AXIS, startingAxisOf } from "./ray_shapes.ts";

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

const ACTION = "cast a ray";
const OPTIONS = ["stopsAt"];
/** How far over the ground of an endless world a ray with no `maxDistance` goes, in metres. */
const ENDLESS_DEFAULT_REACH = 1024;
/** The greatest `maxDistance` there. Each 16 m may have to generate a chunk column. */
const ENDLESS_MAX_DISTANCE = 8192;

/**
 * The first block along a ray, within `maxDistance` metres. The direction may have any length but 0.
 * It meets a shaped block only at its boxes. In an endless world `maxDistance` may be up to 8,192, and a
 * ray without one ends 1,024 m, measured on the level, from where it enters the world.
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
  if (maxDistance > ENDLESS_MAX_DISTANCE && maxDistance !== Infinity && grid.layout.isEndless) {
    const rule = `at most ${ENDLESS_MAX_DISTANCE} in an endless world, or left out`;
    refuse(ACTION, "maxDistance", rule, maxDistance);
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
  const { layout, storage, blocks: { materialIds } } = grid;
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
    const { firstVoxel: first, endX, endY, endZ } = layout;
    const enterX = entry(originX, perX, first, endX);
    const enterY = entry(originY, perY, 0, endY);
    const enterZ = entry(originZ, perZ, first, endZ);
    distance = Math.max(enterX, enterY, enterZ);
    const exit = Math.min(
      ((aheadX ? endX : first) - originX) * perX,
      ((aheadY ? endY : 0) - originY) * perY,
      ((aheadZ ? endZ : first) - originZ) * perZ,
    );
    if (!(distance < exit && exit > 0) || distance > maxDistance) return undefined;
    axis = distance === enterX ? 0 : distance === enterY ? 1 : 2;
    x = axis === 0
      ? (aheadX ? first : endX - 1)
      : cellAt(originX + distance / perX, dx, first, endX - 1);
    y = axis === 1 ? (aheadY ? 0 : endY - 1) : cellAt(originY + distance / perY, dy, 0, endY - 1);
    z = axis === 2
      ? (aheadZ ? first : endZ - 1)
      : cellAt(originZ + distance / perZ, dz, first, endZ - 1);
  }
  if (maxDistance === Infinity && layout.isEndless) {
    maxDistance = distance + ENDLESS_DEFAULT_REACH * length / Math.sqrt(dx * dx + dz * dz);
  }
  x |= 0, y |= 0, z |= 0;

  // The first cell beyond the world, along each axis.
  const outX = aheadX ? layout.endX : layout.firstVoxel - 1;
  const outY = aheadY ? layout.endY : -1;
  const outZ = aheadZ ? layout.endZ : layout.firstVoxel - 1;

  // Each turn crosses one chunk.
  while (distance <= maxDistance && x !== outX && y !== outY && z !== outZ) {
    const { data, solidCount, filledCount, shapedCount } = storage.chunkAt(x >> 4, y >> 4, z >> 4);
    // The first cell beyond the chunk, along each axis.
    const endX = aheadX ? (x | 15) + 1 : (x & ~15) - 1;
    const endY = aheadY ? (y | 15) + 1 : (y & ~15) - 1;
    const endZ = aheadZ ? (z | 15) + 1 : (z & ~15) - 1;
    if ((filter === undefined ? solidCount : filledCount) === 0) {
      const leaveX = (endX + 1 - aheadX - originX) * perX;
      const leaveY = (endY + 1 - aheadY - originY) * perY;
      const leaveZ = (endZ + 1 - aheadZ - originZ) * perZ;
      axis = leaveX <= leaveY && leaveX <= leaveZ ? 0 : leaveY <= leaveZ ? 1 : 2;
      distance = axis === 0 ? leaveX : axis === 1 ? leaveY : leaveZ;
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
        const material = materialIds[data[voxelOf(x, y, z)]];
        if (filter === undefined || filter(grid.materials.all[material])) {
          const voxel: Vec3 = [x, y, z];
          if (shapedCount === 0 || (data[SHAPED + columnOf(x, z)] >> (y & 15) & 1) === 0) {
            if (axis === NO_AXIS) axis = startingAxisOf(grid, origin, direction, filter);
            return {
              voxel,
              normal: normalOf(axis, stepX, stepY, stepZ),
              distance: distance + 0,
              material,
            };
          }
          const hit = hitShape(grid, voxel, origin, direction, [perX, perY, perZ], filter);
          if (hit) return hit.distance <= maxDistance ? hit : undefined;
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

function hitShape(
  grid: Grid,
  voxel: Vec3,
  origin: Vec3Like,
  direction: Vec3Like,
  per: Vec3,
  filter: Filter,
): VoxelHit | undefined {
  const { boxes, material } = grid.blocks.byCode[grid.codeAt(voxel[0], voxel[1], voxel[2])];
  const entered = enterBoxes(boxes, voxel, origin, per);
  if (!entered) return undefined;
  const { distance } = entered;
  const axis = distance === 0 ? startingAxisOf(grid, origin, direction, filter) : entered.axis;
  const normal = normalOf(axis, per[0] > 0 ? 1 : -1, per[1] > 0 ? 1 : -1, per[2] > 0 ? 1 : -1);
  return { voxel, normal, distance, material: material.id };
}

/** The normal of the face across an axis that a ray enters by. */
function normalOf(axis: number, stepX: number, stepY: number, stepZ: number): Vec3 {
  return [axis === 0 ? -stepX : 0, axis === 1 ? -stepY : 0, axis === 2 ? -stepZ : 0];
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

/** `firstCell`, kept to where the ray is known to be, in spite of rounding. */
function cellAt(at: number, heading: number, least: number, most: number): number {
  const cell = firstCell(at, heading);
  return cell > most ? most : cell >= least ? cell | 0 : least;
}

/** How far a ray goes before it is between `start` and `end` on one axis. */
function entry(at: number, per: number, start: number, end: number): number {
  if (per === Infinity) return at >= start && at < end ? -Infinity : Infinity;
  return ((per > 0 ? start : end) - at) * per;
}
