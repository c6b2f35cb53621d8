/**
 * Rapier never sweeps one `ccd` body against another. So this finds the pairs that will meet within a step,
 * too fast for an ordinary contact, and has Rapier look that far ahead for their contacts.
 *
 * @module
 */
import { lengthOf, scaled, type Vector } from "../math/isometry.ts";
import { canCollide } from "../query/collider_info.ts";
import type { BodyRecord, ColliderRecord, Space } from "../space/space.ts";
import { markChanged } from "./waking.ts";

/** Rapier makes contacts this far ahead by itself. */
const MARGIN = 0.02;

/** A collider's way through the step. */
interface Sweep {
  readonly record: ColliderRecord;
  readonly owner: BodyRecord;
  readonly from: Vector;
  readonly motion: Vector;
  /** The bounds of the way, along the axis that sweeps are sorted by. */
  least: number;
  most: number;
}

/** Call it just before Rapier's step. Gives the bodies to pass to `endLookahead` after it. */
export function lookAheadForFastPairs(space: Space): Set<BodyRecord> {
  const found = new Set<BodyRecord>();
  const sweeps = sweepsOf(space);
  for (let first = 0; first < sweeps.length; first++) {
    const one = sweeps[first];
    for (let next = first + 1; next < sweeps.length && sweeps[next].least <= one.most; next++) {
      if (willTunnel(one, sweeps[next])) found.add(one.owner).add(sweeps[next].owner);
    }
  }
  for (const record of found) {
    const { body } = record;
    body.setSoftCcdPrediction(2 * lengthOf(body.linvel()) * space.raw.timestep + MARGIN);
    // Rapier widens a collider's bounds for the lookahead only if the collider has changed.
    for (const { collider } of space.collidersOn(record)) markChanged(collider);
  }
  return found;
}

export function endLookahead(records: ReadonlySet<BodyRecord>): void {
  for (const { body } of records) body.setSoftCcdPrediction(0);
}

/** Sorted along the axis over which they are spread most widely. There are none unless some body is fast. */
function sweepsOf(space: Space): Sweep[] {
  if (space.ccdBodies.size < 2) return [];
  const { raw } = space;
  const owners = [...space.ccdBodies].filter(({ frozen }) => !frozen);
  const isFast = ({ body }: BodyRecord): boolean =>
    !body.isSleeping() && lengthOf(body.linvel()) * raw.timestep > MARGIN / 2;
  if (!owners.some(isFast)) return [];
  // The colliders of a teleported body are still at its old place.
  if (space.dirty.size > 0) raw.propagateModifiedBodyPositionsToColliders();
  const sweeps: Sweep[] = [];
  for (const owner of owners) {
    const motion = scaled(owner.body.linvel(), raw.timestep);
    for (const record of space.collidersOn(owner)) {
      if (record.isSensor) continue;
      sweeps.push({
        record,
        owner,
        from: record.collider.translation(),
        motion,
        least: 0,
        most: 0,
      });
    }
  }
  const axis = widestAxisOf(sweeps);
  for (const sweep of sweeps) {
    const { from, motion, record: { reach } } = sweep;
    sweep.least = from[axis] + Math.min(0, motion[axis]) - reach - MARGIN;
    sweep.most = from[axis] + Math.max(0, motion[axis]) + reach;
  }
  return sweeps.sort((a, b) => a.least - b.least);
}

function widestAxisOf(sweeps: readonly Sweep[]): keyof Vector {
  const [x, y, z] = (["x", "y", "z"] as const).map((axis) => {
    const mean = sweeps.reduce((sum, { from }) => sum + from[axis], 0) / sweeps.length;
    return sweeps.reduce((sum, { from }) => sum + Math.abs(from[axis] - mean), 0);
  });
  return x >= y && x >= z ? "x" : y >= z ? "y" : "z";
}

function willTunnel(one: Sweep, other: Sweep): boolean {
  // In numbers rather than vectors, since most pairs get no further.
  const x = one.motion.x - other.motion.x;
  const y = one.motion.y - other.motion.y;
  const z = one.motion.z - other.motion.z;
  const toX = other.from.x - one.from.x;
  const toY = other.from.y - one.from.y;
  const toZ = other.from.z - one.from.z;
  const squared = x * x + y * y + z * z;
  if (squared <= MARGIN * MARGIN) return false;
  const when = Math.max(0, Math.min(1, (toX * x + toY * y + toZ * z) / squared));
  const gapX = toX - when * x, gapY = toY - when * y, gapZ = toZ - when * z;
  const reach = one.record.reach + other.record.reach + MARGIN;
  if (gapX * gapX + gapY * gapY + gapZ * gapZ > reach * reach) return false;

  if (!canCollide(one.record, other.record)) return false;
  if (Math.sqrt(squared) < (minWidthOf(one.record) + minWidthOf(other.record)) / 2) {
    return false;
  }
  const { collider } = one.record;
  return Boolean(
    collider.castCollider(one.motion, other.record.collider, other.motion, MARGIN, 1, false),
  );
}

/** A convex shape that was thinner could not hold its volume within its reach. */
function minWidthOf({ collider, reach }: ColliderRecord): number {
  return collider.volume() / (Math.PI * reach * reach);
}
