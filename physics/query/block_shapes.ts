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
import { type BlockGround, DEFAULT_ENDLESS_RANGE, isUnlimitedIn } from "./block_ground.ts";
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
  const { blocks } = ground;
  const margin = 1.001 * reach + 1e-3;
  const inWorld = spanOfRay(blocks.bounds, margin, position, direction);
  if (!inWorld) return undefined;

  const stretch = Math.max(SEGMENT_LENGTH, reach);
  let best: Impact | undefined;
  let limit = Math.min(range, inWorld[1]);
  if (isUnlimitedIn(blocks, range)) {
    const level = Math.sqrt(direction.x * direction.x + direction.z * direction.z);
    limit = Math.min(limit, inWorld[0] + DEFAULT_ENDLESS_RANGE / level);
  }
  const origin = localOriginOf(ground, position);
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
        add(center, origin, -1),
        NO_ROTATION,
        ZERO,
        shape,
        add(position, origin, -1),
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
  const origin = localOriginOf(ground, position);
  const local = add(position, origin, -1);
  for (const box of ground.boxesIn(boundsAround(position, 1.001 * reach + 1e-3))) {
    const contact = cuboidOf(rapier, box)
      .contactShape(add(centerOf(box), origin, -1), NO_ROTATION, shape, local, rotation, 0);
    if (contact && contact.distance <= 0) {
      return { record: ground.record, depth: -contact.distance, normal: contact.normal1 };
    }
  }
  return undefined;
}

/** Rapier's numbers have 32 bits, so in an endless world it gets positions relative to one nearby. */
function localOriginOf({ blocks }: BlockGround, { x, z }: Vector): Vector {
  return blocks.isEndless ? { x: Math.floor(x), y: 0, z: Math.floor(z) } : ZERO;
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
