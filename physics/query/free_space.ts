/**
 * Finds room among blocks for something that they bury.
 *
 * @module
 */
import type { Vector } from "../math/isometry.ts";
import { type Blocks, CUBE, type ShapeBox } from "./block_ground.ts";

/** How far the search goes, in metres. */
export const SEARCH_RANGE = 8;

/** How far it also tries places against the faces of shaped blocks. Each face multiplies the work. */
const SHAPE_RANGE = 1.5;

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

/** The places to try along one axis, within one cell. */
interface CellStops {
  readonly cell: number;
  readonly stops: number[];
}

/** Where boxes start and end along one axis. */
interface Faces {
  readonly starts: Set<number>;
  readonly ends: Set<number>;
}

/** The cheapest free place so far. */
interface Best {
  place: Vector | undefined;
  cost: number;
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
  const { bounds } = blocks;
  const endX = Math.min(bounds.maxX, x + halfX), endZ = Math.min(bounds.maxZ, z + halfZ);
  const bottom = y - margin;
  const top = y + footprint.height + margin;
  const firstY = Math.max(bounds.minY, Math.floor(bottom));
  const endY = Math.min(bounds.maxY, top);
  for (let cellX = Math.max(bounds.minX, Math.floor(x - halfX)); cellX < endX; cellX++) {
    for (let cellZ = Math.max(bounds.minZ, Math.floor(z - halfZ)); cellZ < endZ; cellZ++) {
      const awayX = Math.max(0, cellX - x, x - cellX - 1);
      const awayZ = Math.max(0, cellZ - z, z - cellZ - 1);
      if (footprint.isRound && awayX * awayX + awayZ * awayZ >= halfX * halfX) continue;
      for (let cellY = firstY; cellY < endY; cellY++) {
        const solid = blocks.solidAt(cellX, cellY, cellZ);
        if (solid === undefined) continue;
        if (solid === CUBE) return false;
        for (const box of solid) {
          if (cellY + box.max[1] <= bottom || cellY + box.min[1] >= top) continue;
          if (meetsOnTheLevel(box, footprint, x - cellX, z - cellZ, margin)) return false;
        }
      }
    }
  }
  return true;
}

/** Whether a footprint, grown by `margin`, overlaps a box as seen from above. It is at `x` and `z` in the box's cell. */
function meetsOnTheLevel(
  { min, max }: ShapeBox,
  { halfX, halfZ, isRound }: Footprint,
  x: number,
  z: number,
  margin: number,
): boolean {
  const awayX = Math.max(0, min[0] - x, x - max[0]);
  const awayZ = Math.max(0, min[2] - z, z - max[2]);
  return isRound
    ? Math.sqrt(awayX * awayX + awayZ * awayZ) < halfX + margin
    : awayX < halfX + margin && awayZ < halfZ + margin;
}

/** The nearest place where it fits. It is never put beside the world or under it, where it would fall for ever. */
export function nearestFreeSpace(
  blocks: Blocks,
  footprint: Footprint,
  from: Vector,
  search: Search,
): Vector | undefined {
  const { range, gap, allows } = search;
  const gapX = gapFor(2 * footprint.halfX, gap), gapZ = gapFor(2 * footprint.halfZ, gap);
  const gapY = gapFor(footprint.height, gap);
  const leastGap = Math.min(gapX, gapY, gapZ) / 2;
  const sideX = footprint.halfX + gapX, sideZ = footprint.halfZ + gapZ;
  const { minX, minY, minZ, maxX, maxZ } = blocks.bounds;
  const stopsWithin = (reach: number): CellStops[][] => [
    stopsNear(from.x, reach, sideX, sideX, minX, maxX),
    stopsNear(from.y, reach, gapY, footprint.height + gapY, minY, Infinity),
    stopsNear(from.z, reach, sideZ, sideZ, minZ, maxZ),
  ];
  const isFree = (x: number, y: number, z: number): boolean =>
    fitsBlocks(blocks, footprint, x, y, z, leastGap) && (!allows || allows({ x, y, z }));

  const best: Best = { place: undefined, cost: Infinity };
  tryStops(blocks, stopsWithin(range), from, search, isFree, best);
  if (!blocks.hasShapes) return best.place;

  // The faces of shapes have a short search of their own, so that they do not multiply the long one.
  const shapeRange = Math.min(range, SHAPE_RANGE);
  const faces = shapedFacesNear(blocks, footprint, from, shapeRange + gap);
  if (faces.every(({ starts, ends }) => starts.size + ends.size === 0)) return best.place;
  const stops = stopsWithin(shapeRange);
  addStops(stops[0], faces[0], sideX, sideX);
  addStops(stops[1], faces[1], gapY, footprint.height + gapY);
  addStops(stops[2], faces[2], sideZ, sideZ);
  tryStops(blocks, stops, from, { ...search, range: shapeRange }, isFree, best);
  return best.place;
}

/** Tries each combination of the stops along x, y and z, and keeps any that is free and beats `best`. */
function tryStops(
  blocks: Blocks,
  [xs, ys, zs]: readonly CellStops[][],
  from: Vector,
  { range, upCost, downCost }: Search,
  isFree: (x: number, y: number, z: number) => boolean,
  best: Best,
): void {
  for (const { cell: cellY, stops: stopsY } of ys) {
    for (const { cell: cellX, stops: stopsX } of xs) {
      for (const { cell: cellZ, stops: stopsZ } of zs) {
        if (blocks.solidAt(cellX, cellY, cellZ) === CUBE) continue;
        for (const y of stopsY) {
          const rise = y - from.y;
          const climb = rise > 0 ? rise * upCost : rise < 0 ? rise * downCost : 0;
          for (const x of stopsX) {
            if ((x - from.x) * (x - from.x) + climb * climb >= best.cost) continue;
            for (const z of stopsZ) {
              const level = (x - from.x) * (x - from.x) + (z - from.z) * (z - from.z);
              const cost = level + climb * climb;
              if (cost >= best.cost || level + rise * rise > range * range) continue;
              if (!isFree(x, y, z)) continue;
              best.place = { x, y, z };
              best.cost = cost;
            }
          }
        }
      }
    }
  }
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
  start: number,
  end: number,
): CellStops[] {
  const cells = [];
  const own = Math.floor(at);
  for (let cell = Math.floor(at - range); cell <= at + range; cell++) {
    const isInWorld = cell >= start && cell < end;
    if (!isInWorld && Math.abs(cell - own) > (at >= start && at < end ? -1 : 1)) continue;
    const stops = [cell + below % 1, cell + (1 - above % 1) % 1];
    if (cell === own) stops.push(at);
    cells.push({ cell, stops: stops.filter((stop) => Math.abs(stop - at) <= range) });
  }
  return cells.sort((a, b) => Math.abs(a.cell - own) - Math.abs(b.cell - own));
}

/** The faces, by axis, of the shaped blocks that a thing could touch within `range` of a place. */
function shapedFacesNear(
  blocks: Blocks,
  { halfX, halfZ, height }: Footprint,
  from: Vector,
  range: number,
): Faces[] {
  const faces = [0, 1, 2].map((): Faces => ({ starts: new Set(), ends: new Set() }));
  const { minX, minY, minZ, maxX, maxY, maxZ } = blocks.bounds;
  const endX = Math.min(maxX, from.x + halfX + range);
  const endY = Math.min(maxY, from.y + height + range);
  const endZ = Math.min(maxZ, from.z + halfZ + range);
  for (let x = Math.max(minX, Math.floor(from.x - halfX - range)); x < endX; x++) {
    for (let z = Math.max(minZ, Math.floor(from.z - halfZ - range)); z < endZ; z++) {
      for (let y = Math.max(minY, Math.floor(from.y - range)); y < endY; y++) {
        const solid = blocks.solidAt(x, y, z);
        if (solid === undefined || solid === CUBE) continue;
        for (const [axis, cell] of [x, y, z].entries()) {
          // The borders of cells are stops already.
          for (const { min, max } of solid) {
            if (min[axis] > 0) faces[axis].starts.add(cell + min[axis]);
            if (max[axis] < 1) faces[axis].ends.add(cell + max[axis]);
          }
        }
      }
    }
  }
  return faces;
}

/** Adds the places where a thing would lie against some faces. */
function addStops(cells: CellStops[], { starts, ends }: Faces, below: number, above: number): void {
  const add = (stop: number) =>
    cells.find(({ cell }) => cell === Math.floor(stop))?.stops.push(stop);
  for (const end of ends) add(end + below);
  for (const start of starts) add(start - above);
}
