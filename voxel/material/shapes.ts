/**
 * A **shape** is the part of its voxel that a block fills, as boxes in a cube from 0 to 1. Meshes,
 * rays, collision and navigation all take it from here, so they agree.
 *
 * @module
 */
import type { Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, checkVector, refuse } from "@basalt/core/support";

/** Which way a block is turned. North is -z, and east is +x. */
export type Facing = "north" | "east" | "south" | "west";

export const FACINGS: readonly Facing[] = ["north", "east", "south", "west"];

/** A box within a block, from 0 to 1 along each axis. */
export interface BlockBox {
  /** Its least x, y and z. */
  readonly min: Readonly<Vec3>;
  /** Its greatest. */
  readonly max: Readonly<Vec3>;
}

/**
 * A `"slab"` is the lower half of a cube. `"stairs"` rise in the direction that they face. A `"cross"`
 * is two upright planes, as for a plant. A list of boxes describes the block as it faces north.
 */
export type BlockShape = "cube" | "slab" | "stairs" | "cross" | readonly BlockBox[];

/** A shape as a game gives it. The corners of its boxes are whole sixteenths. */
export type BlockShapeOptions =
  | Extract<BlockShape, string>
  | readonly { readonly min: Vec3Like; readonly max: Vec3Like }[];

const MAX_BOXES = 16;

export function boxBetween(min: Vec3, max: Vec3): BlockBox {
  return Object.freeze({ min: Object.freeze(min), max: Object.freeze(max) });
}

const LOWER_HALF = boxBetween([0, 0, 0], [1, 0.5, 1]);

const NAMED_SHAPES: Readonly<Record<string, readonly BlockBox[]>> = {
  cube: [boxBetween([0, 0, 0], [1, 1, 1])],
  slab: [LOWER_HALF],
  stairs: [LOWER_HALF, boxBetween([0, 0.5, 0], [1, 1, 0.5])],
  // What a ray hits of it.
  cross: [boxBetween([0.125, 0, 0.125], [0.875, 1, 0.875])],
};

/** Checks a shape, and copies it. */
export function resolveShape(action: string, shape: BlockShapeOptions): BlockShape {
  if (typeof shape === "string" && Object.hasOwn(NAMED_SHAPES, shape)) return shape;
  if (!Array.isArray(shape) || shape.length === 0 || shape.length > MAX_BOXES) {
    const rule = `"cube", "slab", "stairs", "cross" or a list of 1 to ${MAX_BOXES} boxes`;
    refuse(action, "shape", rule, shape);
  }
  const boxes = shape.map((box, index) => resolveBox(action, `shape[${index}]`, box));
  boxes.forEach((box, index) => {
    const other = boxes.findIndex((each) => overlap(each, box));
    if (other === index) return;
    throw new RangeError(`Cannot ${action}: shape[${index}] overlaps shape[${other}]`);
  });
  return Object.freeze(boxes);
}

function resolveBox(action: string, name: string, box: { min: Vec3Like; max: Vec3Like }): BlockBox {
  checkOptions(action, box, ["min", "max"]);
  const [min, max] = (["min", "max"] as const).map((corner): Vec3 => {
    checkVector(action, `${name}.${corner}`, box[corner]);
    const point = Array.from(box[corner], (value) => value + 0) as Vec3;
    point.forEach((value, axis) => {
      if (value >= 0 && value <= 1 && Number.isInteger(16 * value)) return;
      refuse(action, `${name}.${corner}[${axis}]`, "a whole sixteenth from 0 to 1", value);
    });
    return point;
  });
  const axis = max.findIndex((value, axis) => value <= min[axis]);
  if (axis >= 0) refuse(action, `${name}.max[${axis}]`, `more than min's ${min[axis]}`, max[axis]);
  return boxBetween(min, max);
}

function overlap(one: BlockBox, other: BlockBox): boolean {
  return [0, 1, 2].every((axis) =>
    one.min[axis] < other.max[axis] && other.min[axis] < one.max[axis]
  );
}

/** Whether a shape looks different when it is turned. */
export function hasFacing(shape: BlockShape): boolean {
  return shape === "stairs" || typeof shape !== "string";
}

export function boxesOfShape(shape: BlockShape, facing: Facing): readonly BlockBox[] {
  let boxes = typeof shape === "string" ? NAMED_SHAPES[shape] : shape;
  for (let turns = FACINGS.indexOf(facing); turns > 0; turns--) boxes = boxes.map(turnClockwise);
  return Object.freeze(boxes);
}

/** A quarter turn as seen from above, which takes north to east. */
function turnClockwise({ min, max }: BlockBox): BlockBox {
  return boxBetween([1 - max[2], min[1], min[0]], [1 - min[2], max[1], max[0]]);
}
