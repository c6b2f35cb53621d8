import { lowestBit } from "../entity/bitset.ts";
import { type Entity, rowOf } from "../entity/entity.ts";
import type { EntityTable } from "../entity/entity_table.ts";

/** Bounds the memory of a reader that never asks again. */
export const MAX_SHORT_LIVED = 131_072;

/** Bounds what is saved for a system that keeps running, and has never called `removed`. */
export const MAX_UNASKED = 16_384;

const NONE: readonly Entity[] = Object.freeze([]);

/** The entities that have lost a component since a reader last asked. */
export class Removals {
  /** Those that had it when the reader last asked, which bounds their number. */
  known: Entity[] = [];
  /** Those that gained it after that. */
  shortLived: Set<Entity> = new Set();
  /**
   * Whether there were too many short-lived ones. All of them are then dropped, because the order
   * in which despawns are reported depends on observers, which presentation may add.
   */
  hasOverflowed = false;

  get size(): number {
    return this.known.length + this.shortLived.size;
  }

  /** Adds the rows of one bitset word. `wereKnown` is a subset of `mask`. */
  add(entities: EntityTable, word: number, mask: number, wereKnown: number): void {
    for (let left = this.hasOverflowed ? wereKnown : mask; left !== 0; left &= left - 1) {
      const entity = entities.at((word << 5) + lowestBit(left));
      if ((wereKnown & left & -left) !== 0) this.known.push(entity);
      else this.shortLived.add(entity);
    }
    if (this.shortLived.size <= MAX_SHORT_LIVED) return;
    this.shortLived.clear();
    this.hasOverflowed = true;
  }

  /** Each entity once, in a new array: by row, and within a row by age. */
  list(): readonly Entity[] {
    if (this.size === 0) return NONE;
    return [...this.known, ...this.shortLived]
      .sort((one, other) => rowOf(one) - rowOf(other) || one - other)
      .filter((entity, index, all) => index === 0 || entity !== all[index - 1]);
  }

  clear(): void {
    this.known.length = 0;
    if (this.shortLived.size > 0) this.shortLived.clear();
    this.hasOverflowed = false;
  }
}
