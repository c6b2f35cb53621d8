import { type Bounds, centerOf, halfSizeOf } from "../math/bounds.ts";
import { add, apply, invert, lengthOf, type Vector } from "../math/isometry.ts";
import { type Blocks, isSolidAt, limitReach, type SolidGround } from "../query/block_ground.ts";
import { fitsBlocks, type Footprint, nearestFreeSpace, SEARCH_RANGE } from "../query/free_space.ts";
import { dirtyColliderOf } from "../query/dirty_colliders.ts";
import { canCollide } from "../query/collider_info.ts";
import type { BodyRecord, ColliderRecord, Space } from "../space/space.ts";
import { extentOf } from "./extent.ts";
import { jointedGroupOf } from "./movable_bodies.ts";

const GAP = 0.02;
const SHALLOW = 0.25;
const POINT: Footprint = { halfX: 1e-3, halfZ: 1e-3, height: 1e-3, isRound: false };
const SEARCH = { range: SEARCH_RANGE, gap: GAP, upCost: 0.9, downCost: 2 };

/** If a body's centre is in a block, the way to the nearest free space for it and whatever is jointed to it. */
export function escapeFromBlocks(
  space: Space,
  ground: SolidGround,
  record: BodyRecord,
): Vector | undefined {
  const { blocks } = ground;
  const center = record.body.worldCom();
  if (!isSolidAt(blocks, center)) return undefined;
  const solidParts = (body: BodyRecord): ColliderRecord[] =>
    extentOf(space, body).colliders.filter((part) => canCollide(part, ground.record));
  // A ring round a pillar has its centre in a block, and yet is not buried.
  const core = solidParts(record).map((part) => pointInside(space, part, center))
    .find((point) => isSolidAt(blocks, point));
  if (!core) return undefined;
  const group = jointedGroupOf(space, record);
  if (!group) return undefined;

  // One that has only dipped in, as in a hard landing, needs just its centre outside for Rapier to do the rest.
  const surface = nearestFreeSpace(blocks, POINT, core, { ...SEARCH, range: SHALLOW });
  return surface
    ? add(surface, core, -1)
    : escapeOffsetFor(blocks, boundsOf(space, group.flatMap(solidParts)));
}

function escapeOffsetFor(blocks: Blocks, bounds: Bounds): Vector {
  const half = halfSizeOf(bounds);
  const base = { ...centerOf(bounds), y: bounds.minY };
  const footprint = {
    halfX: limitReach(blocks, half.x),
    halfZ: limitReach(blocks, half.z),
    height: 2 * half.y,
    isRound: false,
  };
  const free = nearestFreeSpace(blocks, footprint, base, SEARCH) ??
    freeSpaceAbove(blocks, footprint, base);
  return add(free, base, -1);
}

/** A body's centre, or if a collider does not hold that, the nearest point that is well inside it. */
function pointInside(space: Space, part: ColliderRecord, center: Vector): Vector {
  const nearest = nearestPointOf(space, part, center);
  const outward = add(nearest, center, -1);
  const distance = lengthOf(outward);
  return distance < GAP ? center : add(nearest, outward, GAP / distance);
}

/** Rapier exposes no bounds, but the point of a shape that is nearest to somewhere far away lies on them. */
function boundsOf(space: Space, parts: readonly ColliderRecord[]): Bounds {
  const farthest = (axis: keyof Vector, sign: number): number => {
    let most = -Infinity;
    for (const part of parts) {
      const owner = space.bodies.get(part.owner)!;
      const origin = owner.body.translation();
      const far = { ...origin, [axis]: origin[axis] + sign * 200 * extentOf(space, owner).reach };
      most = Math.max(most, sign * nearestPointOf(space, part, far)[axis]);
    }
    return sign * most;
  };
  return {
    minX: farthest("x", -1),
    minY: farthest("y", -1),
    minZ: farthest("z", -1),
    maxX: farthest("x", 1),
    maxY: farthest("y", 1),
    maxZ: farthest("z", 1),
  };
}

function nearestPointOf(space: Space, part: ColliderRecord, point: Vector): Vector {
  const toRapier = dirtyColliderOf(space, part).toRapier!;
  return apply(invert(toRapier), part.collider.projectPoint(apply(toRapier, point), true)!.point);
}

function freeSpaceAbove(blocks: Blocks, footprint: Footprint, { x, y, z }: Vector): Vector {
  let level = Math.floor(y) + 1;
  while (!fitsBlocks(blocks, footprint, x, level + GAP, z, 0)) level++;
  return { x, y: level + GAP, z };
}
