import {
  GOLOMB_ORDER,
  keptDelta,
  MAX_DELTA,
  type Precision,
  type Quantized,
} from "../protocol/precision.ts";
import type { DeltaSection } from "../protocol/update.ts";
import type { Wire } from "../protocol/wire.ts";
import { ByteWriter } from "./byte_writer.ts";

/** Encodes one update's changes to a channel's quantized fields. `precision.ts` has the format. */
export class DeltaEncoder {
  /** The number of changes in this update. */
  count = 0;
  /** The entity id of each change. */
  readonly ids: number[] = [];
  /** Where each change starts in `#changes`, followed by where the last one ends. */
  readonly #offsets: number[] = [0];
  readonly #changes = new ByteWriter();
  readonly #newDeltas: Int32Array;

  constructor(readonly channelIndex: number, readonly precision: Precision) {
    this.#newDeltas = new Int32Array(precision.steps.length);
  }

  beginUpdate(): void {
    this.count = this.#changes.length = 0;
  }

  /** The state of a new holder. */
  quantize(values: readonly Wire[]): Quantized {
    const { precision } = this;
    const state = precision.newState();
    for (const field of precision.fields) {
      state.counts[field] = precision.countOf(field, values[field]);
    }
    return state;
  }

  /**
   * Encodes the changes to the quantized fields in the mask `changed`. Returns the mask of those
   * that need a record instead.
   */
  add(id: number, state: Quantized, values: readonly Wire[], changed: number): number {
    const { precision } = this;
    const { counts, deltas } = state;
    let moved = 0;
    let jumped = 0;
    let moving = 0;
    for (let index = 0; index < precision.fields.length; index++) {
      const field = precision.fields[index];
      let delta = 0;
      if (changed & 1 << field) {
        const count = precision.countOf(field, values[field]);
        const difference = count - counts[field];
        counts[field] = count;
        if (Math.abs(difference) <= MAX_DELTA) delta = difference | 0;
        else {
          jumped |= 1 << field;
          deltas[field] = 0;
        }
      }
      this.#newDeltas[field] = delta;
      if (delta !== 0) moved |= 1 << field;
      if (deltas[field] !== 0) moving |= 1 << field;
    }
    if (moved !== 0) this.#write(id, deltas, moving, moved & ~moving);
    return jumped;
  }

  /** Appends one change to a section. `gap` is its key minus the previous key. */
  copyChange(change: number, gap: number, section: ByteWriter): void {
    section.varint(gap);
    section.copy(this.#changes, this.#offsets[change], this.#offsets[change + 1]);
  }

  /** All of this update's changes, keyed by id. */
  section(): DeltaSection {
    const { ids } = this;
    const section = new ByteWriter();
    const order: number[] = [];
    for (let change = 0; change < this.count; change++) order.push(change);
    let previousId = 0;
    for (const change of order.sort((one, other) => ids[one] - ids[other])) {
      this.copyChange(change, ids[change] - previousId, section);
      previousId = ids[change];
    }
    return [this.channelIndex, section.written()];
  }

  #write(id: number, deltas: number[], moving: number, started: number): void {
    const { fields } = this.precision;
    const changes = this.#changes;
    changes.bits(started === 0 ? 0 : 1, 1);
    for (let index = 0; started !== 0 && index < fields.length; index++) {
      if (!(moving & 1 << fields[index])) changes.bits(started >> fields[index] & 1, 1);
    }
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      if (!((moving | started) & 1 << field)) continue;
      const residual = this.#newDeltas[field] - deltas[field];
      const code = (residual << 1 ^ residual >> 31) + (1 << GOLOMB_ORDER);
      const width = 32 - Math.clz32(code);
      changes.bits(0, width - GOLOMB_ORDER - 1);
      changes.bits(code, width);
      deltas[field] = keptDelta(this.#newDeltas[field]);
    }
    changes.endBits();
    this.ids[this.count++] = id;
    this.#offsets[this.count] = changes.length;
  }
}

/** A quantized field in the form that a record has. */
export function quantizedWire({ counts, deltas }: Quantized, field: number, value: Wire): Wire {
  if (Number.isNaN(counts[field])) return [value];
  return deltas[field] === 0 ? counts[field] : [counts[field], deltas[field]];
}
