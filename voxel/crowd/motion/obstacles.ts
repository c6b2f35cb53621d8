/**
 * A blocked agent's **obstacle** is the next block to remove for it to come closer to its goal. A search
 * leads it to the closest place, so it then moves on, and removing each obstacle digs a way.
 *
 * @module
 */
import { BLOCKED } from "../crowd_agent.ts";
import type { Member } from "../member.ts";
import { SIXTEENTHS } from "../search/body.ts";
import { MOVE_X, MOVE_Z } from "../search/moves.ts";
import { NONE } from "../search/tile.ts";
import { NOTHING, SKIN, type Terrain } from "./terrain.ts";

/** How far from an agent a block can be its obstacle. */
const OBSTACLE_REACH = 0.55;
/** Ranks a step that is under the goal after all others. Digging up from there removes the goal's floor. */
const UNDER_GOAL_PENALTY = 1e6;

/** Gives whether there is one. It is then the terrain's last hit. */
export function findObstacle(member: Member, terrain: Terrain): boolean {
  const { goal, body } = member.route!;
  const { y, radius } = member;
  // What it passes on its way may be a step that it will need.
  if (member.isWalking && member.stuckFor === 0) return false;
  if (!member.isWet && terrain.highestTop(member.x, member.z, radius, y - SKIN, y) === NOTHING) {
    return false;
  }
  const rise = goal.height / SIXTEENTHS - y;
  const half = body.width / 2;
  const x = middleOf(member.x, half);
  const z = middleOf(member.z, half);
  const move = rise > 0.5 ? chooseStep(member, terrain, x, z) : NONE;
  if (move !== NONE) {
    // The step itself has to stay, so there is no obstacle once it has headroom.
    const top = Math.floor(y) + 1;
    const ceiling = top + body.height / SIXTEENTHS;
    return hasBlock(terrain, x + MOVE_X[move], z + MOVE_Z[move], half, top, ceiling) ||
      hasBlock(terrain, x, z, half, y + member.height, ceiling);
  }
  const mayDigDown = rise < -0.5 && member.ending === BLOCKED && member.drop >= 1;
  const isSteep = -rise >= Math.max(Math.abs(goal.x + 0.5 - x), Math.abs(goal.z + 0.5 - z));
  if (!(mayDigDown && isSteep) && findWall(member, terrain, x, z)) return true;
  if (mayDigDown) return hasBlock(terrain, x, z, half, y - SKIN, y);
  const isBeneath = rise > 1 && Math.abs(goal.x + 0.5 - x) < half &&
    Math.abs(goal.z + 0.5 - z) < half;
  const head = y + member.height;
  return isBeneath && hasBlock(terrain, x, z, half, head, head + OBSTACLE_REACH);
}

/** The middle of the square of cells that a body stands on, along one axis. */
function middleOf(coordinate: number, half: number): number {
  return Math.round(coordinate - half) + half;
}

/** Tests whole cells, since a search lets a thin block fill its cell. */
function hasBlock(
  terrain: Terrain,
  x: number,
  z: number,
  half: number,
  bottom: number,
  top: number,
): boolean {
  return terrain.highestTop(x, z, half - SKIN, bottom, top) !== NOTHING;
}

/** The move on to the block beside an agent whose top is closest to the goal, if that is closer. */
function chooseStep(member: Member, terrain: Terrain, x: number, z: number): number {
  const { goal, body } = member.route!;
  const top = Math.floor(member.y) + 1;
  if (top - member.y > member.climb) return NONE;
  const half = body.width / 2;
  const awayX = goal.x + 0.5 - x;
  const awayZ = goal.z + 0.5 - z;
  const rise = goal.height / SIXTEENTHS - member.y;
  const riseLeft = goal.height / SIXTEENTHS - top;
  const present = awayX * awayX + awayZ * awayZ + rise * rise;
  let best = NONE;
  let least = Infinity;
  for (let move = 0; move < 4; move++) {
    if (!isNearSide(member, x, z, move)) continue;
    const leftX = awayX - MOVE_X[move];
    const leftZ = awayZ - MOVE_Z[move];
    const squared = leftX * leftX + leftZ * leftZ + riseLeft * riseLeft;
    const isUnderGoal = riseLeft > 0.5 && Math.abs(leftX) < half && Math.abs(leftZ) < half;
    const rank = isUnderGoal ? squared + UNDER_GOAL_PENALTY : squared;
    if (squared >= present || rank >= least) continue;
    if (!hasBlock(terrain, x + MOVE_X[move], z + MOVE_Z[move], half, top - SKIN, top)) continue;
    best = move;
    least = rank;
  }
  return best;
}

/** Whether an agent can touch one side of its square. At the end of its path it touches them all. */
function isNearSide(member: Member, x: number, z: number, move: number): boolean {
  const offset = (member.x - x) * MOVE_X[move] + (member.z - z) * MOVE_Z[move];
  const gap = member.route!.body.width / 2 - offset - member.radius;
  return member.ending === BLOCKED || gap <= OBSTACLE_REACH;
}

/** Looks for a block at an agent's own level, on a side that faces its destination. */
function findWall(member: Member, terrain: Terrain, middleX: number, middleZ: number): boolean {
  const { x, y, z, radius } = member;
  const { body } = member.route!;
  const top = y + body.height / SIXTEENTHS;
  const awayX = member.destinationX - x;
  const awayZ = member.destinationZ - z;
  for (let attempt = 0; attempt < 2; attempt++) {
    const isAlongX = Math.abs(awayX) >= Math.abs(awayZ) === (attempt === 0);
    if (Math.abs(isAlongX ? awayX : awayZ) <= radius) continue;
    const move = isAlongX ? (awayX > 0 ? 0 : 2) : (awayZ > 0 ? 1 : 3);
    const aheadX = x + MOVE_X[move] * OBSTACLE_REACH;
    const aheadZ = z + MOVE_Z[move] * OBSTACLE_REACH;
    // The block straight ahead comes before one that only a shoulder would touch.
    const frontX = middleOf(aheadX + MOVE_X[move] * radius, 0.5);
    const frontZ = middleOf(aheadZ + MOVE_Z[move] * radius, 0.5);
    if (hasBlock(terrain, frontX, frontZ, 0.5, y, top)) return true;
    if (terrain.highestTop(aheadX, aheadZ, radius, y, top) !== NOTHING) return true;
    if (member.ending !== BLOCKED) continue;
    const nextX = middleX + MOVE_X[move];
    if (hasBlock(terrain, nextX, middleZ + MOVE_Z[move], body.width / 2, y, top)) return true;
  }
  return false;
}
