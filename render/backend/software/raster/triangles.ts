import { BackSide, DoubleSide, FrontSide } from "@basalt/render/three";
import type { Frame } from "../frame.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import type { MaterialState } from "../scene/material_state.ts";
import type { Shader } from "../shading/shader.ts";
import { areaOf, Coverage, Gradient } from "./coverage.ts";
import type { DeferredTriangles } from "./deferred.ts";
import { CUTTING, DEPTH, pointOf, type Projector } from "./projector.ts";

/** One unit of `polygonOffsetUnits`: the step between 32-bit depths just below 1. */
const DEPTH_UNIT = 2 ** -24;

const depth = new Gradient();

/** Draws triangles. Solid ones only write their depth and id here, and are coloured later if they keep them. */
export class TriangleRaster {
  readonly #coverage: Coverage;
  // The triangle being drawn, as it was before any cut.
  #instance = 0;
  #a = 0;
  #b = 0;
  #c = 0;

  constructor(
    readonly frame: Frame,
    readonly projector: Projector,
    readonly shader: Shader,
    readonly deferred: DeferredTriangles,
  ) {
    this.#coverage = new Coverage(frame, frame.height);
  }

  draw(draw: DrawCall): void {
    const { side, transparent, forceSinglePass } = draw.surface.material;
    const backsFirst = transparent && side === DoubleSide && !forceSinglePass;
    for (const shown of backsFirst ? [BackSide, FrontSide] : [side]) {
      for (this.#instance = 0; this.#instance < draw.instances; this.#instance++) {
        this.#drawInstance(draw, draw.hiddenSign(shown));
      }
    }
  }

  #drawInstance(draw: DrawCall, hiddenSign: number): void {
    const { projector } = this;
    const { corners } = projector;
    const { positions } = draw.vertices;
    projector.begin(draw, this.#instance);
    for (let place = draw.start; place + 2 < draw.end; place += 3) {
      const a = this.#a = draw.vertexAt(place);
      const sidesA = projector.project(positions, a);
      const b = this.#b = draw.vertexAt(place + 1);
      const sidesB = projector.project(positions, b);
      const c = this.#c = draw.vertexAt(place + 2);
      const sidesC = projector.project(positions, c);
      if ((sidesA & sidesB & sidesC) !== 0) continue;
      if (((sidesA | sidesB | sidesC) & CUTTING) === 0) {
        this.#fill(draw, hiddenSign, pointOf(a), pointOf(b), pointOf(c));
        continue;
      }
      for (let corner = 2, count = projector.cut(a, b, c); corner < count; corner++) {
        this.#fill(draw, hiddenSign, corners[0], corners[corner - 1], corners[corner]);
      }
    }
  }

  #fill(draw: DrawCall, hiddenSign: number, a: number, b: number, c: number): void {
    const { points } = this.projector;
    const area = areaOf(points, a, b, c);
    if (area * hiddenSign > 0 || area === 0 || !Number.isFinite(area)) return;
    if (!this.#coverage.find(points, a, b, c)) return;
    const { surface } = draw;
    const isBack = area > 0 !== draw.isMirrored;
    depth.fit(points, a, b, c, DEPTH);
    depth.origin += surface.offsetUnits * DEPTH_UNIT +
      surface.offsetFactor * Math.max(Math.abs(depth.perColumn), Math.abs(depth.perRow));
    if (surface.isBlended || surface.alphaTest > 0 || !surface.writesColor) {
      this.shader.beginTriangle(draw, this.#instance, this.#a, this.#b, this.#c, isBack);
      this.#shadeNow(surface);
    } else if (this.#claim(surface, this.deferred.nextId)) {
      this.deferred.add(draw, this.#instance, this.#a, this.#b, this.#c, isBack);
    }
  }

  /** Whether it won any pixel. */
  #claim({ testsDepth, writesDepth }: MaterialState, triangleId: number): boolean {
    const { width, depths, triangleIds } = this.frame;
    const { firstRow, endRow, starts, ends } = this.#coverage;
    const { origin, perColumn, perRow } = depth;
    let hasPassedDepth = false;
    for (let row = firstRow; row < endRow; row++) {
      const offset = row * width;
      const end = offset + ends[row];
      let exact = origin + row * perRow + starts[row] * perColumn;
      for (let pixel = offset + starts[row]; pixel < end; pixel++, exact += perColumn) {
        const z = Math.fround(exact);
        if (z > depths[pixel] && testsDepth) continue;
        if (writesDepth) depths[pixel] = z;
        triangleIds[pixel] = triangleId;
        hasPassedDepth = true;
      }
    }
    return hasPassedDepth;
  }

  #shadeNow({ testsDepth }: MaterialState): void {
    const { shader, frame: { width, depths } } = this;
    const { firstRow, endRow, starts, ends } = this.#coverage;
    const { origin, perColumn, perRow } = depth;
    for (let row = firstRow; row < endRow; row++) {
      let exact = origin + row * perRow + starts[row] * perColumn;
      for (let column = starts[row]; column < ends[row]; column++, exact += perColumn) {
        const z = Math.fround(exact);
        if (z <= depths[row * width + column] || !testsDepth) shader.addPixel(column, row, z);
      }
    }
    shader.flush();
  }
}
