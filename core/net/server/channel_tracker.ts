import type { Entity } from "../../ecs/entity/entity.ts";
import { type Channel, fullMask } from "../protocol/channel.ts";
import type { Precision, Quantized } from "../protocol/precision.ts";
import { type DeltaSection, REMOVED } from "../protocol/update.ts";
import { type Ids, isSame, type Wire } from "../protocol/wire.ts";
import { DeltaEncoder, quantizedWire } from "./delta_encoder.ts";

/** The values last sent for one holder, before any rounding. */
interface Sent {
  readonly values: Wire[];
  readonly quantized: Quantized | undefined;
  /** The mask of the fields that were sent as 32-bit floats. */
  roundedFields: number;
  round: number;
}

/** What was sent of one channel. */
interface Table {
  readonly index: number;
  readonly channel: Channel;
  readonly encoder: DeltaEncoder | undefined;
  /** By entity id. */
  readonly sent: Map<number, Sent>;
}

/** Which of a list of channels to track, and how precisely. */
export interface Rounding {
  readonly indexes: readonly number[];
  readonly precisions: readonly (Precision | undefined)[];
}

/**
 * Finds the changes to some channels since the last update. A field with a precision is quantized.
 * Any other interpolated number is sent as a 32-bit float while it is changing, and exactly once it
 * has stopped. Without `rounding`, every channel is tracked and every value is exact.
 */
export class ChannelTracker {
  /** The small changes to quantized fields, which `changes` leaves out of its records. */
  readonly encoders: readonly DeltaEncoder[];
  readonly #tables: readonly Table[];
  readonly #mayRound: boolean;
  readonly #current: Wire[] = [];
  #round = 0;

  constructor(channels: readonly Channel[], rounding?: Rounding) {
    this.#mayRound = rounding !== undefined;
    this.#tables = (rounding?.indexes ?? [...channels.keys()]).map((index) => {
      const precision = rounding?.precisions[index];
      const encoder = precision && new DeltaEncoder(index, precision);
      return { index, channel: channels[index], encoder, sent: new Map() };
    });
    this.encoders = this.#tables.flatMap(({ encoder }) => encoder ?? []);
  }

  /** Returns records for the changes. `holders` lists the current holders of each channel. */
  changes(holders: readonly (readonly Entity[])[], ids: Ids): Wire[] {
    const records: Wire[] = [];
    const round = ++this.#round;
    for (const table of this.#tables) {
      const entities = holders[table.index];
      table.encoder?.beginUpdate();
      for (const entity of entities) this.#compare(table, entity, ids, records);
      if (table.sent.size === entities.length) continue;
      for (const [id, sent] of table.sent) {
        if (sent.round === round) continue;
        table.sent.delete(id);
        if (id === 0 || ids.entityOf(id) !== 0) records.push(id, table.index, REMOVED);
      }
    }
    return records;
  }

  /** The delta sections that go with the last call to `changes`. */
  sections(): DeltaSection[] {
    return this.encoders.filter(({ count }) => count > 0).map((encoder) => encoder.section());
  }

  /** Returns records for all values, as of the last call to `changes`. */
  fullState(): Wire[] {
    const records: Wire[] = [];
    for (const table of this.#tables) {
      for (const [id, sent] of table.sent) pushFullRecord(table, id, sent, records);
    }
    return records;
  }

  /** Like `fullState`, for one entity. */
  fullStateOf(id: number): Wire[] {
    const records: Wire[] = [];
    for (const table of this.#tables) {
      const sent = table.sent.get(id);
      if (sent) pushFullRecord(table, id, sent, records);
    }
    return records;
  }

  #compare(table: Table, entity: Entity, ids: Ids, records: Wire[]): void {
    const { channel, encoder } = table;
    const id = ids.idOf(entity);
    const current = this.#current;
    const sent = table.sent.get(id);
    const count = channel.fields.length;
    channel.read(entity, current, ids);
    if (sent === undefined) {
      const values = current.slice(0, count);
      const quantized = encoder?.quantize(values);
      const first = { values, quantized, roundedFields: 0, round: this.#round };
      table.sent.set(id, first);
      return pushFullRecord(table, id, first, records);
    }
    sent.round = this.#round;

    const { values } = sent;
    let changed = 0;
    for (let field = 0; field < count; field++) {
      if (isSame(values[field], current[field])) continue;
      changed |= 1 << field;
      values[field] = current[field];
    }
    const quantized = encoder ? encoder.precision.mask : 0;
    if (changed & quantized) {
      changed = changed & ~quantized | encoder!.add(id, sent.quantized!, values, changed);
    }
    const mask = changed | sent.roundedFields;
    if (mask === 0) return;
    const roundable = this.#mayRound ? changed & channel.interpolatedFields : 0;
    records.push(id, table.index, mask);
    sent.roundedFields = 0;
    for (let field = 0; field < count; field++) {
      if (!(mask & 1 << field)) continue;
      const value = values[field];
      if (quantized & 1 << field) {
        records.push(quantizedWire(sent.quantized!, field, value));
        continue;
      }
      const rounded = roundable & 1 << field ? toFloat32(value) : value;
      if (rounded !== value && value === value) sent.roundedFields |= 1 << field;
      records.push(rounded);
    }
  }
}

function pushFullRecord(table: Table, id: number, sent: Sent, records: Wire[]): void {
  const { values } = sent;
  const quantized = table.encoder?.precision.mask ?? 0;
  records.push(id, table.index, fullMask(table.channel));
  for (let field = 0; field < values.length; field++) {
    const value = values[field];
    records.push(quantized & 1 << field ? quantizedWire(sent.quantized!, field, value) : value);
  }
}

function toFloat32(value: Wire): Wire {
  return typeof value === "number" && Math.abs(value) < 1e38 ? Math.fround(value) : value;
}
