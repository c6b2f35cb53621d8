/**
 * Finds room among blocks for something that they bury.
 *
 * @module
 */
import type { Vector } from "../math/isometry.ts";
import type { Blocks } from "./block_ground.ts";

/** How far the search goes, in metres. */
export const SEARCH_RANGE = 8;

const DIAGONAL = Math.SQRT1_2;
/** The directions of a search among colliders: up, and then eight on the level. */
export const ESCAPE_DIRECTIONS: readonly Vector[] = [
  { x: 0, y: 1, z: 0 },
  ...[1, -1].flatMap((sign) => [
    { x: sign, y: 0, z: 0 },
    { x: 0, y: 0, z: sign },
    { x: sign * DIAGONAL, y: 0, z: DIAGONAL },
    { x: sign * DIAGONAL, y: 0, z: -DIAGONAL },
  ]),
];

/** The room that an upright thing needs around the middle of its base. */
export interface Footprint {
  readonly halfX: number;
  readonly halfZ: number;
  readonly height: number;
  /** Whether it is a cylinder, of radius `halfX`, and not a box. */
  readonly isRound: boolean;
}

export interface Search {
  readonly range: number;
  /** How far from the blocks it ends up, where there is room for that. */
  readonly gap: number;
  /** What a metre up or down counts as. */
  readonly upCost: number;
  readonly downCost: number;
  /** Refuses a place that something else takes. */
  readonly allows?: (base: Vector) => boolean;
}

const TOUCHING = 1e-9;

/** Whether no block comes within `gap` of a thing. */
export function fitsBlocks(
  blocks: Blocks,
  footprint: Footprint,
  x: number,
  y: number,
  z: number,
  gap: number,
): boolean {
  const margin = gap - TOUCHING;
  const halfX = footprint.halfX + margin;
  const halfZ = footprint.halfZ + margin;
  const endX = Math.min(blocks.sizeX, x + halfX), endZ = Math.min(blocks.sizeZ, z + halfZ);
  const firstY = Math.max(0, Math.floor(y - margin));
  const endY = Math.min(blocks.sizeY, y + footprint.height + margin);
  for (let cellX = Math.max(0, Math.floor(x - halfX)); cellX < endX; cellX++) {
    for (let cellZ = Math.max(0, Math.floor(z - halfZ)); cellZ < endZ; cellZ++) {
      const awayX = Math.max(0, cellX - x, x - cellX - 1);
      const awayZ = Math.max(0, cellZ - z, z - cellZ - 1);
      if (footprint.isRound && awayX * awayX + awayZ * awayZ >= halfX * halfX) continue;
      for (let cellY = firstY; cellY < endY; cellY++) {
        if (blocks.isSolid(cellX, cellY, cellZ)) return false;
      }
    }
  }
  return true;
}

/** The nearest place where it fits. It is never put beside the world or under it, where it would fall for ever. */
export function nearestFreeSpace(
  blocks: Blocks,
  footprint: Footprint,
  from: Vector,
  search: Search,
): Vector | undefined {
  const { range, gap, upCost, downCost, allows } = search;
  const gapX = gapFor(2 * footprint.halfX, gap), gapZ = gapFor(2 * footprint.halfZ, gap);
  const gapY = gapFor(footprint.height, gap);
  const leastGap = Math.min(gapX, gapY, gapZ) / 2;
  const xs = stopsNear(from.x, range, footprint.halfX + gapX, footprint.halfX + gapX, blocks.sizeX);
  const zs = stopsNear(from.z, range, footprint.halfZ + gapZ, footprint.halfZ + gapZ, blocks.sizeZ);
  const ys = stopsNear(from.y, range, gapY, footprint.height + gapY, Infinity);

  let best: Vector | undefined;
  let bestCost = Infinity;
  for (const { cell: cellY, stops: stopsY } of ys) {
    for (const { cell: cellX, stops: stopsX } of xs) {
      for (const { cell: cellZ, stops: stopsZ } of zs) {
        if (blocks.isSolid(cellX, cellY, cellZ)) continue;
        for (const y of stopsY) {
          const rise = y - from.y;
          const climb = rise > 0 ? rise * upCost : rise < 0 ? rise * downCost : 0;
          for (const x of stopsX) {
            for (const z of stopsZ) {
              const level = (x - from.x) * (x - from.x) + (z - from.z) * (z - from.z);
              const cost = level + climb * climb;
              if (cost >= bestCost || level + rise * rise > range * range) continue;
              if (!fitsBlocks(blocks, footprint, x, y, z, leastGap)) continue;
              if (allows && !allows({ x, y, z })) continue;
              best = { x, y, z };
              bestCost = cost;
            }
          }
        }
      }
    }
  }
  return best;
}

/** Less than `gap`, if that lets a thing into a space of fewer blocks. */
function gapFor(size: number, gap: number): number {
  return Math.min(gap, Math.max(0, Math.ceil(size - TOUCHING) - size) / 2);
}

/**
 * The places along one axis that are worth a try, by the cell that they lie in, nearest first. They are where
 * it is now, and where one of its sides would lie against a block.
 */
function stopsNear(
  at: number,
  range: number,
  below: number,
  above: number,
  size: number,
): { cell: number; stops: number[] }[] {
  const cells = [];
  const own = Math.floor(at);
  for (let cell = Math.floor(at - range); cell <= at + range; cell++) {
    const isInWorld = cell >= 0 && cell < size;
    if (!isInWorld && Math.abs(cell - own) > (at >= 0 && at < size ? -1 : 1)) continue;
    const stops = [cell + below % 1, cell + (1 - above % 1) % 1];
    if (cell === own) stops.push(at);
    cells.push({ cell, stops: stops.filter((stop) => Math.abs(stop - at) <= range) });
  }
  return cells.sort((a, b) => Math.abs(a.cell - own) - Math.abs(b.cell - own));
}
