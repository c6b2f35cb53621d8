import type { Member } from "../member.ts";
import { NOTHING, SKIN, type Terrain } from "./terrain.ts";

/** How many cells away, and how many metres up, an agent looks for room before it goes straight up. */
const REACH = 2;
/** What a place with no floor counts as further away, in square metres. */
const FALL_PENALTY = 2;

/** Moves an agent that overlaps a block to the nearest place where it does not. */
export function escape(member: Member, terrain: Terrain): void {
  const { x, y, z, radius } = member;
  const width = Math.ceil(2 * radius);
  const margin = Math.min(width / 2, radius + SKIN);
  const cellX = Math.floor(x - (width - 1) / 2), cellZ = Math.floor(z - (width - 1) / 2);
  let bestX = x, bestY = freeHeightAt(member, terrain, x, z, Infinity), bestZ = z;
  let least = (bestY - y) * (bestY - y);
  const reach = REACH + (width >> 1);
  for (let nearZ = cellZ - reach; nearZ <= cellZ + reach; nearZ++) {
    for (let nearX = cellX - reach; nearX <= cellX + reach; nearX++) {
      const toX = Math.max(nearX + margin, Math.min(nearX + width - margin, x));
      const toZ = Math.max(nearZ + margin, Math.min(nearZ + width - margin, z));
      const across = (toX - x) * (toX - x) + (toZ - z) * (toZ - z);
      if (across >= least || !terrain.isLoaded(toX, toZ)) continue;
      const toY = freeHeightAt(member, terrain, toX, toZ, y + REACH);
      if (toY > y + REACH) continue;
      const hasFloor = toY - terrain.groundBelow(toX, toY, toZ, radius) <= 1;
      const distance = across + (toY - y) * (toY - y) + (hasFloor ? 0 : FALL_PENALTY);
      if (distance >= least) continue;
      least = distance;
      bestX = toX;
      bestY = toY;
      bestZ = toZ;
    }
  }
  member.x = bestX;
  member.y = bestY;
  member.z = bestZ;
  member.vy = 0;
}

/** The least height from an agent's own at which it fits in a place, or some height above `limit`. */
export function freeHeightAt(
  member: Member,
  terrain: Terrain,
  x: number,
  z: number,
  limit: number,
): number {
  let y = member.y;
  while (y <= limit) {
    const top = terrain.highestTop(x, z, member.radius, y, y + member.height);
    if (top === NOTHING) break;
    y = top;
  }
  return y;
}
