import type { Frame } from "../frame.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import type { Shader } from "../shading/shader.ts";
import { pixelAfter } from "./coverage.ts";
import { DEPTH, INVERSE_W, pointOf, type Projector } from "./projector.ts";

/** Draws lines and wireframes, one pixel wide. */
export class LineRaster {
  constructor(readonly frame: Frame, readonly projector: Projector, readonly shader: Shader) {}

  draw(draw: DrawCall): void {
    const { shape, start, end } = draw;
    for (let instance = 0; instance < draw.instances; instance++) {
      this.projector.begin(draw, instance);
      if (shape === "wireframe") {
        for (let place = start; place + 2 < end; place += 3) {
          this.#join(draw, instance, place, place + 1);
          this.#join(draw, instance, place + 1, place + 2);
          this.#join(draw, instance, place + 2, place);
        }
        continue;
      }
      for (let place = start; place + 1 < end; place += shape === "segments" ? 2 : 1) {
        this.#join(draw, instance, place, place + 1);
      }
      if (shape === "loop" && end - start > 2) this.#join(draw, instance, end - 1, start);
    }
  }

  #join(draw: DrawCall, instance: number, fromPlace: number, toPlace: number): void {
    const { projector, shader } = this;
    const { positions } = draw.vertices;
    const a = draw.vertexAt(fromPlace), b = draw.vertexAt(toPlace);
    if ((projector.project(positions, a) & projector.project(positions, b)) !== 0) return;
    if (projector.cut(a, b, -1) < 2) return;
    const from = projector.corners[0];
    const to = projector.corners[1];
    shader.beginLine(draw, instance, a, b);
    this.#step(from, to, pointOf(a), pointOf(b), draw.surface.testsDepth);
    shader.flush();
  }

  /** Takes one pixel in each column, or in each row if the line is steep. */
  #step(from: number, to: number, a: number, b: number, testsDepth: boolean): void {
    const { frame, shader, projector } = this;
    const { points } = projector;
    const { left, top, right, bottom, width, depths } = frame;
    const isSteep =
      Math.abs(points[to + 1] - points[from + 1]) > Math.abs(points[to] - points[from]);
    const along = isSteep ? 1 : 0;
    const across = 1 - along;
    const least = isSteep ? top : left;
    const most = isSteep ? bottom : right;
    const start = points[from + along];
    const length = points[to + along] - start;
    const side = points[from + across];
    const sideDelta = points[to + across] - side;
    const z = points[from + DEPTH];
    const depthDelta = points[to + DEPTH] - z;
    // A cut end is some way along the whole line, whose ends have the colours.
    const fromShare = projector.shareOf(from, a, b);
    const toShare = projector.shareOf(to, a, b);
    const end = pixelAfter(Math.max(start, start + length), least, most);
    for (let step = pixelAfter(Math.min(start, start + length), least, most); step < end; step++) {
      const done = (step + 0.5 - start) / length;
      const other = Math.ceil(side + done * sideDelta) - 1;
      const column = isSteep ? other : step;
      const row = isSteep ? step : other;
      if (!(column >= left && column < right && row >= top && row < bottom)) continue;
      const depth = Math.fround(z + done * depthDelta);
      if (testsDepth && depth > depths[row * width + column]) continue;
      const ahead = done * points[to + INVERSE_W];
      const behind = (1 - done) * points[from + INVERSE_W];
      const share = (fromShare * behind + toShare * ahead) / (behind + ahead);
      shader.addLinePixel(column, row, depth, share);
    }
  }
}
