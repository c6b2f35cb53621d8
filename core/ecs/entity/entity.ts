/**
 * An **entity** is a number that packs a slot and a generation. The **row** is the slot alone, and
 * indexes columns. A slot's generation increases each time it is reused, so an old handle stays
 * invalid.
 *
 * Rows come in **blocks** of 1024. Every eighth block is set aside for transient entities, so what
 * presentation spawns can never change which handle the simulation gets next.
 *
 * @module
 */

/** A handle to an entity. It is never 0, and never refers to a later entity in the same slot. */
export type Entity = number & { readonly __brand: "Entity" };

/** An entity's index into columns. It is reused after the entity is despawned. */
export type Row = number & { readonly __brand: "Row" };

/** What an `entity` field holds when it refers to nothing. It is never alive. */
export const NO_ENTITY = 0 as Entity;

/** What the hierarchy returns when there is no such row. */
export const NO_ROW = -1 as Row;

/** How many simulation entities can be alive at once. */
export const MAX_ENTITIES = 7_340_032;

/** How many transient entities can be alive at once. */
export const MAX_TRANSIENT_ENTITIES = 1_048_576;

export const ROW_COUNT = 1 << 23;
export const BLOCK_SHIFT = 10;
export const BLOCK_ROWS = 1 << BLOCK_SHIFT;

/** The row of an entity, for indexing columns. It does not check that the entity is alive. */
export function rowOf(entity: Entity): Row {
  return (entity & (ROW_COUNT - 1)) as Row;
}

export function generationOf(entity: Entity): number {
  return Math.floor(entity / ROW_COUNT);
}

export function isTransientBlock(block: number): boolean {
  return (block & 7) === 7;
}

/** Whether an entity, or the entity in a row, was spawned as transient. */
export function isTransient(entity: Entity | Row): boolean {
  return isTransientBlock(entity >> BLOCK_SHIFT);
}

/** An entity as error messages print it: `14v2` is row 14, generation 2. */
export function formatEntity(entity: Entity): string {
  return `${rowOf(entity)}v${generationOf(entity)}`;
}

/** How long to make an array that must hold `row`. Large ones grow by a quarter, to waste little. */
export function capacityFor(row: number, current: number): number {
  if (row < 65_536) return Math.max(64, 1 << (32 - Math.clz32(row)));
  const wanted = Math.max(row + 1, current + (current >> 2));
  return Math.min(ROW_COUNT, Math.ceil(wanted / BLOCK_ROWS) * BLOCK_ROWS);
}

/** A copy of `array` with room for `length` values. */
export function grown(array: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}
