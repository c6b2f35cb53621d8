import type { Frame } from "../frame.ts";
import { grown } from "../grow.ts";
import type { Draw } from "../scene/draw.ts";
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

/** The solid triangles that have claimed pixels. Colouring them last colours each pixel once. */
export class Deferred {
  /** The number that the next triangle to be added has in the frame's `owners`. */
  nextOwner = 1;
  #records = new Int32Array(0);
  readonly #draws: Draw[] = [];
  /** At the first pixel of a run in one row, the first pixel of its owner's next run, or -1. */
  readonly #nextRuns: Int32Array;

  constructor(readonly frame: Frame) {
    this.#nextRuns = new Int32Array(frame.owners.length);
  }

  add(draw: Draw, instance: number, a: number, b: number, c: number, isBack: boolean): void {
    const at = this.nextOwner++ * RECORD_SIZE;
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

  /** Colours every claimed pixel, a triangle at a time, and frees it. */
  shade(shader: Shader): void {
    if (this.nextOwner === 1) return;
    this.#linkRuns();
    for (let owner = 1; owner < this.nextOwner; owner++) {
      if (this.#records[owner * RECORD_SIZE + FIRST_RUN] >= 0) this.#shadeOwner(shader, owner);
    }
    this.reset();
  }

  reset(): void {
    this.nextOwner = 1;
    this.#draws.length = 0;
  }

  #linkRuns(): void {
    const { width, owners, left, top, right, bottom } = this.frame;
    const records = this.#records;
    const nextRuns = this.#nextRuns;
    for (let row = top; row < bottom; row++) {
      let previous = 0;
      for (let pixel = row * width + left, end = row * width + right; pixel < end; pixel++) {
        const owner = owners[pixel];
        if (owner === previous) continue;
        previous = owner;
        if (owner === 0) continue;
        nextRuns[pixel] = records[owner * RECORD_SIZE + FIRST_RUN];
        records[owner * RECORD_SIZE + FIRST_RUN] = pixel;
      }
    }
  }

  #shadeOwner(shader: Shader, owner: number): void {
    const { width, owners, right } = this.frame;
    const records = this.#records;
    const at = owner * RECORD_SIZE;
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
      while (end < right && owners[offset + end] === owner) owners[offset + end++] = 0;
      shader.addRun(row, start, end);
    }
    shader.flush();
  }
}
