/**
 * Tests any shape against blocks, box by box.
 *
 * @module
 */
import type * as R from "@dimforge/rapier3d-compat";
import type { BuiltShape } from "../collider/build_shape.ts";
import {
  type Bounds,
  boundsAlong,
  boundsAround,
  centerOf,
  halfSizeOf,
  spanOfRay,
} from "../math/bounds.ts";
import { add, type Isometry, NO_ROTATION, type Vector, ZERO } from "../math/isometry.ts";
import type { RapierApi } from "../rapier/load_rapier.ts";
import type { BlockGround } from "./block_ground.ts";
import type { Impact, Overlap } from "./results.ts";

/** A long cast looks at this many metres of its way at a time. */
const SEGMENT_LENGTH = 16;

export function castShapeAtBlocks(
  rapier: RapierApi,
  ground: BlockGround,
  { shape, reach }: BuiltShape,
  { position, rotation }: Isometry,
  direction: Vector,
  range: number,
  stopsInside: boolean,
): Impact | undefined {
  const { sizeX, sizeY, sizeZ } = ground.blocks;
  const margin = 1.001 * reach + 1e-3;
  const whole = { minX: 0, minY: 0, minZ: 0, maxX: sizeX, maxY: sizeY, maxZ: sizeZ };
  const inWorld = spanOfRay(whole, margin, position, direction);
  if (!inWorld) return undefined;

  const stretch = Math.max(SEGMENT_LENGTH, reach);
  let best: Impact | undefined;
  let limit = Math.min(range, inWorld[1]);
  for (let start = inWorld[0]; start <= limit; start += stretch) {
    const end = Math.min(limit, start + stretch);
    const swept = boundsAlong(
      add(position, direction, start),
      add(position, direction, end),
      margin,
    );
    for (const { box, distance } of inOrder(ground.boxesIn(swept), margin, position, direction)) {
      if (distance > limit) break;
      const center = centerOf(box);
      const hit = cuboidOf(rapier, box).castShape(
        center,
        NO_ROTATION,
        ZERO,
        shape,
        position,
        rotation,
        direction,
        0,
        limit,
        stopsInside,
      );
      if (!hit || (best && hit.time_of_impact >= best.distance)) continue;
      limit = hit.time_of_impact;
      const point = add(center, hit.witness1);
      best = { record: ground.record, distance: limit, point, normal: hit.normal1 };
    }
  }
  return best;
}

/** Gives the first overlap that it finds, since all blocks are one entity. */
export function overlapBlocks(
  rapier: RapierApi,
  ground: BlockGround,
  { shape, reach }: BuiltShape,
  { position, rotation }: Isometry,
): Overlap | undefined {
  for (const box of ground.boxesIn(boundsAround(position, 1.001 * reach + 1e-3))) {
    const contact = cuboidOf(rapier, box)
      .contactShape(centerOf(box), NO_ROTATION, shape, position, rotation, 0);
    if (contact && contact.distance <= 0) {
      return { record: ground.record, depth: -contact.distance, normal: contact.normal1 };
    }
  }
  return undefined;
}

/** The boxes that a ray comes within `margin` of, nearest first. */
function inOrder(
  boxes: Iterable<Bounds>,
  margin: number,
  origin: Vector,
  direction: Vector,
): { box: Bounds; distance: number }[] {
  const met = [];
  for (const box of boxes) {
    const span = spanOfRay(box, margin, origin, direction);
    if (span) met.push({ box, distance: span[0] });
  }
  return met.sort((a, b) => a.distance - b.distance);
}

function cuboidOf(rapier: RapierApi, box: Bounds): R.Shape {
  const { x, y, z } = halfSizeOf(box);
  return new rapier.Cuboid(x, y, z);
}
