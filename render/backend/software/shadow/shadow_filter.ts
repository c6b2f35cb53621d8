import type { LightShadow, Matrix4 } from "@basalt/render/three";
import { interpolate, pixelArray, varying } from "../shading/batch.ts";
import type { Corners } from "../shading/corners.ts";
import type { RasterView } from "../raster_view.ts";
import { type ShadowMap, TILE_BITS } from "./shadow_map.ts";

/** The widest blur in texels. Its cost grows with its square. */
const MAX_BLUR = 16;

const cornersX = varying(), cornersY = varying(), cornersZ = varying();
const xs = pixelArray(), ys = pixelArray(), zs = pixelArray();

/**
 * Reads a shadow map for one frame. three blurs a shadow's edge with a few noisy samples in a disc.
 * This takes the mean of a square that spreads as far, which has no noise.
 */
export class ShadowFilter {
  readonly #toMap: Matrix4;
  /** Half the square's side, in texels. */
  readonly #reach: number;
  readonly #bias: number;
  readonly #normalBias: number;
  readonly #intensity: number;
  // The texels under the square, with the last column and row, and the range of their depths.
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  #nearest = 0.5;
  #farthest = 0.5;

  constructor(readonly map: ShadowMap, shadow: LightShadow, view: RasterView) {
    this.#toMap = view.fromWorld.clone().invert().premultiply(map.view.worldToPixels);
    this.#reach = Math.min(Math.sqrt(3 * shadow.radius ** 2 + 1) || 1, MAX_BLUR) / 2;
    this.#bias = shadow.bias;
    this.#normalBias = shadow.normalBias;
    this.#intensity = shadow.intensity;
  }

  /** Multiplies the strength of the light at each pixel of a batch by the part that is not blocked. */
  applyShadow(corners: Corners, strengths: Float64Array, count: number): void {
    this.#locate(corners);
    interpolate(cornersX, xs, count);
    interpolate(cornersY, ys, count);
    interpolate(cornersZ, zs, count);
    const { width, height } = this.map;
    const reach = this.#reach;
    const intensity = this.#intensity;
    let lastColumn = -1;
    let lastRow = -1;
    for (let index = 0; index < count; index++) {
      const x = xs[index], y = ys[index], z = zs[index];
      if (!(x >= 0 && x <= width && y >= 0 && y <= height && z <= 1 && strengths[index] > 0)) {
        continue;
      }
      // Counted from a square's width outside the map, so that they round down.
      const column = (x - reach + MAX_BLUR) | 0;
      const row = (y - reach + MAX_BLUR) | 0;
      if (column !== lastColumn || row !== lastRow) {
        this.#scanDepthRange(column - MAX_BLUR, row - MAX_BLUR);
      }
      lastColumn = column;
      lastRow = row;
      if (z <= this.#nearest) continue;
      strengths[index] *= 1 - intensity * (z > this.#farthest ? 1 : this.#blockedAt(index));
    }
  }

  #locate({ x, y, z, normalX, normalY, normalZ }: Corners): void {
    const m = this.#toMap.elements;
    const normalOffset = this.#normalBias;
    for (let corner = 0; corner < 3; corner++) {
      const px = x[corner] + normalX[corner] * normalOffset;
      const py = y[corner] + normalY[corner] * normalOffset;
      const pz = z[corner] + normalZ[corner] * normalOffset;
      cornersX[corner] = m[0] * px + m[4] * py + m[8] * pz + m[12];
      cornersY[corner] = m[1] * px + m[5] * py + m[9] * pz + m[13];
      cornersZ[corner] = m[2] * px + m[6] * py + m[10] * pz + m[14] + this.#bias;
    }
  }

  /** Looks over the texels of any square that starts in one texel. Most are all lit or all dark. */
  #scanDepthRange(column: number, row: number): void {
    const { map } = this;
    const { depths, stride } = map;
    const span = Math.ceil(2 * this.#reach) | 0;
    const left = this.#left = Math.max(column, 0);
    const top = this.#top = Math.max(row, 0);
    const right = this.#right = Math.min(column + span, map.width - 1);
    const bottom = this.#bottom = Math.min(row + span, map.height - 1);
    for (let tileRow = top >> TILE_BITS; tileRow <= bottom >> TILE_BITS; tileRow++) {
      for (let tile = left >> TILE_BITS; tile <= right >> TILE_BITS; tile++) {
        map.prepare(tile, tileRow);
      }
    }
    let nearest = 1;
    let farthest = 0;
    for (let offset = top * stride; offset <= bottom * stride; offset += stride) {
      for (let at = offset + left; at <= offset + right; at++) {
        const depth = depths[at];
        if (depth < nearest) nearest = depth;
        if (depth > farthest) farthest = depth;
      }
    }
    this.#nearest = nearest;
    this.#farthest = farthest;
  }

  /** The last row and column take what is left of the square, and so repeat beyond the map's edge. */
  #blockedAt(index: number): number {
    const { depths, stride } = this.map;
    const side = 2 * this.#reach;
    const x = xs[index] - side / 2, y = ys[index] - side / 2, z = zs[index];
    let blocked = 0;
    for (let row = this.#top, above = 0; row <= this.#bottom; row++) {
      const below = row === this.#bottom ? side : Math.min(row + 1 - y, side);
      for (let column = this.#left, before = 0; column <= this.#right; column++) {
        const after = column === this.#right ? side : Math.min(column + 1 - x, side);
        if (z > depths[row * stride + column]) blocked += (below - above) * (after - before);
        before = after;
      }
      above = below;
    }
    return blocked / (side * side);
  }
}
