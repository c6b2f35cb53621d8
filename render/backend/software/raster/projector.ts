import { Matrix4 } from "@basalt/render/three";
import type { Frame } from "../frame.ts";
import { grown } from "../grow.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import type { RasterView } from "../raster_view.ts";
import { snap } from "./coverage.ts";

// A point is x, y and depth in pixels, then 1 / w, then x, y, z and w before the division.
export const DEPTH = 2;
export const INVERSE_W = 3;
const CLIP = 4;
const POINT_SIZE = 8;

// The sides of the view that a point may be beyond.
const LEFT = 1;
const RIGHT = 2;
const TOP = 4;
const BOTTOM = 8;
const NEAR = 16;
const FAR = 32;
/** Only these cut geometry. The other sides just limit the pixels that are visited. */
export const CUTTING = NEAR | FAR;

/** Each of two planes makes at most two points. They are kept ahead of the vertices. */
const CUT_POINTS = 4;

/** Puts the vertices of one instance at a time into pixels, and cuts at the near and far planes. */
export class Projector {
  points = new Float64Array(0);
  /** Offsets in `points` of the corners that `cut` left. */
  readonly corners = new Int32Array(8);
  readonly #uncut = new Int32Array(8);
  readonly #matrix = new Matrix4();
  /** For each vertex, the sides that it is beyond, or -1 until it is projected. */
  #sides = new Int32Array(0);
  #cutCount = 0;

  constructor(readonly frame: Frame, readonly view: RasterView) {}

  begin(draw: DrawCall, instance: number): void {
    const count = draw.vertexCount;
    this.points = grown(this.points, (CUT_POINTS + count) * POINT_SIZE);
    this.#sides = grown(this.#sides, count).fill(-1, 0, count);
    draw.place(instance, this.view.worldToPixels, this.#matrix);
  }

  /** Projects a vertex if that is still to do, and gives the sides that it is beyond. */
  project(positions: Float32Array, vertex: number): number {
    const sides = this.#sides[vertex];
    return sides >= 0 ? sides : this.#sides[vertex] = this.#project(positions, vertex);
  }

  /** Cuts a projected triangle, or a line if `c` is -1, and gives the number of `corners` left. */
  cut(a: number, b: number, c: number): number {
    const { corners } = this;
    const isClosed = c >= 0;
    corners[0] = pointOf(a);
    corners[1] = pointOf(b);
    corners[2] = pointOf(c);
    this.#cutCount = 0;
    return this.#cutAt(FAR, this.#cutAt(NEAR, isClosed ? 3 : 2, isClosed), isClosed);
  }

  /** How far along the line from `a` to `b` one of its `corners` is, from 0 to 1. */
  shareOf(corner: number, a: number, b: number): number {
    if (corner === a || corner === b) return corner === a ? 0 : 1;
    const { points } = this;
    const z = points[a + CLIP + 2];
    return (points[corner + CLIP + 2] - z) / (points[b + CLIP + 2] - z);
  }

  #project(positions: Float32Array, vertex: number): number {
    const { points, frame } = this;
    const m = this.#matrix.elements;
    const at = pointOf(vertex);
    const px = positions[vertex * 3], py = positions[vertex * 3 + 1];
    const pz = positions[vertex * 3 + 2];
    const x = points[at + CLIP] = m[0] * px + m[4] * py + m[8] * pz + m[12];
    const y = points[at + CLIP + 1] = m[1] * px + m[5] * py + m[9] * pz + m[13];
    const z = points[at + CLIP + 2] = m[2] * px + m[6] * py + m[10] * pz + m[14];
    const w = points[at + CLIP + 3] = m[3] * px + m[7] * py + m[11] * pz + m[15];
    this.#divide(at);
    return (x < frame.left * w ? LEFT : 0) | (x > frame.right * w ? RIGHT : 0) |
      (y < frame.top * w ? TOP : 0) | (y > frame.bottom * w ? BOTTOM : 0) |
      (z < 0 ? NEAR : 0) | (z > w ? FAR : 0);
  }

  #divide(at: number): void {
    const { points } = this;
    const inverse = points[at + INVERSE_W] = 1 / points[at + CLIP + 3];
    points[at] = snap(points[at + CLIP] * inverse);
    points[at + 1] = snap(points[at + CLIP + 1] * inverse);
    points[at + DEPTH] = points[at + CLIP + 2] * inverse;
  }

  #cutAt(plane: number, count: number, isClosed: boolean): number {
    const { corners } = this;
    const uncut = this.#uncut;
    for (let index = 0; index < count; index++) uncut[index] = corners[index];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const from = uncut[index];
      const to = uncut[(index + 1) % count];
      const isInside = this.#distanceToPlane(plane, from) >= 0;
      if (isInside) corners[kept++] = from;
      if (!isClosed && index === count - 1) break;
      if (isInside === this.#distanceToPlane(plane, to) >= 0) continue;
      // Always from the inside out, so that two triangles cut their shared edge at the same point.
      corners[kept++] = isInside ? this.#cross(plane, from, to) : this.#cross(plane, to, from);
    }
    return kept;
  }

  #distanceToPlane(plane: number, at: number): number {
    const z = this.points[at + CLIP + 2];
    return plane === NEAR ? z : this.points[at + CLIP + 3] - z;
  }

  #cross(plane: number, inside: number, outside: number): number {
    const { points } = this;
    const at = this.#cutCount++ % CUT_POINTS * POINT_SIZE;
    const distanceToPlane = this.#distanceToPlane(plane, inside);
    const share = distanceToPlane / (distanceToPlane - this.#distanceToPlane(plane, outside));
    for (let field = CLIP; field < POINT_SIZE; field++) {
      const value = points[inside + field];
      points[at + field] = value + share * (points[outside + field] - value);
    }
    this.#divide(at);
    return at;
  }
}

/** A vertex's offset in a projector's `points`. */
export function pointOf(vertex: number): number {
  return (CUT_POINTS + vertex) * POINT_SIZE;
}
