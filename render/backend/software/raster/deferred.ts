import type { Frame } from "../frame.ts";
import { grown } from "../grow.ts";
import type { DrawCall } from "../scene/draw_call.ts";
import type { Shader } from "../shading/shader.ts";

// The fields of a triangle's record.
const DRAW = 0;
const INSTANCE = 1;
const A = 2;
const B = 3;
const C = 4;
const IS_BACK = 5;
const FIRST_RUN = 6;
const RECORD_SIZE = 7;

/** The solid triangles that have passed the depth test. Colouring them last colours each pixel once. */
export class DeferredTriangles {
  /** The id that the next triangle to be added has in the frame's `triangleIds`. */
  nextId = 1;
  #records = new Int32Array(0);
  readonly #draws: DrawCall[] = [];
  /** At the first pixel of a run in one row, the first pixel of its triangle's next run, or -1. */
  readonly #nextRuns: Int32Array;

  constructor(readonly frame: Frame) {
    this.#nextRuns = new Int32Array(frame.triangleIds.length);
  }

  add(draw: DrawCall, instance: number, a: number, b: number, c: number, isBack: boolean): void {
    const at = this.nextId++ * RECORD_SIZE;
    const draws = this.#draws;
    const records = this.#records = grown(this.#records, at + RECORD_SIZE);
    if (draws.at(-1) !== draw) draws.push(draw);
    records[at + DRAW] = draws.length - 1;
    records[at + INSTANCE] = instance;
    records[at + A] = a;
    records[at + B] = b;
    records[at + C] = c;
    records[at + IS_BACK] = isBack ? 1 : 0;
    records[at + FIRST_RUN] = -1;
  }

  /** Colours every deferred pixel, a triangle at a time, and frees it. */
  shade(shader: Shader): void {
    if (this.nextId === 1) return;
    this.#linkRuns();
    for (let triangleId = 1; triangleId < this.nextId; triangleId++) {
      if (this.#records[triangleId * RECORD_SIZE + FIRST_RUN] >= 0) {
        this.#shadeTriangle(shader, triangleId);
      }
    }
    this.reset();
  }

  reset(): void {
    this.nextId = 1;
    this.#draws.length = 0;
  }

  #linkRuns(): void {
    const { width, triangleIds, left, top, right, bottom } = this.frame;
    const records = this.#records;
    const nextRuns = this.#nextRuns;
    for (let row = top; row < bottom; row++) {
      let previous = 0;
      for (let pixel = row * width + left, end = row * width + right; pixel < end; pixel++) {
        const triangleId = triangleIds[pixel];
        if (triangleId === previous) continue;
        previous = triangleId;
        if (triangleId === 0) continue;
        nextRuns[pixel] = records[triangleId * RECORD_SIZE + FIRST_RUN];
        records[triangleId * RECORD_SIZE + FIRST_RUN] = pixel;
      }
    }
  }

  #shadeTriangle(shader: Shader, triangleId: number): void {
    const { width, triangleIds, right } = this.frame;
    const records = this.#records;
    const at = triangleId * RECORD_SIZE;
    shader.beginTriangle(
      this.#draws[records[at + DRAW]],
      records[at + INSTANCE],
      records[at + A],
      records[at + B],
      records[at + C],
      records[at + IS_BACK] === 1,
    );
    for (let run = records[at + FIRST_RUN]; run >= 0; run = this.#nextRuns[run]) {
      const row = (run / width) | 0;
      const offset = row * width;
      const start = run - offset;
      let end = start;
      while (end < right && triangleIds[offset + end] === triangleId) {
        triangleIds[offset + end++] = 0;
      }
      shader.addRun(row, start, end);
    }
    shader.flush();
  }
}
