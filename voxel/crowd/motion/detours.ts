/**
 * An agent walks round those that stand in its way. The directions around it are 32 **sectors**, and
 * each such neighbour closes those that lead into it. The agent takes the open sector that is nearest
 * to its heading, on the side that it is already moving to. So it follows the edge of a group, and is
 * not caught in the gaps.
 *
 * @module
 */
import { StrictMath } from "@basalt/core";
import type { Member } from "../member.ts";
import { NOTICE_GAP } from "./neighbours.ts";

const SECTORS = 32;
/** How many sectors an agent turns by at most: to go round a group, and to pass a slow agent. */
const MAX_TURN = 13;
const MAX_PASSING_TURN = 5;

const angleOf = (sector: number): number => 2 * Math.PI * sector / SECTORS;
const SECTOR_X = Float64Array.from({ length: SECTORS }, (_, at) => StrictMath.cos(angleOf(at)));
const SECTOR_Z = Float64Array.from({ length: SECTORS }, (_, at) => StrictMath.sin(angleOf(at)));

/** The sector of a direction of length 1, to within about half a sector. */
function sectorOf(x: number, z: number): number {
  const fromAxis = Math.min(Math.abs(x), Math.abs(z)) * 5.5 + 0.5 | 0;
  const inQuadrant = Math.abs(x) >= Math.abs(z) ? fromAxis : 8 - fromAxis;
  const inHalf = x >= 0 ? inQuadrant : 16 - inQuadrant;
  return (z >= 0 ? inHalf : -inHalf) & SECTORS - 1;
}

/** Closes the sectors towards a neighbour. A closer one covers more of them. */
export function closeSectors(member: Member, normalX: number, normalZ: number, gap: number): void {
  const halfWidth = 7 - (4 * Math.sqrt(Math.max(0, gap) / NOTICE_GAP) + 0.5 | 0);
  const run = (2 << 2 * halfWidth) - 1;
  const first = sectorOf(normalX, normalZ) - halfWidth & SECTORS - 1;
  member.closedSectors |= run << first | run >>> 1 >>> SECTORS - 1 - first;
}

/** Turns the direction that an agent walks in to an open sector, if there is one. */
export function chooseDirection(member: Member): void {
  const { directionX, directionZ, closedSectors } = member;
  member.turn = 0;
  if (closedSectors === 0) return;
  const ahead = sectorOf(directionX, directionZ);
  if ((closedSectors >> ahead & 1) === 0) return;
  const limit = member.isAtGroup ? MAX_TURN : MAX_PASSING_TURN;
  const left = turnToOpen(closedSectors, ahead, -1);
  const right = turnToOpen(closedSectors, ahead, 1);
  const drift = directionX * member.oldVz - directionZ * member.oldVx;
  const isDrifting = Math.abs(drift) > 0.1 * member.speed;
  const isRight = isDrifting ? drift > 0 : right <= left;
  member.turn = isRight ? right : left;
  if (member.turn > limit) return;
  const sector = ahead + (isRight ? right : -left) & SECTORS - 1;
  member.directionX = SECTOR_X[sector];
  member.directionZ = SECTOR_Z[sector];
}

function turnToOpen(closedSectors: number, from: number, way: number): number {
  let turn = 1;
  while (turn <= MAX_TURN && (closedSectors >> (from + way * turn & SECTORS - 1) & 1) === 1) turn++;
  return turn;
}
