/**
 * A **move** goes from a cell to one of the eight around it. Moves 0 to 3 are straight, and move
 * `4 + n` is the diagonal between move `n` and the next straight one.
 *
 * @module
 */
import { lowestBit } from "../../chunk/chunk.ts";

export const MOVE_X = /* @__PURE__ */ Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1);
export const MOVE_Z = /* @__PURE__ */ Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);

/** The cost of one metre on dry ground, and of a diagonal move. */
export const STRAIGHT_COST = 100;
export const DIAGONAL_COST = 141;

export const NO_MOVE = 8;

/** The move into what is beside a node, given its open moves. A corner comes before a flat wall. */
export function closedMoveOf(open: number): number {
  const corners = ~open >> 4 & open & (open >> 1 & 7 | open << 3 & 8);
  if (corners !== 0) return 4 + lowestBit(corners);
  return (~open & 15) !== 0 ? lowestBit(~open & 15) : NO_MOVE;
}

export function oppositeOf(move: number): number {
  return move ^ 2;
}

/** The cost of the cheapest moves over an offset, if nothing is in the way. */
export function openCostOf(x: number, z: number): number {
  const alongX = Math.abs(x);
  const alongZ = Math.abs(z);
  return STRAIGHT_COST * Math.max(alongX, alongZ) +
    (DIAGONAL_COST - STRAIGHT_COST) * Math.min(alongX, alongZ);
}

/** A bit for each of the one or two moves that those cheapest moves consist of. */
export function movesAlong(x: number, z: number): number {
  const excess = Math.abs(x) - Math.abs(z);
  const straight = excess > 0 ? (x > 0 ? 1 : 4) : excess < 0 ? (z > 0 ? 2 : 8) : 0;
  if (x === 0 || z === 0) return straight;
  return straight | (z > 0 ? (x > 0 ? 16 : 32) : (x > 0 ? 128 : 64));
}
