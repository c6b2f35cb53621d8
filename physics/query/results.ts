import type { Vector } from "../math/isometry.ts";
import type { Tagged } from "./tagged.ts";

export interface Impact {
  readonly record: Tagged;
  readonly distance: number;
  readonly point: Vector;
  /** Out of what was hit. */
  readonly normal: Vector;
}

export interface Overlap {
  readonly record: Tagged;
  readonly depth: number;
  /** The way out for the shape that was tested. */
  readonly normal: Vector;
}
