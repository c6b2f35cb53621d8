import { countBits } from "../../../ecs/entity/bitset.ts";
import { REMOVED } from "../../protocol/update.ts";
import type { Wire } from "../../protocol/wire.ts";
import { ByteWriter } from "../byte_writer.ts";
import type { ChannelTracker } from "../channel_tracker.ts";
import type { Publication } from "../publisher.ts";
import type { Catalog, Entry } from "./catalog.ts";
import type { IndexList } from "./index_list.ts";
import type { Selection } from "./selection.ts";

const NONE = -1;
const UNCHANGED = -2;

/** One update's public records and deltas, encoded once and indexed by entity for copying. */
export class EntityBytes {
  readonly #catalog: Catalog;
  readonly #tracker: ChannelTracker;
  readonly #bytes = new ByteWriter();
  /** By record: where it starts in `#bytes`, and the next record of the same entity. */
  readonly #recordStarts: number[] = [];
  readonly #nextRecords: number[] = [];
  #hasRecords = false;
  /** By entry index: its first and last record, and where its full state starts and ends. */
  #firstRecords = new Int32Array(0);
  #lastRecords = new Int32Array(0);
  #fullStarts = new Int32Array(0);
  #fullEnds = new Int32Array(0);
  /** For each of the tracker's encoders, the change of each entry index, or `NONE` for a non-holder. */
  #deltaChanges: Int32Array[] = [];

  constructor(catalog: Catalog, tracker: ChannelTracker) {
    this.#catalog = catalog;
    this.#tracker = tracker;
  }

  /** Call it after updating the catalog. */
  update({ records, holders }: Publication): void {
    const catalog = this.#catalog;
    const { length } = catalog.entries;
    if (length > this.#firstRecords.length) this.#grow(2 * length);
    this.#bytes.length = 0;
    this.#firstRecords.fill(NONE, 0, length);
    this.#fullStarts.fill(NONE, 0, length);
    this.#hasRecords = records.length > 0;
    this.#encodeRecords(records);
    this.#tracker.encoders.forEach(({ channelIndex, ids, count }, index) => {
      const changes = this.#deltaChanges[index].fill(NONE, 0, length);
      for (const entity of holders[channelIndex]) {
        changes[catalog.of(entity)?.index ?? 0] = UNCHANGED;
      }
      for (let change = 0; change < count; change++) changes[catalog.indexOf(ids[change])] = change;
    });
  }

  /** Appends the records of the chosen entries: all values if one is new, or else its changes. */
  writeRecords({ indexes, count }: IndexList, selection: Selection, into: ByteWriter): void {
    const { hadTurns, turn, addedCount } = selection;
    if (addedCount === 0 && !this.#hasRecords) return;
    const starts = this.#recordStarts;
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      if (hadTurns[index] !== turn) {
        this.#writeFullState(this.#catalog.entries[index], into);
        continue;
      }
      let record = this.#firstRecords[index];
      for (; record !== NONE; record = this.#nextRecords[record]) {
        into.copy(this.#bytes, starts[record], starts[record + 1]);
      }
    }
  }

  /** Appends one encoder's changes to the chosen entries that are not new. */
  writeDeltas(
    encoderIndex: number,
    { indexes, count }: IndexList,
    { hadTurns, turn }: Selection,
    into: ByteWriter,
  ): void {
    const encoder = this.#tracker.encoders[encoderIndex];
    const changes = this.#deltaChanges[encoderIndex];
    let gap = 0;
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      const change = changes[index];
      if (change === NONE) continue;
      if (change !== UNCHANGED && hadTurns[index] === turn) {
        encoder.copyChange(change, gap, into);
        gap = 0;
      }
      gap++;
    }
  }

  #encodeRecords(records: readonly Wire[]): void {
    const bytes = this.#bytes;
    let record = 0;
    for (let at = 0; at < records.length; record++) {
      const index = this.#catalog.indexOf(records[at] as number);
      const mask = records[at + 2] as number;
      const end = at + 3 + (mask === REMOVED ? 0 : countBits(mask));
      if (this.#firstRecords[index] === NONE) this.#firstRecords[index] = record;
      else this.#nextRecords[this.#lastRecords[index]] = record;
      this.#lastRecords[index] = record;
      this.#nextRecords[record] = NONE;
      this.#recordStarts[record] = bytes.length;
      bytes.items(records, at, end);
      at = end;
    }
    this.#recordStarts[record] = bytes.length;
  }

  #writeFullState({ id, index }: Entry, into: ByteWriter): void {
    const bytes = this.#bytes;
    if (this.#fullStarts[index] === NONE) {
      this.#fullStarts[index] = bytes.length;
      bytes.items(this.#tracker.fullStateOf(id));
      this.#fullEnds[index] = bytes.length;
    }
    into.copy(bytes, this.#fullStarts[index], this.#fullEnds[index]);
  }

  #grow(capacity: number): void {
    this.#firstRecords = new Int32Array(capacity);
    this.#lastRecords = new Int32Array(capacity);
    this.#fullStarts = new Int32Array(capacity);
    this.#fullEnds = new Int32Array(capacity);
    this.#deltaChanges = this.#tracker.encoders.map(() => new Int32Array(capacity));
  }
}
