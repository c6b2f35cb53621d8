import { BackSide, DoubleSide, FrontSide, Matrix4 } from "@basalt/render/three";
import { grown } from "../grow.ts";
import { areaOf, Coverage, Gradient, pixelAfter, snap } from "../raster/coverage.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import { type Sampler, texel } from "../texture/sampler.ts";
import { RasterView } from "../raster_view.ts";

/** A tile is 2 to this power texels square. */
export const TILE_BITS = 6;
const TILE = 1 << TILE_BITS;

// A point is x, y, depth, u and v. The last two are set only for cut-outs.
const DEPTH = 2;
const U = 3;
const V = 4;
const POINT_SIZE = 5;
// An entry in a tile's list is three points, an index of a cut-out or -1, and the next entry or -1.
const CUTOUT = 3;
const NEXT = 4;
const ENTRY_SIZE = 5;
/** In place of the first entry of a tile that has been drawn. */
const DRAWN = -2;

/** A texture whose transparent parts let light through. */
interface Cutout {
  readonly sampler: Sampler;
  readonly alphaTest: number;
}

const matrix = new Matrix4();
const depth = new Gradient();
const slopeU = new Gradient();
const slopeV = new Gradient();
const cutoutU = new Float64Array(1);
const cutoutV = new Float64Array(1);
const footprint = new Float64Array(1);

/**
 * The depth of the nearest caster at each texel of a directional light's view. Casters are only
 * sorted into tiles at first. A tile is drawn when a pixel needs it, and most never are.
 */
export class ShadowMap {
  readonly view = new RasterView();
  /** Valid in the tiles that `prepare` has drawn. */
  readonly depths: Float32Array;
  /** From one row of `depths` to the next. A power of two would make rows collide in the cache. */
  readonly stride: number;
  readonly #tilesAcross: number;
  readonly #firstEntries: Int32Array;
  readonly #tile = { left: 0, top: 0, right: 0, bottom: 0 };
  readonly #coverage: Coverage;
  readonly #cutouts: Cutout[] = [];
  #points = new Float64Array(0);
  #pointsEnd = 0;
  #entries = new Int32Array(0);
  #entriesEnd = 0;
  /** For each vertex of the instance being drawn, its offset in the points, or -1. */
  #pointOfVertex = new Int32Array(0);

  constructor(readonly width: number, readonly height: number) {
    this.#coverage = new Coverage(this.#tile, height);
    this.stride = width + 16;
    this.depths = new Float32Array(this.stride * height);
    this.#tilesAcross = Math.ceil(width / TILE);
    this.#firstEntries = new Int32Array(this.#tilesAcross * Math.ceil(height / TILE));
  }

  clear(): void {
    this.#firstEntries.fill(-1);
    this.#pointsEnd = this.#entriesEnd = this.#cutouts.length = 0;
  }

  add(draw: DrawCall): void {
    const { sampler, alphaTest, material: { side, shadowSide } } = draw.surface;
    // As in three, the faces that the camera would hide are the ones that cast.
    const opposite = side === DoubleSide ? side : side === FrontSide ? BackSide : FrontSide;
    const hiddenSign = draw.hiddenSign(shadowSide ?? opposite);
    const cutout = sampler && alphaTest > 0 ? this.#cutouts.push({ sampler, alphaTest }) - 1 : -1;
    const { vertexCount } = draw;
    for (let instance = 0; instance < draw.instances; instance++) {
      this.#pointOfVertex = grown(this.#pointOfVertex, vertexCount).fill(-1, 0, vertexCount);
      this.#points = grown(this.#points, this.#pointsEnd + vertexCount * POINT_SIZE);
      draw.place(instance, this.view.worldToPixels, matrix);
      for (let place = draw.start; place + 2 < draw.end; place += 3) {
        const a = this.#project(draw, draw.vertexAt(place), cutout);
        const b = this.#project(draw, draw.vertexAt(place + 1), cutout);
        const c = this.#project(draw, draw.vertexAt(place + 2), cutout);
        const area = areaOf(this.#points, a, b, c);
        if (area * hiddenSign > 0 || area === 0 || !Number.isFinite(area)) continue;
        this.#sort(a, b, c, cutout);
      }
    }
  }

  /** Draws a tile unless that is done. */
  prepare(tileColumn: number, tileRow: number): void {
    const first = this.#firstEntries[tileRow * this.#tilesAcross + tileColumn];
    if (first !== DRAWN) this.#drawTile(tileColumn, tileRow, first);
  }

  /** The light's camera is orthographic, so there is no division and nothing to cut. */
  #project(draw: DrawCall, vertex: number, cutout: number): number {
    const known = this.#pointOfVertex[vertex];
    if (known >= 0) return known;
    const { positions } = draw.vertices;
    const points = this.#points;
    const m = matrix.elements;
    const x = positions[vertex * 3], y = positions[vertex * 3 + 1], z = positions[vertex * 3 + 2];
    const at = this.#pointOfVertex[vertex] = this.#pointsEnd;
    this.#pointsEnd += POINT_SIZE;
    points[at] = snap(m[0] * x + m[4] * y + m[8] * z + m[12]);
    points[at + 1] = snap(m[1] * x + m[5] * y + m[9] * z + m[13]);
    points[at + DEPTH] = m[2] * x + m[6] * y + m[10] * z + m[14];
    if (cutout >= 0) this.#cutouts[cutout].sampler.uvAt(draw.uvs, vertex).toArray(points, at + U);
    return at;
  }

  /** Lists a triangle in each tile that its bounding box touches. */
  #sort(a: number, b: number, c: number, cutout: number): void {
    const { width, height } = this;
    const points = this.#points;
    const firstEntries = this.#firstEntries;
    const left = pixelAfter(Math.min(points[a], points[b], points[c]), 0, width);
    const right = pixelAfter(Math.max(points[a], points[b], points[c]), 0, width);
    const top = pixelAfter(Math.min(points[a + 1], points[b + 1], points[c + 1]), 0, height);
    const bottom = pixelAfter(Math.max(points[a + 1], points[b + 1], points[c + 1]), 0, height);
    if (left === right || top === bottom) return;
    for (let row = top >> TILE_BITS; row << TILE_BITS < bottom; row++) {
      for (let column = left >> TILE_BITS; column << TILE_BITS < right; column++) {
        const tile = row * this.#tilesAcross + column;
        const at = this.#entriesEnd;
        const entries = this.#entries = grown(this.#entries, this.#entriesEnd += ENTRY_SIZE);
        entries[at] = a;
        entries[at + 1] = b;
        entries[at + 2] = c;
        entries[at + CUTOUT] = cutout;
        entries[at + NEXT] = firstEntries[tile];
        firstEntries[tile] = at;
      }
    }
  }

  #drawTile(tileColumn: number, tileRow: number, first: number): void {
    const { depths, stride } = this;
    const tile = this.#tile;
    const points = this.#points;
    const entries = this.#entries;
    this.#firstEntries[tileRow * this.#tilesAcross + tileColumn] = DRAWN;
    tile.left = tileColumn * TILE;
    tile.top = tileRow * TILE;
    tile.right = Math.min(tile.left + TILE, this.width);
    tile.bottom = Math.min(tile.top + TILE, this.height);
    for (let row = tile.top; row < tile.bottom; row++) {
      depths.fill(1, row * stride + tile.left, row * stride + tile.right);
    }
    for (let at = first; at >= 0; at = entries[at + NEXT]) {
      const a = entries[at];
      const b = entries[at + 1];
      const c = entries[at + 2];
      if (!this.#coverage.find(points, a, b, c)) continue;
      depth.fit(points, a, b, c, DEPTH);
      if (entries[at + CUTOUT] < 0) this.#fill();
      else {
        slopeU.fit(points, a, b, c, U);
        slopeV.fit(points, a, b, c, V);
        this.#fillCutout(this.#cutouts[entries[at + CUTOUT]]);
      }
    }
  }

  #fill(): void {
    const { depths, stride } = this;
    const { firstRow, endRow, starts, ends } = this.#coverage;
    const { origin, perColumn, perRow } = depth;
    for (let row = firstRow; row < endRow; row++) {
      const offset = row * stride;
      const end = offset + ends[row];
      let z = origin + row * perRow + starts[row] * perColumn;
      for (let at = offset + starts[row]; at < end; at++, z += perColumn) {
        if (z < depths[at] && z >= 0) depths[at] = z;
      }
    }
  }

  #fillCutout({ sampler, alphaTest }: Cutout): void {
    const { depths, stride } = this;
    const { firstRow, endRow, starts, ends } = this.#coverage;
    const { width, height } = sampler.levels[0];
    footprint[0] = Math.max(
      (slopeU.perColumn * width) ** 2 + (slopeV.perColumn * height) ** 2,
      (slopeU.perRow * width) ** 2 + (slopeV.perRow * height) ** 2,
    );
    for (let row = firstRow; row < endRow; row++) {
      for (let column = starts[row]; column < ends[row]; column++) {
        const z = depth.origin + row * depth.perRow + column * depth.perColumn;
        if (z < 0 || z >= depths[row * stride + column]) continue;
        cutoutU[0] = slopeU.origin + row * slopeU.perRow + column * slopeU.perColumn;
        cutoutV[0] = slopeV.origin + row * slopeV.perRow + column * slopeV.perColumn;
        sampler.sample(cutoutU, cutoutV, footprint, 0);
        if (texel[3] > alphaTest) depths[row * stride + column] = z;
      }
    }
  }
}
