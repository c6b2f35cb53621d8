import { X, Y, Z } from "../world_transform/pose.ts";
import { POINT_LENGTH, type PointList } from "./point_list.ts";

export const NO_POINT = -1;

/** How far apart in the list the points of the sample are. It is prime, to avoid patterns. */
const SAMPLE_STRIDE = 31;

/** Multiplying by it gives the next number below, or for the tiniest and for infinity, the same. */
const JUST_BELOW = 1 - Number.EPSILON / 2;

/** Finds the nearest of a whole list of points. */
export class NearestScan {
  readonly #center: Float64Array;
  readonly #isAllowed: (index: number) => boolean;
  /** Squared distances: of the nearest point so far, the most that `#skip` stops at, and where it did. */
  #least = Infinity;
  #limit = Infinity;
  #reached = Infinity;

  constructor(center: Float64Array, isAllowed: (index: number) => boolean) {
    this.#center = center;
    this.#isAllowed = isAllowed;
  }

  /**
   * Returns the nearest allowed point within `radius`, the first among equals. A sample goes first and
   * bounds the distance, so that few points are the nearest so far, even in order from far to near.
   */
  find(points: PointList, radius: number): number {
    this.#least = radius * radius;
    this.#scan(points, SAMPLE_STRIDE);
    return this.#scan(points, 1);
  }

  #scan(points: PointList, stride: number): number {
    let nearest = NO_POINT;
    this.#limit = this.#least;
    for (
      let index = 0;
      (index = this.#skip(points, index, stride)) < points.count;
      index += stride
    ) {
      if (
        nearest !== NO_POINT && this.#reached === this.#least || !this.#isAllowed(index)
      ) continue;
      nearest = index;
      this.#least = this.#reached;
      if (this.#least === 0) break;
      this.#limit = this.#least * JUST_BELOW;
    }
    return nearest;
  }

  /** Returns the next point that is within `#limit`. Its loop makes no call, which doubles its speed. */
  #skip({ values, count }: PointList, start: number, stride: number): number {
    const center = this.#center;
    const centerX = center[X], centerY = center[Y], centerZ = center[Z];
    const limit = this.#limit;
    const end = count * POINT_LENGTH;
    const step = stride * POINT_LENGTH;
    for (let at = start * POINT_LENGTH; at < end; at += step) {
      const dx = values[at + X] - centerX;
      const dy = values[at + Y] - centerY;
      const dz = values[at + Z] - centerZ;
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared > limit) continue;
      this.#reached = squared;
      return at / POINT_LENGTH | 0;
    }
    return count;
  }
}
