/**
 * What each block does to light. Light steps from a voxel to its neighbour unless either block has a
 * **closed** face there. A block's own emission ignores its own closed faces.
 *
 * @module
 */
import type { BlockTable, CodedBlock } from "../material/blocks.ts";
import type { BlockBox } from "../material/shapes.ts";

/** The faces are -x, +x, -y, +y, -z and +z, so `face ^ 1` is the opposite and `face >> 1` the axis. */
export const FACE_COUNT = 6;
export const BOTTOM = 2;
export const TOP = 3;
export const ALL_FACES = 63;

/** A block's **traits** are a bit for each closed face, one for an opaque cube, and the level that it emits. */
export const OPAQUE_CUBE = 64 | ALL_FACES;
export const EMISSION_SHIFT = 7;

const tables = new WeakMap<BlockTable, Uint16Array>();

/** The traits of each block code. Blocks with equal traits can replace each other with no relighting. */
export function lightTraitsOf(blocks: BlockTable): Uint16Array {
  let traits = tables.get(blocks);
  if (!traits) {
    traits = Uint16Array.from(
      blocks.byCode,
      (block) => closedFacesOf(block) | (block.material.emits ?? 0) << EMISSION_SHIFT,
    );
    tables.set(blocks, traits);
  }
  return traits;
}

function closedFacesOf({ isOpaque, material, boxes }: CodedBlock): number {
  if (isOpaque) return OPAQUE_CUBE;
  if (material.transparent) return 0;
  return closedAlong(0, boxes) | closedAlong(1, boxes) << 2 | closedAlong(2, boxes) << 4;
}

/** Bit 0 is the lower face along an axis, and bit 1 the upper. */
function closedAlong(axis: number, boxes: readonly BlockBox[]): number {
  if (!coversSquare(axis, boxes)) return 0;
  const isLowerCovered = coversSquare(axis, boxes.filter(({ min }) => min[axis] === 0));
  const isUpperCovered = coversSquare(axis, boxes.filter(({ max }) => max[axis] === 1));
  if (isLowerCovered || isUpperCovered) return Number(isLowerCovered) | Number(isUpperCovered) << 1;

  // Nothing can be seen through it, as with a pane in the middle, so the nearer face stands for it.
  const start = Math.min(...boxes.map(({ min }) => min[axis]));
  const end = Math.max(...boxes.map(({ max }) => max[axis]));
  return start + end <= 1 ? 1 : 2;
}

/** Whether boxes leave no gap when they are seen along an axis. */
function coversSquare(axis: number, boxes: readonly BlockBox[]): boolean {
  const across = (axis + 1) % 3;
  const along = (axis + 2) % 3;
  const rows = new Uint16Array(16);
  for (const { min, max } of boxes) {
    // The height of a flowing fluid is not in whole sixteenths.
    const bits = (1 << Math.floor(16 * max[across])) - (1 << 16 * min[across]);
    for (let row = 16 * min[along]; row + 1 <= 16 * max[along]; row++) rows[row] |= bits;
  }
  return rows.every((bits) => bits === 0xffff);
}
