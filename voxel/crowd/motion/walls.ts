/**
 * The closest place holds only a few agents. Once it is full, it extends along the **wall**: whatever
 * ends the straight line to the goal for good. Agents in range then head straight for that.
 *
 * @module
 */
import { Cursor } from "../search/cursor.ts";
import { MOVE_X, MOVE_Z } from "../search/moves.ts";
import type { Place } from "../search/place.ts";
import type { Search } from "../search/search.ts";
import { FLAGS, IS_CUT_OFF, RESULT_STRIDE } from "../search/search_area.ts";
import { NONE } from "../search/tile.ts";

/** Nearer to the goal than this many cells, the way on is up or down, which only the search knows. */
const MIN_DISTANCE = 2;
/** Something is no wall if there is a way to the cells behind it. This many are tested. */
const CELLS_BEHIND = 6;

// Scratch space, which holds nothing from one call to the next.
const cursor = /* @__PURE__ */ new Cursor();

/** How far a node is from the wall, in metres, or `NONE` if something else is in the way. */
export function distanceToWall({ area, goal }: Search, place: Place): number {
  const alongX = Math.abs(goal.x - place.x);
  const alongZ = Math.abs(goal.z - place.z);
  const moveX = goal.x > place.x ? 0 : 2;
  const moveZ = goal.z > place.z ? 1 : 3;
  // A wall that it is already beside comes first, wherever the line would meet that.
  const open = place.page.tile.openMoves[place.node];
  const isWallAlongX = alongX > 0 && (open >> moveX & 1) === 0;
  const isWallAlongZ = alongZ > 0 && (open >> moveZ & 1) === 0;
  cursor.moveTo(place);
  let doneX = 0;
  let doneZ = 0;
  let distance = NONE;
  let height = 0;
  let behind = 0;
  while ((doneX < alongX || doneZ < alongZ) && behind < CELLS_BEHIND) {
    const isAlongX = doneX + doneZ === 0 && isWallAlongX !== isWallAlongZ
      ? isWallAlongX
      : (2 * doneX + 1) * alongZ < (2 * doneZ + 1) * alongX;
    const move = isAlongX ? moveX : moveZ;
    if (distance === NONE && !cursor.walk(area, move)) {
      const { tile } = cursor.page;
      if (tile.openMoves[cursor.node] >> move & 1) return NONE;
      if (Math.max(alongX - doneX, alongZ - doneZ) < MIN_DISTANCE) return NONE;
      distance = Math.sqrt(doneX * doneX + doneZ * doneZ);
      height = tile.heightOf(cursor.node);
    }
    if (isAlongX) doneX++;
    else doneZ++;
    if (distance === NONE) continue;
    behind++;
    const x = place.x + MOVE_X[moveX] * doneX;
    if (!cursor.find(area, x, height, place.z + MOVE_Z[moveZ] * doneZ)) continue;
    const isLevel = Math.abs(cursor.page.tile.heightOf(cursor.node) - height) <= area.body.climb;
    const flags = cursor.page.results[cursor.node * RESULT_STRIDE + FLAGS];
    if (isLevel && flags & IS_CUT_OFF) return NONE;
  }
  return distance;
}
