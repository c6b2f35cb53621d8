import type { Vec3 } from "@basalt/core";
import { CHUNK_SIZE } from "../chunk/chunk.ts";
import { Heap } from "../chunk/heap.ts";
import { type ChunkPlace, gapAlong, levelDistance, type Square } from "./edit_tree.ts";

/** The **ground** is the chunks within this many metres of a player's sides, head and feet. */
const GROUND_AROUND = 1;
const GROUND_ABOVE = 2;
const GROUND_BELOW = 64;
const GROUND_PRIORITY = 0;

/**
 * Gives the chunks that one client lacks: its ground, and then the nearest first. It opens a square of
 * the edit tree only when that is the nearest thing left, so it never lists a large world at once.
 */
export class ArrivalQueue {
  center: Readonly<Vec3> = [0, 0, 0];
  /** It leaves out what is further than this from the centre, measured on the level. */
  reach = 0;
  /** Its values are places in `#items`. */
  readonly #heap = new Heap();
  #items: (Square | ChunkPlace)[] = [];
  readonly #freePlaces: number[] = [];
  readonly #isLacking: (chunk: ChunkPlace) => boolean;

  constructor(isLacking: (chunk: ChunkPlace) => boolean) {
    this.#isLacking = isLacking;
  }

  add(item: Square | ChunkPlace): void {
    const distance = levelDistance(this.center, item);
    if (distance > this.reach || !("parts" in item || this.#isLacking(item))) return;
    const place = this.#freePlaces.pop() ?? this.#items.length;
    this.#items[place] = item;
    this.#heap.push(this.#priorityOf(item, distance), place);
  }

  clear(): void {
    this.#heap.size = this.#items.length = this.#freePlaces.length = 0;
  }

  /** Orders what is left by the present centre. */
  reorder(): void {
    const left: (Square | ChunkPlace)[] = [];
    while (this.#heap.size > 0) left.push(this.#items[this.#heap.pop()]);
    this.clear();
    for (const item of left) this.add(item);
  }

  take(onlyGround: boolean): ChunkPlace | undefined {
    const heap = this.#heap;
    while (heap.size > 0) {
      if (onlyGround && heap.least !== GROUND_PRIORITY) return undefined;
      const place = heap.pop();
      const item = this.#items[place];
      this.#freePlaces.push(place);
      if ("parts" in item) { for (const part of item.parts.values()) this.add(part); }
      else if (this.#isLacking(item)) return item;
    }
    this.clear();
    return undefined;
  }

  /** A square's is never greater than that of a part of it. */
  #priorityOf(item: Square | ChunkPlace, distance: number): number {
    const height = this.center[1];
    const isChunk = !("parts" in item);
    const isGround = distance <= GROUND_AROUND && (!isChunk ||
      item.y * CHUNK_SIZE <= height + GROUND_ABOVE &&
        (item.y + 1) * CHUNK_SIZE >= height - GROUND_BELOW);
    if (isGround) return GROUND_PRIORITY;
    const gapY = isChunk ? gapAlong(height, item.y, 1) : 0;
    return Math.min(2 ** 30, 1 + Math.floor(Math.sqrt(distance * distance + gapY * gapY)));
  }
}
