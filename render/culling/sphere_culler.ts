/**
 * The quick test, by a sphere around an entity's origin that contains its box at any rotation.
 * It decides all but the entities near a face of the area, which stay **undecided**.
 * `kernel.as.ts` repeats its arithmetic, so change the two together.
 *
 * @module
 */
import {
  type Column,
  type Columns,
  type Hierarchy,
  NO_ROW,
  type Row,
  type World,
} from "@basalt/core";
import { type Kernels, kernelsOf } from "@basalt/core/support";
import type { TransformFields } from "@basalt/scene";
import { type Area, NO_REACH } from "./area.ts";
import { KERNEL_WASM } from "./kernel_wasm.ts";
import { type BoundsColumns, UNIT_HALF } from "./oriented_box.ts";

export type PoseColumns = Columns<TransformFields>;

/** Where the poses and bounds of some entities are found. */
export interface Boxes {
  readonly poses: PoseColumns;
  /** Whether `poses` are in the parent's space, and so say nothing of where a child is. */
  readonly isLocal: boolean;
  /** Absent for entities without a `Renderable`. */
  readonly bounds: BoundsColumns | undefined;
}

interface CullKernel {
  classify(
    poses: number,
    bounds: number,
    parents: number,
    kept: number,
    start: Row,
    end: Row,
  ): number;
}

/** The most rows that one `classify` takes. */
export const CHUNK_ROWS = 1024;

/** Sums with the far plane's depth lose this fraction of it at most, which only leaves more rows undecided. */
const RELATIVE_ROUNDING = 8 * Number.EPSILON;

// Where each of an area's numbers is in the list that `packArea` makes.
const RIGHT = 0;
const UP = 4;
const AHEAD = 8;
const SIDES = 12;
const TOP = 15;
const EYE = 18;
const MIDDLE = 21;
const HALF_DEPTH = 22;
const ROUNDING = 23;
const MARGIN = 24;
const REACH = 25;
const AREA_LENGTH = 32;

// The workspace of the plain code, laid out as the kernel's is.
const plainWorkspace = new ArrayBuffer(8 * AREA_LENGTH + 4 * CHUNK_ROWS);

/** Tests entities against one area. Use one at a time, since all share a workspace. */
export class SphereCuller {
  /** The rows that the last `classify` left undecided. */
  readonly undecided: Int32Array;
  readonly #area: Float64Array;
  readonly #hierarchy: Hierarchy;
  readonly #kernels: Kernels<CullKernel> | undefined;

  constructor(world: World, area: Area, readonly kept: Column) {
    this.#hierarchy = world.hierarchy;
    this.#kernels = kernelsOf(world, KERNEL_WASM);
    const workspace = this.#kernels?.buffer ?? plainWorkspace;
    this.#area = new Float64Array(workspace, 0, AREA_LENGTH);
    this.#area.set(packArea(area));
    this.undecided = new Int32Array(workspace, 8 * AREA_LENGTH, CHUNK_ROWS);
  }

  /** Writes `kept` for the rows that it can decide, lists the rest in `undecided`, and counts those. */
  classify(boxes: Boxes, start: Row, end: Row): number {
    if (!this.#kernels) return this.#classifyInPlainCode(boxes, start, end);
    const { poses, bounds, isLocal } = boxes;
    const { run, parents, addressOf } = this.#kernels;
    return run.classify(
      addressOf(poses.x),
      bounds ? addressOf(bounds.centerX) : 0,
      isLocal && this.#hierarchy.size > 0 ? parents : 0,
      addressOf(this.kept),
      start,
      end,
    );
  }

  #classifyInPlainCode({ poses, bounds, isLocal }: Boxes, start: Row, end: Row): number {
    const { kept, undecided } = this;
    const area = this.#area;
    const reach = area[REACH];
    let count = 0;
    for (let row = start; row < end; row++) {
      const x = poses.x[row], y = poses.y[row], z = poses.z[row];
      const radius = bounds ? boundsRadius(poses, bounds, row) : unitRadius(poses, row);
      const past = distanceOutside(area, x, y, z) - kept[row] * area[MARGIN];
      const slack = radius + area[ROUNDING];
      let isOutside = past > slack;
      let isInside = past < -slack;
      if (reach !== NO_REACH) {
        const distance = length(x - area[EYE], y - area[EYE + 1], z - area[EYE + 2]);
        isOutside &&= distance - radius > reach;
        isInside ||= distance + radius < reach;
      }
      const isChild = isLocal && this.#hierarchy.parentRow(row) !== NO_ROW;
      if (isChild || isOutside === isInside) undecided[count++] = row;
      else kept[row] = isInside ? 1 : 0;
    }
    return count;
  }
}

function packArea(area: Area): number[] {
  const { viewMatrix: view, leftAndRight: sides, bottomAndTop: top, near, far } = area;
  const right = [view[0], view[4], view[8], view[12]];
  const up = [view[1], view[5], view[9], view[13]];
  const ahead = [-view[2], -view[6], -view[10], -view[14]];
  const eye = [0, 4, 8].map((at) =>
    -(view[at] * view[12] + view[at + 1] * view[13] + view[at + 2] * view[14])
  );
  const faces = [sides.cosine, sides.sine, sides.half, top.cosine, top.sine, top.half];
  const depths = [(near + far) / 2, (far - near) / 2, far * RELATIVE_ROUNDING];
  return [...right, ...up, ...ahead, ...faces, ...eye, ...depths, area.margin, area.reach];
}

function unitRadius({ scaleX, scaleY, scaleZ }: PoseColumns, row: Row): number {
  return UNIT_HALF * length(scaleX[row], scaleY[row], scaleZ[row]);
}

/** The distance from an entity's origin to its farthest corner. */
function boundsRadius(poses: PoseColumns, bounds: BoundsColumns, row: Row): number {
  return length(
    poses.scaleX[row] * (Math.abs(bounds.centerX[row]) + Math.abs(bounds.halfX[row])),
    poses.scaleY[row] * (Math.abs(bounds.centerY[row]) + Math.abs(bounds.halfY[row])),
    poses.scaleZ[row] * (Math.abs(bounds.centerZ[row]) + Math.abs(bounds.halfZ[row])),
  );
}

/** How far a point lies beyond the face that it is most beyond. Negative inside. */
function distanceOutside(area: Float64Array, x: number, y: number, z: number): number {
  const across = area[RIGHT] * x + area[RIGHT + 1] * y + area[RIGHT + 2] * z + area[RIGHT + 3];
  const above = area[UP] * x + area[UP + 1] * y + area[UP + 2] * z + area[UP + 3];
  const depth = area[AHEAD] * x + area[AHEAD + 1] * y + area[AHEAD + 2] * z + area[AHEAD + 3];
  const pastSide = Math.abs(across) * area[SIDES] - depth * area[SIDES + 1] - area[SIDES + 2];
  const pastTop = Math.abs(above) * area[TOP] - depth * area[TOP + 1] - area[TOP + 2];
  const pastEnd = Math.abs(depth - area[MIDDLE]) - area[HALF_DEPTH];
  return larger(larger(pastSide, pastTop), pastEnd);
}

/** `Math.max` branches, and for scattered entities that could not be predicted. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
