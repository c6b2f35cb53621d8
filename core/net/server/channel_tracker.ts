import type { Entity } from "../../ecs/entity/entity.ts";
import { type Channel, fullMask } from "../protocol/channel.ts";
import { REMOVED } from "../protocol/update.ts";
import { type Ids, isSame, type Wire } from "../protocol/wire.ts";

/** The values last sent for one holder. */
interface Sent {
  readonly values: Wire[];
  /** The mask of the fields that were sent rounded. */
  roundedFields: number;
  round: number;
}

/**
 * Finds the changes to some channels since the last update. An interpolated number is sent as a
 * 32-bit float while it is changing, and exactly once it has stopped.
 */
export class ChannelTracker {
  readonly #sent: Map<number, Sent>[];
  readonly #current: Wire[] = [];
  #round = 0;

  constructor(readonly channels: readonly Channel[], readonly mayRound: boolean) {
    this.#sent = channels.map(() => new Map());
  }

  /** Returns records for the changes. `holders` lists the current holders of each channel. */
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

  /** Returns records for all values, as of the last call to `changes`. */
  fullState(): Wire[] {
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
    const current = this.#current;
    const sent = this.#sent[index].get(id);
    const count = channel.fields.length;
    channel.read(entity, current, ids);
    if (sent === undefined) {
      const values = current.slice(0, count);
      this.#sent[index].set(id, { values, roundedFields: 0, round: this.#round });
      records.push(id, index, fullMask(channel), ...values);
      return;
    }
    if (sent.round === this.#round) return;
    sent.round = this.#round;

    let changed = 0;
    for (let field = 0; field < count; field++) {
      if (!isSame(sent.values[field], current[field])) changed |= 1 << field;
    }
    const mask = changed | sent.roundedFields;
    const roundable = this.mayRound ? changed & channel.interpolatedFields : 0;
    if (mask === 0) return;
    records.push(id, index, mask);
    sent.roundedFields = 0;
    for (let field = 0; field < count; field++) {
      if (!(mask & 1 << field)) continue;
      const value = sent.values[field] = current[field];
      const rounded = roundable & 1 << field ? toFloat32(value) : value;
      if (rounded !== value && value === value) sent.roundedFields |= 1 << field;
      records.push(rounded);
    }
  }
}

function toFloat32(value: Wire): Wire {
  return typeof value === "number" && Math.abs(value) < 1e38 ? Math.fround(value) : value;
}
