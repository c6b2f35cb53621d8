/**
 * A shaped block's **model** is the faces of its boxes, less the parts where they touch each other. The
 * faces inside its voxel always show. What shows of those on the voxel's border depends on the neighbour.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import type { CodedBlock } from "../material/blocks.ts";
import type { BlockBox } from "../material/shapes.ts";
import {
  AXIS,
  BIT_AXIS,
  DIRECTIONS,
  groupOf,
  isAnticlockwise,
  OPPOSITE,
  ROW_AXIS,
  SIDE_GROUP,
  SIGN,
  TOP,
} from "./faces.ts";
import { SAMPLE_STRIDE } from "./surroundings.ts";

/** A quad within a voxel. */
export interface ShapeFace {
  /** Whether it is a top, a side or a bottom. */
  readonly group: number;
  readonly positions: Float64Array;
  readonly normal: Float64Array;
  readonly uvs: Float64Array;
  /** Whether its vertices go anticlockwise, as seen from outside. */
  readonly isAnticlockwise: boolean;
  /** It is shaded as part of a cube's face in this direction, whose front is so far from its own sample. */
  readonly direction: number;
  readonly frontOffset: number;
}

/** Part of a plane, along the bits and the rows of a direction. */
type Rectangle = readonly [startBit: number, startRow: number, endBit: number, endRow: number];

const WHOLE: Rectangle = [0, 0, 1, 1];
const NO_FACES: readonly ShapeFace[] = [];
/** How many sides of its neighbours a model remembers. */
const MAX_BORDERS = 256;

const models = new WeakMap<CodedBlock, ShapeModel>();

export function modelOf(block: CodedBlock): ShapeModel {
  let model = models.get(block);
  if (!model) models.set(block, model = new ShapeModel(block));
  return model;
}

export class ShapeModel {
  /** The faces that no neighbour can hide. */
  readonly inner: readonly ShapeFace[];
  readonly #block: CodedBlock;
  /** By direction, the faces on the border when nothing hides them. */
  readonly #open: (readonly ShapeFace[])[];
  /** By a neighbour's code and direction. */
  readonly #borders = new Map<number, readonly ShapeFace[]>();

  constructor(block: CodedBlock) {
    const directions = Array.from({ length: DIRECTIONS }, (_, direction) => direction);
    this.#block = block;
    this.inner = block.material.shape === "cross"
      ? crossFaces(block.boxes[0])
      : directions.flatMap((direction) => innerFaces(block.boxes, direction));
    this.#open = directions.map((direction) => borderFaces(direction, borderOf(block, direction)));
  }

  /** The faces that show on the border with a neighbour. */
  facesTowards(direction: number, neighbour: CodedBlock): readonly ShapeFace[] {
    if (neighbour.isOpaque) return NO_FACES;
    const { material } = neighbour;
    if (material.transparent && material !== this.#block.material) return this.#open[direction];
    const key = neighbour.code * DIRECTIONS + direction;
    let faces = this.#borders.get(key);
    if (!faces) {
      if (this.#borders.size === MAX_BORDERS) this.#borders.clear();
      this.#borders.set(key, faces = this.#uncovered(direction, neighbour));
    }
    return faces;
  }

  #uncovered(direction: number, neighbour: CodedBlock): ShapeFace[] {
    const own = borderOf(this.#block, direction);
    const opposite = OPPOSITE[direction];
    if (neighbour.isShaped) {
      return borderFaces(direction, subtract(own, borderOf(neighbour, opposite)));
    }
    // It is a full block of the same fluid. Cubes have only whole faces, so this block draws the step.
    return subtract([WHOLE], own).map((part) => boxFace(opposite, borderLevel(direction), part, 0));
  }
}

function borderLevel(direction: number): number {
  return SIGN[direction] > 0 ? 1 : 0;
}

/** Where a box's face in a direction lies along its axis. */
function levelOf({ min, max }: BlockBox, direction: number): number {
  return (SIGN[direction] > 0 ? max : min)[AXIS[direction]];
}

/** The faces of some boxes that look in a direction and lie at a level. */
function rectanglesAt(boxes: readonly BlockBox[], direction: number, level: number): Rectangle[] {
  const bitAxis = BIT_AXIS[direction];
  const rowAxis = ROW_AXIS[direction];
  return boxes.filter((box) => levelOf(box, direction) === level)
    .map(({ min, max }) => [min[bitAxis], min[rowAxis], max[bitAxis], max[rowAxis]]);
}

/** The parts of one side of its voxel that a block covers. */
function borderOf({ boxes, material }: CodedBlock, direction: number): Rectangle[] {
  return material.shape === "cross" ? [] : rectanglesAt(boxes, direction, borderLevel(direction));
}

function borderFaces(direction: number, parts: readonly Rectangle[]): ShapeFace[] {
  const frontOffset = SIGN[direction] * SAMPLE_STRIDE[AXIS[direction]];
  return parts.map((part) => boxFace(direction, borderLevel(direction), part, frontOffset));
}

function innerFaces(boxes: readonly BlockBox[], direction: number): ShapeFace[] {
  const levels = new Set(boxes.map((box) => levelOf(box, direction)));
  levels.delete(borderLevel(direction));
  return [...levels].flatMap((level) =>
    subtract(rectanglesAt(boxes, direction, level), rectanglesAt(boxes, OPPOSITE[direction], level))
      .map((part) => boxFace(direction, level, part, 0))
  );
}

function subtract(parts: Rectangle[], holes: readonly Rectangle[]): Rectangle[] {
  for (const hole of holes) parts = parts.flatMap((part) => around(part, hole));
  return parts;
}

/** What is left of a rectangle, in up to four pieces. */
function around(part: Rectangle, hole: Rectangle): Rectangle[] {
  const startBit = Math.max(part[0], hole[0]);
  const startRow = Math.max(part[1], hole[1]);
  const endBit = Math.min(part[2], hole[2]);
  const endRow = Math.min(part[3], hole[3]);
  if (startBit >= endBit || startRow >= endRow) return [part];
  const pieces: Rectangle[] = [
    [part[0], part[1], startBit, part[3]],
    [endBit, part[1], part[2], part[3]],
    [startBit, part[1], endBit, startRow],
    [startBit, endRow, endBit, part[3]],
  ];
  return pieces.filter((piece) => piece[0] < piece[2] && piece[1] < piece[3]);
}

/** Its texture is the part of a cube's that lies at the same place. */
function boxFace(
  direction: number,
  level: number,
  [startBit, startRow, endBit, endRow]: Rectangle,
  frontOffset: number,
): ShapeFace {
  const isLevel = AXIS[direction] === 1;
  const corners = [[startBit, startRow], [endBit, startRow], [endBit, endRow], [startBit, endRow]];
  const pointAt = (along: number, bit: number, row: number): Vec3 => {
    const point: Vec3 = [0, 0, 0];
    point[AXIS[direction]] = along;
    point[BIT_AXIS[direction]] = bit;
    point[ROW_AXIS[direction]] = row;
    return point;
  };
  const uvAt = ([bit, row]: number[]): number[] => {
    const unmirrored = isAnticlockwise(direction) === isLevel ? row : 1 - row;
    return isLevel ? [bit, unmirrored] : [unmirrored, bit];
  };
  return {
    group: groupOf(direction),
    positions: Float64Array.from(corners.flatMap(([bit, row]) => pointAt(level, bit, row))),
    normal: Float64Array.from(pointAt(SIGN[direction], 0, 0)),
    uvs: Float64Array.from(corners.flatMap(uvAt)),
    isAnticlockwise: isAnticlockwise(direction),
    direction,
    frontOffset,
  };
}

/** Both sides of the two upright diagonals of a box, each with a whole texture. */
function crossFaces({ min, max }: BlockBox): ShapeFace[] {
  const corners = [[min[0], min[2]], [max[0], min[2]], [max[0], max[2]], [min[0], max[2]]];
  const bottom = min[1];
  const top = max[1];
  return corners.map(([leftX, leftZ], index) => {
    const [rightX, rightZ] = corners[index ^ 2];
    const vertices = [
      [leftX, bottom, leftZ],
      [rightX, bottom, rightZ],
      [rightX, top, rightZ],
      [leftX, top, leftZ],
    ];
    return {
      group: SIDE_GROUP,
      positions: Float64Array.from(vertices.flat()),
      normal: Float64Array.of(
        Math.sign(leftZ - rightZ) * Math.SQRT1_2,
        0,
        Math.sign(rightX - leftX) * Math.SQRT1_2,
      ),
      uvs: Float64Array.of(0, 0, 1, 0, 1, 1, 0, 1),
      isAnticlockwise: true,
      direction: TOP,
      frontOffset: 0,
    };
  });
}
