/**
 * The server's record of one client's copy of one world. The client **holds** the edited chunks that it
 * was sent, and has generated terrain everywhere else. A held chunk is **stale** once it has changed
 * without the client being told. The client **lacks** its stale chunks, and the edited ones that it does
 * not hold. It gets those whole, and patches for all the others.
 *
 * @module
 */
import type { Vec3 } from "@basalt/core";
import { ArrivalQueue } from "./arrival_queue.ts";
import { type ChunkPlace, levelDistance } from "./edit_tree.ts";
import type { VoxelMessage } from "./message.ts";
import type { WorldEdits } from "./world_edits.ts";

/** Interest is centred on the player again after this many metres, and reaches this much further. */
const RECENTER_DISTANCE = 4;
/** A client keeps chunks this far beyond its interest, so that walking to and fro sends nothing. */
const KEEP_DISTANCE = 32;
/** The least that a record counts as. It bounds the client's work, which for an arrival may be to generate a column. */
const MIN_PATCH_BYTES = 32;
const MIN_ARRIVAL_BYTES = 128;

export class ClientChunks {
  readonly #held = new Map<number, ChunkPlace>();
  readonly #stale = new Map<number, ChunkPlace>();
  readonly #queue = new ArrivalQueue(({ index }) =>
    this.#held.has(index) ? this.#stale.has(index) : this.edits.isEdited(index)
  );
  readonly #bytesPerUpdate: number;
  /** The bytes that arrivals may still take. It is negative after a chunk that did not fit. */
  #allowance = 0;
  /** The centre is unknown until the client first has a player. */
  #hasCenter = false;
  #lastUpdate: number | undefined;

  constructor(readonly edits: WorldEdits, bytesPerUpdate: number) {
    this.#bytesPerUpdate = bytesPerUpdate;
    this.#queue.reach = -1;
  }

  /** Without a position, the client's interest stays where it was. */
  take(
    position: Readonly<Vec3> | undefined,
    radius: number,
    backlogBytes = 0,
  ): VoxelMessage | undefined {
    const { description, updateCount } = this.edits;
    const isFirst = this.#lastUpdate === undefined;
    const isNext = this.#lastUpdate === updateCount - 1;
    this.#lastUpdate = updateCount;
    if (!isNext) this.#distrustHeld();
    const dropped = this.#moveTo(position, radius + RECENTER_DISTANCE);
    const patches = isNext ? this.#takePatches() : [];
    const arrivals = this.#takeArrivals(backlogBytes > this.#bytesPerUpdate);
    if (!isFirst && dropped.length + patches.length + arrivals.length === 0) return undefined;
    return [isFirst ? description : undefined, dropped, patches, arrivals];
  }

  /** After an update that the client was left out of, any chunk may have changed. */
  #distrustHeld(): void {
    for (const [index, chunk] of this.#held) this.#stale.set(index, chunk);
    this.#refillQueue();
  }

  /** Returns the chunks that the client must drop. */
  #moveTo(position: Readonly<Vec3> | undefined, reach: number): number[] {
    const queue = this.#queue;
    const hasMoved = position !== undefined && (!this.#hasCenter || isFar(position, queue.center));
    if (hasMoved) {
      queue.center = [position[0], position[1], position[2]];
      this.#hasCenter = true;
    }
    if (reach === Infinity && queue.reach === Infinity) {
      if (hasMoved) queue.reorder();
      return [];
    }
    const isPlaced = this.#hasCenter || reach === Infinity;
    if (!isPlaced || !hasMoved && reach === queue.reach) return [];

    queue.reach = reach;
    const dropped: number[] = [];
    for (const chunk of this.#held.values()) {
      if (levelDistance(queue.center, chunk) <= reach + KEEP_DISTANCE) continue;
      this.#held.delete(chunk.index);
      this.#stale.delete(chunk.index);
      dropped.push(chunk.index);
    }
    this.#refillQueue();
    return dropped;
  }

  #refillQueue(): void {
    this.#queue.clear();
    this.#queue.add(this.edits.tree.root);
    // One that was edited back to the generated terrain is not in the tree.
    for (const chunk of this.#stale.values()) this.#queue.add(chunk);
  }

  #takePatches(): Uint8Array[] {
    const queue = this.#queue;
    const patches: Uint8Array[] = [];
    let bytesLeft = this.#bytesPerUpdate;
    for (const change of this.edits.changes) {
      const { chunk } = change;
      const distance = levelDistance(queue.center, chunk);
      if (distance > queue.reach + KEEP_DISTANCE) continue;
      const isInInterest = distance <= queue.reach;
      const isHeld = this.#held.has(chunk.index);
      if (isHeld ? this.#stale.has(chunk.index) : change.wasEdited) continue;
      if (isInInterest && bytesLeft > 0) {
        const patch = this.edits.patchOf(change);
        patches.push(patch);
        bytesLeft -= Math.max(patch.length, MIN_PATCH_BYTES);
        this.#noteSent(chunk);
      } else {
        if (isHeld) this.#stale.set(chunk.index, chunk);
        if (isInInterest) queue.add(chunk);
      }
    }
    return patches;
  }

  /** A congested connection gets only the ground. */
  #takeArrivals(isCongested: boolean): Uint8Array[] {
    const arrivals: Uint8Array[] = [];
    this.#allowance = Math.min(this.#allowance, 0) + (isCongested ? 0 : this.#bytesPerUpdate);
    for (let chunk; (chunk = this.#queue.take(this.#allowance <= 0));) {
      const record = this.edits.wholeOf(chunk.index);
      arrivals.push(record);
      this.#allowance -= Math.max(record.length, MIN_ARRIVAL_BYTES);
      this.#stale.delete(chunk.index);
      this.#noteSent(chunk);
    }
    return arrivals;
  }

  #noteSent(chunk: ChunkPlace): void {
    if (this.edits.isEdited(chunk.index)) this.#held.set(chunk.index, chunk);
    else this.#held.delete(chunk.index);
  }
}

function isFar(one: Readonly<Vec3>, other: Readonly<Vec3>): boolean {
  const x = one[0] - other[0], y = one[1] - other[1], z = one[2] - other[2];
  return x * x + y * y + z * z > RECENTER_DISTANCE * RECENTER_DISTANCE;
}
