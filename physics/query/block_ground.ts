/**
 * The blocks of `installVoxelCollision`, as the rest of physics sees them. Rapier has only those near dynamic
 * bodies, so characters and queries go to the blocks themselves.
 *
 * @module
 */
import type { Bounds } from "../math/bounds.ts";
import type { Vector } from "../math/isometry.ts";
import type { ColliderInfo } from "./collider_info.ts";

/** Cubes of one metre, from the origin on. Outside is air. */
export interface Blocks {
  readonly sizeX: number;
  readonly sizeY: number;
  readonly sizeZ: number;
  isSolid(x: number, y: number, z: number): boolean;
}

export interface SolidGround {
  /** Stands for every block, in filters and hits. */
  readonly record: ColliderInfo;
  readonly blocks: Blocks;
}

export interface BlockGround extends SolidGround {
  castRay(
    origin: Vector,
    direction: Vector,
    range: number,
  ): { readonly distance: number; readonly normal: Vector } | undefined;
  /** Boxes of solid blocks, which cover all that meet the bounds. */
  boxesIn(bounds: Bounds): Iterable<Bounds>;
}
