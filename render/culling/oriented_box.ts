import type { Columns, Row } from "@basalt/core";
import type { Pose, RenderableFields } from "@basalt/scene";
import { type Area, NO_REACH, type Sides } from "./area.ts";

export type BoundsColumns = Columns<RenderableFields>;

/** Half the size of an entity that has no bounds. */
export const UNIT_HALF = 0.5;

/**
 * An entity's bounds, scaled, turned and moved into a camera's space, where depth is -Z. One is
 * reused for every entity, and its methods take no numbers, since those might be boxed.
 */
export class OrientedBox {
  /** The entity's pose in the world. Fill it before `touches`. */
  readonly pose: Pose = {
    x: 0,
    y: 0,
    z: 0,
    qx: 0,
    qy: 0,
    qz: 0,
    qw: 1,
    scaleX: 1,
    scaleY: 1,
    scaleZ: 1,
  };
  readonly #center = new Float64Array(3);
  /** Its three unit axes, one after another. */
  readonly #axes = new Float64Array(9);
  readonly #halves = new Float64Array(3);
  /** Its centre along its own axes, from the entity's origin. */
  readonly #offsets = new Float64Array(3);

  /**
   * Whether an area keeps the entity in `row`: that is, unless all eight corners lie beyond one face
   * and no point is within reach. Every test is one that NaN fails, so a broken pose is kept.
   */
  touches(area: Area, bounds: BoundsColumns | undefined, row: Row, wasKept: boolean): boolean {
    this.#resize(bounds, row);
    this.#rotate();
    this.#move(area.viewMatrix);
    const isBeyond = this.#isBeyondSides(area, area.leftAndRight, 0, wasKept) ||
      this.#isBeyondSides(area, area.bottomAndTop, 1, wasKept) ||
      this.#isBeyondEnds(area, wasKept);
    return !isBeyond || (area.reach !== NO_REACH && !this.#isOutOfReach(area));
  }

  #resize(bounds: BoundsColumns | undefined, row: Row): void {
    const { scaleX, scaleY, scaleZ } = this.pose;
    const halves = this.#halves;
    const offsets = this.#offsets;
    halves[0] = Math.abs(scaleX * (bounds ? bounds.halfX[row] : UNIT_HALF));
    halves[1] = Math.abs(scaleY * (bounds ? bounds.halfY[row] : UNIT_HALF));
    halves[2] = Math.abs(scaleZ * (bounds ? bounds.halfZ[row] : UNIT_HALF));
    offsets[0] = bounds ? scaleX * bounds.centerX[row] : 0;
    offsets[1] = bounds ? scaleY * bounds.centerY[row] : 0;
    offsets[2] = bounds ? scaleZ * bounds.centerZ[row] : 0;
  }

  /** Sets the axes, in world space. */
  #rotate(): void {
    const { qx, qy, qz, qw } = this.pose;
    const axes = this.#axes;
    axes[0] = 1 - 2 * (qy * qy + qz * qz);
    axes[1] = 2 * (qx * qy + qz * qw);
    axes[2] = 2 * (qx * qz - qy * qw);
    axes[3] = 2 * (qx * qy - qz * qw);
    axes[4] = 1 - 2 * (qx * qx + qz * qz);
    axes[5] = 2 * (qy * qz + qx * qw);
    axes[6] = 2 * (qx * qz + qy * qw);
    axes[7] = 2 * (qy * qz - qx * qw);
    axes[8] = 1 - 2 * (qx * qx + qy * qy);
  }

  /** Brings the axes into the camera's space, and sets the centre there. */
  #move(view: Float64Array): void {
    const { x, y, z } = this.pose;
    const center = this.#center;
    const axes = this.#axes;
    for (let part = 0; part < 3; part++) {
      center[part] = view[part] * x + view[4 + part] * y + view[8 + part] * z + view[12 + part];
    }
    for (let axis = 0; axis < 3; axis++) {
      const at = 3 * axis;
      const axisX = axes[at];
      const axisY = axes[at + 1];
      const axisZ = axes[at + 2];
      for (let part = 0; part < 3; part++) {
        axes[at + part] = view[part] * axisX + view[4 + part] * axisY + view[8 + part] * axisZ;
        center[part] += axes[at + part] * this.#offsets[axis];
      }
    }
  }

  /** `part` is 0 for the sides that bound x, and 1 for those that bound y. */
  #isBeyondSides(
    area: Area,
    { cosine, sine, half }: Sides,
    part: number,
    wasKept: boolean,
  ): boolean {
    const center = this.#center;
    const axes = this.#axes;
    const limit = half + (wasKept ? area.margin : 0);
    // Both, since a long box behind the camera can be wholly beyond the side that is farther away.
    for (let sign = -1; sign <= 1; sign += 2) {
      const outward = sign * cosine;
      let nearestCorner = center[part] * outward + center[2] * sine;
      for (let axis = 0; axis < 3; axis++) {
        const slant = axes[3 * axis + part] * outward + axes[3 * axis + 2] * sine;
        nearestCorner -= Math.abs(slant) * this.#halves[axis];
      }
      if (nearestCorner > limit) return true;
    }
    return false;
  }

  #isBeyondEnds({ near, far, margin }: Area, wasKept: boolean): boolean {
    const depth = -this.#center[2];
    let slack = wasKept ? margin : 0;
    for (let axis = 0; axis < 3; axis++) {
      slack += Math.abs(this.#axes[3 * axis + 2]) * this.#halves[axis];
    }
    return near - depth > slack || depth - far > slack;
  }

  #isOutOfReach({ reach }: Area): boolean {
    const center = this.#center;
    const axes = this.#axes;
    let squaredDistance = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = 3 * axis;
      const along = center[0] * axes[at] + center[1] * axes[at + 1] + center[2] * axes[at + 2];
      const gap = Math.max(0, Math.abs(along) - this.#halves[axis]);
      squaredDistance += gap * gap;
    }
    return squaredDistance > reach * reach;
  }
}
