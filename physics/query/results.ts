import type { Vector } from "../math/isometry.ts";
import type { ColliderInfo } from "./collider_info.ts";

export interface Impact {
  readonly record: ColliderInfo;
  readonly distance: number;
  readonly point: Vector;
  /** Out of what was hit. */
  readonly normal: Vector;
}

export interface Overlap {
  readonly record: ColliderInfo;
  readonly depth: number;
  /** The way out for the shape that was tested. */
  readonly normal: Vector;
}
