import type { Vector3 } from "../three.ts";
import type { Spheres } from "./entity_spheres.ts";
import type { ShadowLight } from "./shadow_light.ts";

/** How far beyond a volume a caster is kept, in metres, for what moves before it is drawn. */
export const MARGIN = 1;

/** Six of the light's, and from the view at most three whole ones and nine through edges. */
const MAX_PLANES = 18;

/**
 * The space from which one light can cast a shadow into the view: what its shadow map covers of the
 * view and of all that lies between the view and the light.
 */
export class CasterVolume {
  /** Four numbers each, as in a view's frustum: a unit normal that points inwards, and a constant. */
  readonly #planes = new Float64Array(4 * MAX_PLANES);
  #end = 0;
  #margin = 0;

  /** Fits it to a light and a view's six planes. False if none of that light's shadows can show. */
  fit(light: ShadowLight, view: Float64Array): boolean {
    this.#end = 0;
    this.#margin = MARGIN + light.blur;
    if (!light.isBaking && isOutside(light.corners, view, this.#margin)) return false;
    for (const { normal, constant } of light.frustum.planes) {
      this.#add(normal.x, normal.y, normal.z, constant);
    }
    if (!light.isBaking) this.#addViewTowards(light, view);
    return true;
  }

  /**
   * Lists in `out` the indices of the spheres that may be inside, and counts them. Each plane thins the
   * list in turn, without a branch, which scattered entities would make unpredictable.
   */
  select({ count, numbers }: Spheres, out: Int32Array): number {
    const planes = this.#planes;
    for (let index = 0; index < count; index++) out[index] = index;
    for (let plane = 0; plane < this.#end && count > 0; plane += 4) {
      const x = planes[plane], y = planes[plane + 1], z = planes[plane + 2];
      const constant = planes[plane + 3];
      let kept = 0;
      for (let index = 0; index < count; index++) {
        const at = 4 * (out[kept] = out[index]);
        const distance = x * numbers[at] + y * numbers[at + 1] + z * numbers[at + 2] + constant;
        kept += +(distance + numbers[at + 3] >= 0);
      }
      count = kept;
    }
    return count;
  }

  /**
   * Adds the convex hull of the view and the light. That is each face that has the light on its inner
   * side, and a plane through the light and each edge where such a face meets one that does not.
   */
  #addViewTowards({ source: { x, y, z, w } }: ShadowLight, view: Float64Array): void {
    const sideOf = (at: number): number =>
      view[at] * x + view[at + 1] * y + view[at + 2] * z + view[at + 3] * w;
    for (let kept = 0; kept < 24; kept += 4) {
      const inside = sideOf(kept);
      if (inside < 0) continue;
      this.#add(view[kept], view[kept + 1], view[kept + 2], view[kept + 3]);
      for (let dropped = 0; dropped < 24; dropped += 4) {
        const outside = -sideOf(dropped);
        // Opposite faces come in pairs, and share no edge.
        if (outside <= 0 || kept >> 3 === dropped >> 3) continue;
        this.#add(
          outside * view[kept] + inside * view[dropped],
          outside * view[kept + 1] + inside * view[dropped + 1],
          outside * view[kept + 2] + inside * view[dropped + 2],
          outside * view[kept + 3] + inside * view[dropped + 3],
        );
      }
    }
  }

  #add(x: number, y: number, z: number, constant: number): void {
    const length = Math.sqrt(x * x + y * y + z * z);
    // A light or a view with no size gives planes that bound nothing.
    if (!(length > 0)) return;
    const planes = this.#planes;
    planes[this.#end++] = x / length;
    planes[this.#end++] = y / length;
    planes[this.#end++] = z / length;
    planes[this.#end++] = constant / length + this.#margin;
  }
}

/** Whether all of some points lie more than a margin beyond one of the view's planes. */
function isOutside(points: readonly Vector3[], view: Float64Array, margin: number): boolean {
  for (let at = 0; at < view.length; at += 4) {
    let most = -Infinity;
    for (const { x, y, z } of points) {
      most = Math.max(most, view[at] * x + view[at + 1] * y + view[at + 2] * z + view[at + 3]);
    }
    if (most < -margin) return true;
  }
  return false;
}
