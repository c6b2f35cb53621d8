/**
 * Finds the **floors** of a chunk column: the heights at which a body can stand in each cell, with the
 * ceiling above each. A shaped block counts as filling its whole cell, from its lowest point to its
 * highest. Its **lips** say how much lower it is on each side, which is what makes stairs climbable.
 *
 * The result is one array, which is all that a search reads of the blocks. For each cell of the column
 * and of a border around it, by z and then x, it has the number of floors and then `FLOOR_STRIDE` numbers
 * for each from the bottom up. A cell that equals the one before it is only `SAME_CELL`.
 *
 * @module
 */
import { CHUNK_SIZE, columnOf, FILLED, lowestBit, SHAPED, SOLID } from "../../chunk/chunk.ts";
import type { Grid } from "../../chunk/grid.ts";
import { hasFluid } from "../../fluid/fluid_flow.ts";
import type { BlockBox } from "../../material/shapes.ts";
import { hasFluidAt, isDeepFluid } from "../deep_fluid.ts";
import { type Body, SIXTEENTHS } from "./body.ts";

/** The cells along each side, with the border. */
export const SIDE = CHUNK_SIZE + 2;
const SAME_CELL = -1;

/** Where each number of a floor is. `LIPS` has four bits for each straight move onto the floor. */
export const HEIGHT = 0;
export const CEILING = 1;
export const LIPS = 2;
export const IS_WET = 3;
export const FLOOR_STRIDE = 4;

const NO_CEILING = 32_000;

export function lipOf(lips: number, move: number): number {
  return lips >> 4 * move & 15;
}

export function scanFloors(grid: Grid, body: Body, columnX: number, columnZ: number): Int16Array {
  const { width } = body;
  const side = SIDE + width - 1;
  const isFluidPossible = hasFluid(grid.materials);
  const cells: number[][] = [];
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      const cellX = columnX * CHUNK_SIZE + x - 1, cellZ = columnZ * CHUNK_SIZE + z - 1;
      cells.push(scanCell(grid, body, cellX, cellZ, isFluidPossible));
    }
  }
  // A wide body stands where all its cells are free: first along x, and then along z.
  for (const stride of width > 1 ? [1, side] : []) {
    for (let cell = 0; cell + (width - 1) * stride < cells.length; cell++) {
      for (let offset = 1; offset < width; offset++) {
        cells[cell] = intersect(cells[cell], cells[cell + offset * stride], body.height);
      }
    }
  }

  return packFloors(Array.from(
    { length: SIDE * SIDE },
    (_, cell) => standable(cells[(cell / SIDE | 0) * side + cell % SIDE], body),
  ));
}

export function packFloors(cells: readonly (readonly number[])[]): Int16Array {
  const packed: number[] = [];
  cells.forEach((floors, cell) => {
    if (cell > 0 && areEqual(cells[cell - 1], floors)) return packed.push(SAME_CELL);
    packed.push(floors.length / FLOOR_STRIDE);
    for (let at = 0; at < floors.length; at++) packed.push(floors[at]);
  });
  return new Int16Array(packed);
}

export function unpackFloors(packed: Int16Array): number[][] {
  const cells: number[][] = [];
  for (let at = 0; at < packed.length;) {
    const count = packed[at++];
    const floors = count === SAME_CELL ? cells[cells.length - 1] : [];
    for (let left = count * FLOOR_STRIDE; left > 0; left--) floors.push(packed[at++]);
    cells.push(floors);
  }
  return cells;
}

export function areEqual(one: ArrayLike<number>, other: ArrayLike<number>): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** The free spaces of one cell. One that reaches the bottom of the world has the height 0. */
function scanCell(
  grid: Grid,
  body: Body,
  x: number,
  z: number,
  isFluidPossible: boolean,
): number[] {
  const spaces: number[] = [];
  if (!grid.layout.hasVoxel(x, 0, z)) return spaces;
  const column = columnOf(x, z);
  let height = 0;
  let lips = 0;
  for (let chunkY = 0; chunkY < grid.layout.chunksY; chunkY++) {
    const { data } = grid.chunkAt(x >> 4, chunkY, z >> 4);
    const shaped = data[SOLID + column] & data[SHAPED + column];
    let blocking = data[SOLID + column];
    const others = isFluidPossible ? data[FILLED + column] & ~blocking : 0;
    for (let bits = others; bits !== 0; bits &= bits - 1) {
      if (isDeepFluid(grid, x, chunkY * CHUNK_SIZE + lowestBit(bits), z)) blocking |= bits & -bits;
    }
    while (blocking !== 0) {
      const y = lowestBit(blocking);
      const base = (chunkY * CHUNK_SIZE + y) * SIXTEENTHS;
      const boxes = shaped >> y & 1 ? grid.blocks.byCode[data[column << 4 | y]].boxes : undefined;
      const run = boxes ? 1 : lowestBit(~((blocking & ~shaped) >> y));
      const ceiling = base + (boxes ? bottomOf(boxes) : 0);
      if (ceiling - height >= body.height) spaces.push(height, ceiling, lips, 0);
      height = base + (boxes ? topOf(boxes) : run * SIXTEENTHS);
      lips = boxes ? lipsOf(boxes) : 0;
      blocking &= -1 << y + run;
    }
  }
  spaces.push(height, NO_CEILING, lips, 0);
  for (let at = 0; isFluidPossible && at < spaces.length; at += FLOOR_STRIDE) {
    spaces[at + IS_WET] = hasFluidAt(grid, x, spaces[at + HEIGHT] + SIXTEENTHS / 2 >> 4, z) ? 1 : 0;
  }
  return spaces;
}

function bottomOf(boxes: readonly BlockBox[]): number {
  return SIXTEENTHS * Math.min(...boxes.map(({ min }) => min[1]));
}

function topOf(boxes: readonly BlockBox[]): number {
  return SIXTEENTHS * Math.max(0, ...boxes.map(({ max }) => max[1]));
}

function lipsOf(boxes: readonly BlockBox[]): number {
  let lips = 0;
  for (let move = 0; move < 4; move++) {
    const axis = move % 2 === 0 ? 0 : 2;
    const nearHalf = boxes.filter(({ min, max }) => move < 2 ? min[axis] < 0.5 : max[axis] > 0.5);
    lips |= Math.min(15, topOf(boxes) - topOf(nearHalf)) << 4 * move;
  }
  return lips;
}

/** The spaces that are free in both of two cells, and at least `least` high. */
function intersect(one: readonly number[], other: readonly number[], least: number): number[] {
  const spaces: number[] = [];
  let at = 0;
  let otherAt = 0;
  while (at < one.length && otherAt < other.length) {
    const height = Math.max(one[at + HEIGHT], other[otherAt + HEIGHT]);
    const ceiling = Math.min(one[at + CEILING], other[otherAt + CEILING]);
    if (ceiling - height >= least) {
      const below = height - one[at + HEIGHT];
      const otherBelow = height - other[otherAt + HEIGHT];
      let lips = 0;
      for (let move = 0; move < 4; move++) {
        const lip = below + lipOf(one[at + LIPS], move);
        lips |= Math.min(lip, otherBelow + lipOf(other[otherAt + LIPS], move)) << 4 * move;
      }
      const isWet = (below === 0 ? one[at + IS_WET] : 0) |
        (otherBelow === 0 ? other[otherAt + IS_WET] : 0);
      spaces.push(height, ceiling, lips, isWet);
    }
    if (one[at + CEILING] === ceiling) at += FLOOR_STRIDE;
    else otherAt += FLOOR_STRIDE;
  }
  return spaces;
}

/** Removes the spaces with nothing under them, and the wet ones for a body that does not swim. */
function standable(spaces: number[], { swims }: Body): number[] {
  for (let at = spaces.length - FLOOR_STRIDE; at >= 0; at -= FLOOR_STRIDE) {
    const isUnusable = spaces[at + HEIGHT] === 0 || !swims && spaces[at + IS_WET] === 1;
    if (isUnusable) spaces.splice(at, FLOOR_STRIDE);
  }
  return spaces;
}
