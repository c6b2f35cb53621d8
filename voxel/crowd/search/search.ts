/**
 * A **search** runs A* backwards, from a goal towards the agents that want it, and can be continued at
 * any time. Each node that it has reached knows the moves that start a cheapest path, and an **anchor**:
 * the next corner of that path, which an agent can head for at any angle.
 *
 * When nothing else can reach the goal, the search starts again from the closest nodes that are left,
 * and so on. Each node then leads to the closest place that can be reached from it.
 *
 * A search is a function of its plan, of the tiles that it read and of its number of **steps**. So a
 * save holds only those, and loading it repeats the steps.
 *
 * @module
 */
import { CHUNK_SIZE } from "../../chunk/chunk.ts";
import { type Body, SIXTEENTHS } from "./body.ts";
import { ClosestNodes } from "./closest_nodes.ts";
import { SIDE } from "./floors.ts";
import { Heap } from "../../chunk/heap.ts";
import {
  closedMoveOf,
  DIAGONAL_COST,
  MOVE_X,
  MOVE_Z,
  movesAlong,
  NO_MOVE,
  openCostOf,
  STRAIGHT_COST,
} from "./moves.ts";
import {
  ANCHOR,
  CLOSED_MOVE_SHIFT,
  COST,
  FLAGS,
  IS_CUT_OFF,
  IS_REACHED,
  IS_SETTLED,
  NODE_BITS,
  NODE_MASK,
  type Page,
  type Rectangle,
  RESULT_STRIDE,
  type SavedArea,
  SearchArea,
} from "./search_area.ts";
import { cellOf, NONE } from "./tile.ts";
import type { TileCache } from "./tile_cache.ts";

/** A cell, and the height of a floor there in sixteenths. */
export interface Goal {
  readonly x: number;
  readonly height: number;
  readonly z: number;
}

export interface SearchPlan {
  readonly goal: Goal;
  /** The chunk columns that it may read. */
  readonly bounds: Rectangle;
  /** The cells that it heads for first, which is where the agents were when it began. */
  readonly focus: Rectangle;
}

export interface SavedSearch extends SearchPlan, SavedArea {
  readonly steps: number;
}

/** How much more a move out of a fluid costs, and how much slower it is. */
export const WET_FACTOR = 2;
/** Places along a wall count as equally close within this many sixteenths, so that a crowd spreads out. */
const CLOSE_ENOUGH = 12;

/** An anchor is a cell, as its offset from the goal in two halves of one number. */
export function anchorXOf(anchor: number): number {
  return anchor >> 16;
}

export function anchorZOf(anchor: number): number {
  return anchor << 16 >> 16;
}

export class Search {
  readonly area: SearchArea;
  readonly goal: Goal;
  /** Whether every node within its bounds is settled. */
  isFinished = false;
  readonly #focus: Rectangle;
  readonly #open = new Heap();
  #closest: ClosestNodes | undefined;
  /** While it is adding the closest nodes, the distance up to which it adds them. Otherwise `NONE`. */
  #startDistance = NONE;
  /** How far above or below the goal the closest is. A digger must not stay on a step that is further. */
  #startRise = 0;
  #ownSteps = 0;

  constructor(cache: TileCache, body: Body, { goal, bounds, focus }: SearchPlan) {
    this.area = new SearchArea(cache, body, bounds);
    this.goal = goal;
    this.#focus = focus;
  }

  /** The cache must follow the blocks that were saved with the search. */
  static load(cache: TileCache, body: Body, saved: SavedSearch): Search {
    const search = new Search(cache, body, saved);
    search.area.replay(saved, () => search.advance(saved.steps));
    return search;
  }

  get steps(): number {
    return this.#ownSteps + this.area.steps + (this.#closest?.steps ?? 0);
  }

  save(): SavedSearch {
    const { goal, area, steps } = this;
    return { goal, bounds: area.bounds, focus: this.#focus, steps, ...area.save() };
  }

  /** Whether loading a saved search would give just this one. */
  matches(saved: SavedSearch): boolean {
    return this.steps === saved.steps && JSON.stringify(this.save()) === JSON.stringify(saved);
  }

  /** Takes more steps. Reading tiles can take it a little over the count. */
  advance(count: number): void {
    const end = this.steps + count;
    while (this.steps < end && !this.isFinished) {
      if (this.#ownSteps++ === 0) this.#startAtGoal();
      else if (this.#open.size > 0 && this.#startDistance === NONE) this.#settle(this.#open.pop());
      else this.#startAtClosest();
    }
  }

  /** Starts from each place where the body covers the goal. */
  #startAtGoal(): void {
    const { goal, area } = this;
    for (let z = goal.z - area.body.width + 1; z <= goal.z; z++) {
      for (let x = goal.x - area.body.width + 1; x <= goal.x; x++) {
        const page = area.read(x >> 4, z >> 4);
        const node = page?.tile.nodeAt(cellOf(x & 15, z & 15), goal.height) ?? NONE;
        if (node === NONE || page!.tile.heightOf(node) < goal.height - SIXTEENTHS) continue;
        this.#startAt(page!, node, 0);
      }
    }
  }

  /** Takes one step towards starting from the closest nodes that have not been reached. */
  #startAtClosest(): void {
    const { goal } = this;
    const closest = this.#closest ??= new ClosestNodes(this.area, goal.x, goal.height, goal.z);
    const { nodes } = closest;
    const least = nodes.size > 0 ? nodes.least : Infinity;
    const isStarting = this.#startDistance !== NONE;
    if (!closest.hasListedUpTo(isStarting ? this.#startDistance : least)) {
      closest.listNextColumn();
    } else if (isStarting && least > this.#startDistance) {
      this.#startDistance = NONE;
      closest.restoreSkipped();
    } else if (nodes.size === 0) this.isFinished = true;
    else {
      const id = nodes.pop();
      const page = this.area.pages[id >> NODE_BITS];
      if (page.results[(id & NODE_MASK) * RESULT_STRIDE + FLAGS] & IS_REACHED) return;
      const rise = Math.abs(goal.height - page.tile.heightOf(id & NODE_MASK));
      if (!isStarting) {
        this.#startDistance = least + CLOSE_ENOUGH;
        this.#startRise = rise;
      } else if (rise > this.#startRise || !this.#isObstructed(page, id & NODE_MASK)) {
        return closest.skip(least, id);
      }
      this.#startAt(page, id & NODE_MASK, IS_CUT_OFF);
    }
  }

  /** Whether a node has no move straight towards the goal, as along a wall that encloses it. */
  #isObstructed({ x, z, tile }: Page, node: number): boolean {
    const awayX = this.goal.x - (x * CHUNK_SIZE + tile.cells[node] % SIDE - 1);
    const awayZ = this.goal.z - (z * CHUNK_SIZE + (tile.cells[node] / SIDE | 0) - 1);
    return (tile.openMoves[node] & movesAlong(awayX, awayZ) & 15) === 0 &&
      Math.abs(awayX) !== Math.abs(awayZ);
  }

  #startAt(page: Page, node: number, flags: number): void {
    const cell = page.tile.cells[node];
    const x = page.x * CHUNK_SIZE + cell % SIDE - 1;
    const z = page.z * CHUNK_SIZE + (cell / SIDE | 0) - 1;
    page.results[node * RESULT_STRIDE + FLAGS] = IS_REACHED | flags | NO_MOVE << CLOSED_MOVE_SHIFT;
    page.results[node * RESULT_STRIDE + ANCHOR] = x - this.goal.x << 16 | z - this.goal.z & 0xffff;
    this.#open.push(this.#estimate(x, z), page.index << NODE_BITS | node);
  }

  /** Makes a node's results final, and offers its path to each node that has a move to it. */
  #settle(id: number): void {
    const { goal, area } = this;
    const page = area.pages[id >> NODE_BITS];
    const node = id & NODE_MASK;
    const at = node * RESULT_STRIDE;
    const flags = page.results[at + FLAGS];
    if (flags & IS_SETTLED) return;
    page.results[at + FLAGS] = flags | IS_SETTLED;
    const cell = page.tile.cells[node];
    const layer = node - page.tile.firstNodes[cell];
    const x = page.x * CHUNK_SIZE + cell % SIDE - 1;
    const z = page.z * CHUNK_SIZE + (cell / SIDE | 0) - 1;
    const cost = page.results[at + COST];
    const ownAnchor = x - goal.x << 16 | z - goal.z & 0xffff;
    // A path can only bend beside something that is in the way.
    const open = page.tile.openMoves[node];
    const anchor = open === 255 ? page.results[at + ANCHOR] : ownAnchor;
    const ownClosed = cost === 0 ? NO_MOVE : closedMoveOf(open);
    const closed = open === 255 ? flags >> CLOSED_MOVE_SHIFT : ownClosed;
    const toAnchor = this.#costToAnchor(x, z, anchor);

    for (let move = 0; move < 8; move++) {
      const fromX = x - MOVE_X[move], fromZ = z - MOVE_Z[move];
      const isSamePage = fromX >> 4 === page.x && fromZ >> 4 === page.z;
      const fromPage = isSamePage ? page : area.read(fromX >> 4, fromZ >> 4);
      if (!fromPage) continue;
      const { tile, results } = fromPage;
      const fromCell = cellOf(fromX & 15, fromZ & 15);
      const end = tile.firstNodes[fromCell + 1];
      for (let from = tile.firstNodes[fromCell]; from < end; from++) {
        const fromAt = from * RESULT_STRIDE;
        const fromFlags = results[fromAt + FLAGS];
        if (fromFlags & IS_SETTLED || tile.links[8 * from + move] !== layer) continue;
        const moveCost = move < 4 ? STRAIGHT_COST : DIAGONAL_COST;
        const fromCost = cost + (tile.isWet(from) ? WET_FACTOR * moveCost : moveCost);
        if (fromFlags !== 0 && fromCost > results[fromAt + COST]) continue;
        const isStraightOn = this.#costToAnchor(fromX, fromZ, anchor) === toAnchor + moveCost;
        if (fromFlags === 0 || fromCost < results[fromAt + COST]) {
          results[fromAt + COST] = fromCost;
          results[fromAt + FLAGS] = IS_REACHED | flags & IS_CUT_OFF | 1 << move |
            (isStraightOn ? closed : ownClosed) << CLOSED_MOVE_SHIFT;
          results[fromAt + ANCHOR] = isStraightOn ? anchor : ownAnchor;
          const priority = fromCost + this.#estimate(fromX, fromZ);
          this.#open.push(priority, fromPage.index << NODE_BITS | from);
        } else {
          results[fromAt + FLAGS] = fromFlags | 1 << move;
          const other = results[fromAt + ANCHOR];
          if (!isStraightOn || other === anchor) continue;
          // The further anchor is better, unless the nearer one's block hides it.
          const isBetter = toAnchor + moveCost > this.#costToAnchor(fromX, fromZ, other)
            ? !this.#hides(fromX, fromZ, other, fromFlags >> CLOSED_MOVE_SHIFT, anchor)
            : this.#hides(fromX, fromZ, anchor, closed, other);
          if (!isBetter) continue;
          results[fromAt + ANCHOR] = anchor;
          results[fromAt + FLAGS] ^= (fromFlags >> CLOSED_MOVE_SHIFT ^ closed) << CLOSED_MOVE_SHIFT;
        }
      }
    }
  }

  /** Whether the line from a cell to a far anchor passes a near one on the side of its closed move. */
  #hides(x: number, z: number, near: number, closed: number, far: number): boolean {
    if (closed === NO_MOVE) return false;
    const nearX = this.goal.x + anchorXOf(near) - x;
    const nearZ = this.goal.z + anchorZOf(near) - z;
    const farX = this.goal.x + anchorXOf(far) - x;
    const farZ = this.goal.z + anchorZOf(far) - z;
    return (nearX * farZ - nearZ * farX) * (nearX * MOVE_Z[closed] - nearZ * MOVE_X[closed]) > 0;
  }

  #costToAnchor(x: number, z: number, anchor: number): number {
    return openCostOf(x - this.goal.x - anchorXOf(anchor), z - this.goal.z - anchorZOf(anchor));
  }

  /**
   * The cost from a cell to the focus, less 3%. Being too low settles every node of a cheapest path
   * before the one that it starts from, which therefore learns all its best moves.
   */
  #estimate(x: number, z: number): number {
    const focus = this.#focus;
    const cost = openCostOf(
      Math.max(0, focus[0] - x, x - focus[2]),
      Math.max(0, focus[1] - z, z - focus[3]),
    );
    return cost - (cost >> 5);
  }
}
