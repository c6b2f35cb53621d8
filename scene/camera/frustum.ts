import type { Vec3Like } from "@basalt/core";
import { checkVector, refuse } from "@basalt/core/support";
import { checkPoint, isVector } from "../support/check_point.ts";

/**
 * The space that a camera sees. The tests of a sphere and a box never miss one that shows, but may
 * pass one that lies just beyond an edge.
 */
export interface Frustum {
  /**
   * The left, right, bottom, top, near and far planes in world space, as four numbers each: a unit
   * normal that points inwards, and a constant. Inside, `a * x + b * y + c * z + d >= 0`.
   */
  readonly planes: Float64Array;
  /** Whether a point is inside, or on the boundary. */
  containsPoint(x: number, y: number, z: number): boolean;
  /** The same, for a point that is one vector. */
  containsPoint(point: Vec3Like): boolean;
  /** Whether any of a sphere may be inside. */
  intersectsSphere(x: number, y: number, z: number, radius: number): boolean;
  /** The same, for a centre that is one vector. */
  intersectsSphere(center: Vec3Like, radius: number): boolean;
  /** Whether any of an axis-aligned box may be inside. */
  intersectsBox(min: Vec3Like, max: Vec3Like): boolean;
}

const ACTION = "test against a frustum";

export class PlaneFrustum implements Frustum {
  constructor(readonly planes: Float64Array) {}

  containsPoint(x: number | Vec3Like, y?: number, z?: number): boolean {
    return isVector(ACTION, x) ? this.#isWithin(x[0], x[1], x[2], 0) : this.#isWithin(x, y!, z!, 0);
  }

  intersectsSphere(x: number | Vec3Like, y: number, z?: number, radius?: number): boolean {
    return isVector(ACTION, x)
      ? this.#isWithin(x[0], x[1], x[2], y)
      : this.#isWithin(x, y, z!, radius!);
  }

  intersectsBox(min: Vec3Like, max: Vec3Like): boolean {
    checkVector(ACTION, "min", min);
    checkVector(ACTION, "max", max);
    const { planes } = this;
    for (let at = 0; at < planes.length; at += 4) {
      // That of the corner which lies farthest in.
      let distance = planes[at + 3];
      for (let axis = 0; axis < 3; axis++) {
        distance += Math.max(planes[at + axis] * min[axis], planes[at + axis] * max[axis]);
      }
      if (distance < 0) return false;
    }
    return true;
  }

  /** Whether a point is at most `radius` outside each plane. */
  #isWithin(x: number, y: number, z: number, radius: number): boolean {
    checkPoint(ACTION, x, y, z);
    if (!(radius >= 0)) refuse(ACTION, "radius", "0 or more", radius);
    const { planes } = this;
    for (let at = 0; at < planes.length; at += 4) {
      const distance = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3];
      if (distance < -radius) return false;
    }
    return true;
  }
}
