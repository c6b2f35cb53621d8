/**
 * The blocks of `installVoxelCollision`, as the rest of physics sees them. Rapier has only those near dynamic
 * bodies, so characters and queries go to the blocks themselves.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import type { Bounds } from "../math/bounds.ts";
import type { Vector } from "../math/isometry.ts";
import type { ColliderInfo } from "./collider_info.ts";

/** A part of a block, from 0 to 1 along each axis. */
export interface ShapeBox {
  readonly min: Readonly<Vec3>;
  readonly max: Readonly<Vec3>;
}

/** What every whole solid block gives, so compare it with `===`. */
export const CUBE: readonly ShapeBox[] = [{ min: [0, 0, 0], max: [1, 1, 1] }];

/** A grid of cells of one metre. */
export interface Blocks {
  /** Outside is air. */
  readonly bounds: Bounds;
  /** Whether reading a cell may generate terrain, so that the area of each search must be limited. */
  readonly isEndless: boolean;
  /** Whether any cell may be partly solid. */
  readonly hasShapes: boolean;
  /** The solid parts of a cell, if it has any. */
  solidAt(x: number, y: number, z: number): readonly ShapeBox[] | undefined;
}

/** In an endless world, how far from its centre anything meets blocks, in metres. */
export const MAX_ENDLESS_REACH = 64;
/** How far a cast with no range goes there, measured on the level, and the greatest range. Voxel rays have the same. */
export const DEFAULT_ENDLESS_RANGE = 1024;
export const MAX_ENDLESS_RANGE = 8192;

export function isTooWideFor(blocks: Blocks, reach: number): boolean {
  return reach > MAX_ENDLESS_REACH && blocks.isEndless;
}

/** As much of a reach as meets the blocks. */
export function limitReach(blocks: Blocks, reach: number): number {
  return isTooWideFor(blocks, reach) ? MAX_ENDLESS_REACH : reach;
}

/** Whether a range stands for a cast that was given none, and so needs the default. */
export function isUnlimitedIn(blocks: Blocks, range: number): boolean {
  return range > MAX_ENDLESS_RANGE && blocks.isEndless;
}

export function isSolidAt(blocks: Blocks, { x, y, z }: Vector): boolean {
  if (!Number.isFinite(x + y + z)) return false;
  const cellX = Math.floor(x), cellY = Math.floor(y), cellZ = Math.floor(z);
  const solid = blocks.solidAt(cellX, cellY, cellZ);
  if (solid === undefined || solid === CUBE) return solid === CUBE;
  const point = [x - cellX, y - cellY, z - cellZ];
  return solid.some(({ min, max }) => point.every((at, axis) => min[axis] <= at && at < max[axis]));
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
