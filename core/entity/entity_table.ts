import { Bitset } from "./bitset.ts";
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
const DYING = 1;
const PER_GENERATION = 1 / ROW_COUNT;

/** A slot that has reached this generation is retired, rather than wrap round to an old handle. */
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

/** Whether a slot that has been used could hold this between frames. */
export function isRestingSlot(slot: number): boolean {
  return slot >> 2 >= 1 && slot >> 2 <= LAST_GENERATION && (slot & DYING) === 0;
}

/** A value that stays the same for as long as one entity holds the slot. */
export function tenancyOf(slot: number): number {
  return slot | DYING;
}

/** The rows of one kind of entity, simulation or transient, handed out lowest first. */
export class RowPool {
  /** Rows that were used and are free again. */
  readonly free: Bitset = new Bitset();
  freeCount = 0;
  /** No block before this one has a free row. */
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

  /** Check for room first. */
  take(): number {
    if (this.freeCount === 0) return this.nthRow(this.used++);
    const row = this.free.firstFrom(this.searchFrom);
    this.searchFrom = row >> BLOCK_SHIFT;
    this.free.delete(row);
    this.freeCount--;
    return row;
  }

  giveBack(row: number): void {
    this.free.add(row);
    this.freeCount++;
    if (row >> BLOCK_SHIFT < this.searchFrom) this.searchFrom = row >> BLOCK_SHIFT;
  }

  forgetFreeRows(): void {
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
  /** The entities whose spawn has applied and whose despawn has not. */
  readonly present: Bitset = new Bitset();
  readonly simulation: RowPool = new RowPool(false, MAX_ENTITIES);
  readonly transient: RowPool = new RowPool(true, MAX_TRANSIENT_ENTITIES);

  /** Takes a row for a new entity. */
  claim(pool: RowPool): number {
    const row = pool.take();
    if (row >= this.slots.length) {
      this.slots = grown(this.slots, capacityFor(row, this.slots.length));
    }
    this.slots[row] += 4 + TAKEN;
    return row;
  }

  release(row: number): void {
    const slot = this.slots[row] &= ~(TAKEN | DYING);
    if (slot >> 2 === LAST_GENERATION) return;
    (isTransient(row as Entity) ? this.transient : this.simulation).giveBack(row);
  }

  markDying(row: number): void {
    this.slots[row] |= DYING;
  }

  /** The entity's row from the `spawn` call until the `despawn` call, and otherwise -1. */
  liveRow(entity: Entity): number {
    const row = rowOf(entity), { slots } = this;
    return row < slots.length && slots[row] === takenSlotOf(entity) ? row : -1;
  }

  isAlive(entity: Entity): boolean {
    return this.liveRow(entity) >= 0;
  }

  /** True from the `spawn` call until the despawn applies. */
  holds(entity: Entity): boolean {
    const row = rowOf(entity), { slots } = this;
    return row < slots.length && (slots[row] & ~DYING) === takenSlotOf(entity);
  }

  isTaken(row: number): boolean {
    return isTakenSlot(this.slots[row]);
  }

  /** The handle of whichever entity holds a row, or held it last. */
  at(row: number): Entity {
    return handleOf(this.slots[row], row);
  }
}
