import type { Entity } from "../../ecs/entity/entity.ts";
import { type Channel, fullMask } from "../protocol/channel.ts";
import { REMOVED } from "../protocol/messages.ts";
import { type Ids, isSame, type Wire } from "../protocol/wire.ts";

/** What was last sent of one holder. */
interface Sent {
  readonly values: Wire[];
  /** The mask of the fields that went out rounded. */
  roundedFields: number;
  round: number;
}

/**
 * Finds what has changed in some channels since it last looked. An interpolated number goes out as a
 * 32-bit float while it moves, and exactly once it has stopped.
 */
export class Tracker {
  readonly #sent: Map<number, Sent>[];
  readonly #now: Wire[] = [];
  #round = 0;

  constructor(readonly channels: readonly Channel[], readonly mayRound: boolean) {
    this.#sent = channels.map(() => new Map());
  }

  /** The records of the changes, where `holders` lists for each channel who has it now. */
  changes(holders: readonly (readonly Entity[])[], ids: Ids): Wire[] {
    const records: Wire[] = [];
    const round = ++this.#round;
    this.#sent.forEach((table, index) => {
      for (const entity of holders[index]) this.#compare(index, entity, ids, records);
      for (const [id, sent] of table) {
        if (sent.round === round) continue;
        table.delete(id);
        if (id === 0 || ids.entityOf(id) !== 0) records.push(id, index, REMOVED);
      }
    });
    return records;
  }

  /** The records of everything, as of the last `changes`. */
  whole(): Wire[] {
    const records: Wire[] = [];
    this.#sent.forEach((table, index) => {
      const mask = fullMask(this.channels[index]);
      for (const [id, { values }] of table) records.push(id, index, mask, ...values);
    });
    return records;
  }

  #compare(index: number, entity: Entity, ids: Ids, records: Wire[]): void {
    const channel = this.channels[index];
    const id = ids.idOf(entity);
    const now = this.#now;
    const sent = this.#sent[index].get(id);
    const count = channel.fields.length;
    channel.read(entity, now, ids);
    if (sent === undefined) {
      const values = now.slice(0, count);
      this.#sent[index].set(id, { values, roundedFields: 0, round: this.#round });
      records.push(id, index, fullMask(channel), ...values);
      return;
    }
    if (sent.round === this.#round) return;
    sent.round = this.#round;

    let changed = 0;
    for (let field = 0; field < count; field++) {
      if (!isSame(sent.values[field], now[field])) changed |= 1 << field;
    }
    const mask = changed | sent.roundedFields;
    const roundable = this.mayRound ? changed & channel.interpolatedFields : 0;
    if (mask === 0) return;
    records.push(id, index, mask);
    sent.roundedFields = 0;
    for (let field = 0; field < count; field++) {
      if (!(mask & 1 << field)) continue;
      const value = sent.values[field] = now[field];
      const rounded = roundable & 1 << field ? toFloat32(value) : value;
      if (rounded !== value && value === value) sent.roundedFields |= 1 << field;
      records.push(rounded);
    }
  }
}

function toFloat32(value: Wire): Wire {
  return typeof value === "number" && Math.abs(value) < 1e38 ? Math.fround(value) : value;
}
