/**
 * The fluids of `installVoxelCollision`, as the rest of physics sees them. A space has them only if
 * the game's materials include a fluid.
 *
 * @module
 */
import type { Bounds } from "../math/bounds.ts";

/** How much of something is in fluid, each from 0 to 1. */
export interface Immersion {
  readonly share: number;
  /** The part of that which holds it up. Falling fluid does not. */
  readonly lifted: number;
}

export const DRY: Immersion = { share: 0, lifted: 0 };

export interface Fluids {
  /** It is `DRY` itself if the box meets no fluid. */
  immersionOf(box: Bounds): Immersion;
  /** Whether something of that reach from its centre is too large to float or swim. */
  isTooWide(reach: number): boolean;
}
