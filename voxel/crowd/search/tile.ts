/**
 * A **tile** is the graph of one chunk column for one body. Each floor is a **node**, and its **layer**
 * is its place among the floors of its cell. A tile is a function of its packed floors, and never changes.
 *
 * @module
 */
import { CHUNK_SIZE } from "../../chunk/chunk.ts";
import { type Body, SIXTEENTHS } from "./body.ts";
import {
  CEILING,
  FLOOR_STRIDE,
  HEIGHT,
  IS_WET,
  lipOf,
  LIPS,
  SIDE,
  unpackFloors,
} from "./floors.ts";
import { MOVE_X, MOVE_Z, oppositeOf } from "./moves.ts";

export const NONE = -1;

/** The index of a cell of the column or its border, from -1 to 16 along each axis. */
export function cellOf(x: number, z: number): number {
  return (z + 1) * SIDE + x + 1;
}

export class Tile {
  /** The first node of each cell, and then the number of nodes. */
  readonly firstNodes = new Int32Array(SIDE * SIDE + 1);
  /** Each node's cell. */
  readonly cells: Uint16Array;
  /** `FLOOR_STRIDE` numbers for each node. */
  readonly floors: Int16Array;
  /** For each node and move, the layer that the move ends on, or `NONE`. */
  readonly links: Int16Array;
  /** For each node, a bit for each move that it has a link for. */
  readonly openMoves: Uint8Array;
  /** Likewise, for the moves that go down further than the body can climb. */
  readonly dropMoves: Uint8Array;

  constructor(readonly packed: Int16Array, body: Body) {
    const floors: number[] = [];
    const cells: number[] = [];
    unpackFloors(packed).forEach((ofCell, cell) => {
      for (let at = 0; at < ofCell.length; at++) floors.push(ofCell[at]);
      for (let at = 0; at < ofCell.length; at += FLOOR_STRIDE) cells.push(cell);
      this.firstNodes[cell + 1] = cells.length;
    });
    this.floors = new Int16Array(floors);
    this.cells = new Uint16Array(cells);
    this.links = new Int16Array(8 * cells.length).fill(NONE);
    this.openMoves = new Uint8Array(cells.length);
    this.dropMoves = new Uint8Array(cells.length);
    for (let node = 0; node < cells.length; node++) this.#linkStraight(node, body);
    for (let node = 0; node < cells.length; node++) this.#linkDiagonally(node, body);
  }

  /** In sixteenths. */
  heightOf(node: number): number {
    return this.floors[node * FLOOR_STRIDE + HEIGHT];
  }

  /** The height of the floor that an open move ends on. */
  heightAfter(node: number, move: number): number {
    const cell = this.cells[node] + MOVE_X[move] + SIDE * MOVE_Z[move];
    return this.heightOf(this.firstNodes[cell] + this.links[8 * node + move]);
  }

  /** The node of a cell that something at a height is above, or up to a block beneath, or `NONE`. */
  nodeAt(cell: number, height: number): number {
    const { floors } = this;
    for (let node = this.firstNodes[cell], end = this.firstNodes[cell + 1]; node < end; node++) {
      if (floors[node * FLOOR_STRIDE + CEILING] <= height) continue;
      return floors[node * FLOOR_STRIDE + HEIGHT] <= height + SIXTEENTHS ? node : NONE;
    }
    return NONE;
  }

  #linkStraight(node: number, body: Body): void {
    const { floors, firstNodes } = this;
    const at = node * FLOOR_STRIDE;
    for (let move = 0; move < 4; move++) {
      const x = this.cells[node] % SIDE - 1 + MOVE_X[move];
      const z = (this.cells[node] / SIDE | 0) - 1 + MOVE_Z[move];
      if (x < -1 || z < -1 || x > CHUNK_SIZE || z > CHUNK_SIZE) continue;
      const cell = cellOf(x, z);
      for (let next = firstNodes[cell]; next < firstNodes[cell + 1]; next++) {
        const nextAt = next * FLOOR_STRIDE;
        const opening = Math.min(floors[at + CEILING], floors[nextAt + CEILING]) -
          Math.max(floors[at + HEIGHT], floors[nextAt + HEIGHT]);
        if (opening < body.height) continue;
        const rise = floors[nextAt + HEIGHT] - floors[at + HEIGHT];
        const exitLip = lipOf(floors[at + LIPS], oppositeOf(move));
        const entryLip = lipOf(floors[nextAt + LIPS], move);
        const isPassable = isWithin(body.climb, rise + exitLip, entryLip) &&
          isWithin(body.drop, entryLip - rise, exitLip);
        if (isPassable) this.#link(node, move, next);
        if (isPassable && -rise > body.climb) this.dropMoves[node] |= 1 << move;
        // A body that walks into the cell ends on the lowest floor that it fits on.
        break;
      }
    }
  }

  /** A diagonal needs both ways round its corner, and room to be anywhere on its four floors. */
  #linkDiagonally(node: number, body: Body): void {
    for (let first = 0; first < 4; first++) {
      const second = first + 1 & 3;
      const one = this.#walk(node, first);
      const other = this.#walk(node, second);
      const end = this.#walk(one, second);
      if (end === NONE || end !== this.#walk(other, first)) continue;
      if (this.#areLevel(body, node, one, other, end)) this.#link(node, 4 + first, end);
    }
  }

  #areLevel(body: Body, ...nodes: number[]): boolean {
    let lowest = 1 << 15;
    let highest = 0;
    let ceiling = 1 << 15;
    for (let index = 0; index < nodes.length; index++) {
      const at = nodes[index] * FLOOR_STRIDE;
      if (this.floors[at + LIPS] !== 0) return false;
      lowest = Math.min(lowest, this.floors[at + HEIGHT]);
      highest = Math.max(highest, this.floors[at + HEIGHT]);
      ceiling = Math.min(ceiling, this.floors[at + CEILING]);
    }
    return highest - lowest <= Math.min(body.climb, body.drop) && ceiling - highest >= body.height;
  }

  /** The node that a straight move leads to without a drop, or `NONE`. */
  #walk(node: number, move: number): number {
    if (node === NONE || ((this.openMoves[node] & ~this.dropMoves[node]) >> move & 1) === 0) {
      return NONE;
    }
    const cell = this.cells[node] + MOVE_X[move] + SIDE * MOVE_Z[move];
    return this.firstNodes[cell] + this.links[8 * node + move];
  }

  #link(node: number, move: number, next: number): void {
    this.links[8 * node + move] = next - this.firstNodes[this.cells[next]];
    this.openMoves[node] |= 1 << move;
  }

  isWet(node: number): boolean {
    return this.floors[node * FLOOR_STRIDE + IS_WET] === 1;
  }
}

/** Whether a difference in height is within a limit, in one step or in two by way of a lip. */
function isWithin(limit: number, difference: number, lip: number): boolean {
  return difference <= limit || lip <= limit && difference - lip <= limit;
}
