import { Bitset, countBits, lowestBit } from "./bitset.ts";
import {
  BLOCK_ROWS,
  BLOCK_SHIFT,
  capacityFor,
  type Entity,
  grown,
  isTransient,
  MAX_ENTITIES,
  MAX_TRANSIENT_ENTITIES,
  ROW_COUNT,
  rowOf,
} from "./entity.ts";

// A slot holds its generation above two status bits.
const TAKEN = 2;
const DESPAWNING = 1;
const PER_GENERATION = 1 / ROW_COUNT;

/** A slot that has reached this generation is retired, so that it never repeats an old handle. */
export const LAST_GENERATION = (1 << 28) - 1;

export function handleOf(slot: number, row: number): Entity {
  return ((slot >> 2) * ROW_COUNT + row) as Entity;
}

function takenSlotOf(entity: Entity): number {
  return (entity * PER_GENERATION) << 2 | TAKEN;
}

export function isTakenSlot(slot: number): boolean {
  return (slot & TAKEN) !== 0;
}

/** Whether this is a valid value between frames for a slot that has been used. */
export function isValidSavedSlot(slot: number): boolean {
  return slot >> 2 >= 1 && slot >> 2 <= LAST_GENERATION && (slot & DESPAWNING) === 0;
}

/** A value that stays the same for as long as one entity holds the slot. */
export function slotGeneration(slot: number): number {
  return slot | DESPAWNING;
}

/** The rows of one kind of entity, simulation or transient, allocated lowest first. */
export class RowPool {
  /** Rows that were used and are free again. */
  readonly free: Bitset = new Bitset();
  freeCount = 0;
  /** No word of `free` before this one has a row. */
  searchFrom = 0;
  /** How many rows have ever been used. */
  used = 0;

  constructor(readonly transient: boolean, readonly limit: number) {}

  checkRoom(count: number): void {
    if (count <= this.limit - this.used + this.freeCount) return;
    const kind = this.transient ? "transient entities" : "entities";
    throw new RangeError(
      `Cannot spawn ${count} more: that would pass the limit of ${this.limit} ${kind}. ` +
        "Despawn some first",
    );
  }

  /** Allocates a row. Call `checkRoom` first. */
  take(): number {
    if (this.freeCount === 0) return this.nthRow(this.used++);
    const { free } = this;
    if (free.words[this.searchFrom] === 0) {
      this.searchFrom = free.firstFrom(this.searchFrom >> 5) >> 5;
    }
    const word = this.searchFrom;
    const bits = free.words[word];
    free.deleteBits(word, bits & -bits);
    this.freeCount--;
    return (word << 5) + lowestBit(bits);
  }

  freeRow(row: number): void {
    this.freeRows(row >> 5, 1 << row);
  }

  /** Frees up to 32 rows of one word. */
  freeRows(word: number, rows: number): void {
    this.free.addBits(word, rows);
    this.freeCount += countBits(rows);
    if (word < this.searchFrom) this.searchFrom = word;
  }

  clearFreeRows(): void {
    if (this.freeCount > 0) this.free.clear();
    this.freeCount = this.searchFrom = 0;
  }

  nthRow(index: number): number {
    const block = index >> BLOCK_SHIFT;
    const skipped = this.transient ? 7 * (block + 1) : (block / 7) | 0;
    return index + skipped * BLOCK_ROWS;
  }
}

/** Which handle holds each slot. */
export class EntityTable {
  slots: Int32Array = new Int32Array(64);
  /** Increases when rows are vacated, even by a cancelled spawn, which never changes `present`. */
  recycleCount = 0;
  /** The entities whose spawn has applied and whose despawn has not. */
  readonly present: Bitset = new Bitset();
  readonly simulation: RowPool = new RowPool(false, MAX_ENTITIES);
  readonly transient: RowPool = new RowPool(true, MAX_TRANSIENT_ENTITIES);

  /** Allocates a row for a new entity. */
  claim(pool: RowPool): number {
    const row = pool.take();
    if (row >= this.slots.length) {
      this.slots = grown(this.slots, capacityFor(row, this.slots.length));
    }
    this.slots[row] += 4 + TAKEN;
    return row;
  }

  release(row: number): void {
    this.clearSlot(row);
    this.recycle(row >> 5, 1 << row);
  }

  /** Marks a slot as empty. The row is not used again until it is recycled. */
  clearSlot(row: number): void {
    this.slots[row] &= ~(TAKEN | DESPAWNING);
  }

  /** Frees the vacated rows of one bitset word, except those whose slots are retired. */
  recycle(word: number, rows: number): void {
    const firstRow = word << 5;
    this.recycleCount++;
    for (let left = rows; left !== 0; left &= left - 1) {
      if (this.slots[firstRow + lowestBit(left)] >> 2 === LAST_GENERATION) rows ^= left & -left;
    }
    if (rows === 0) return;
    (isTransient(firstRow as Entity) ? this.transient : this.simulation).freeRows(word, rows);
  }

  markDespawning(row: number): void {
    this.slots[row] |= DESPAWNING;
  }

  /** The entity's row from the `spawn` call until the `despawn` call, and otherwise -1. */
  liveRow(entity: Entity): number {
    const row = rowOf(entity);
    const { slots } = this;
    return row < slots.length && slots[row] === takenSlotOf(entity) ? row : -1;
  }

  isAlive(entity: Entity): boolean {
    return this.liveRow(entity) >= 0;
  }

  /** True from the `spawn` call until the despawn applies. */
  holds(entity: Entity): boolean {
    const row = rowOf(entity);
    const { slots } = this;
    return row < slots.length && (slots[row] & ~DESPAWNING) === takenSlotOf(entity);
  }

  isTaken(row: number): boolean {
    return isTakenSlot(this.slots[row]);
  }

  /** The handle of whichever entity holds a row, or held it last. */
  at(row: number): Entity {
    return handleOf(this.slots[row], row);
  }
}
