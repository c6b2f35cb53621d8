import { GOLOMB_ORDER, keptDelta, type Precision, type Quantized } from "../protocol/precision.ts";
import type { Schema } from "../protocol/schema.ts";
import { type Changes, readRecords, REMOVED } from "../protocol/update.ts";
import type { Wire } from "../protocol/wire.ts";

/** Turns quantized fields and delta sections into plain records. `precision.ts` has the format. */
export class DeltaDecoder {
  /** For each channel that has a precision, the state of each holder by id. */
  readonly #states = new Map<number, Map<number, Quantized>>();
  readonly #values: Wire[] = [];

  constructor(readonly schema: Schema) {
    schema.precisions.forEach((each, index) => each && this.#states.set(index, new Map()));
  }

  clear(): void {
    for (const states of this.#states.values()) states.clear();
  }

  /** Call it once for each update, in order. */
  decode(changes: Changes): Changes {
    if (this.#states.size === 0) return changes;
    const [removedIds, records, events, sections = []] = changes;
    const plain: Wire[] = [];
    for (const states of this.#states.values()) for (const id of removedIds) states.delete(id);
    readRecords(records, this.schema.channels, (id, index, mask, values) => {
      if (mask === REMOVED) {
        this.#states.get(index)?.delete(id);
        plain.push(id, index, mask);
      } else if (this.#states.has(index)) this.#decodeRecord(id, index, mask, values, plain);
      else pushRecord(plain, id, index, mask, values);
    });
    for (const [index, bytes] of sections) this.#decodeSection(index, new BitReader(bytes), plain);
    return [removedIds, plain, events];
  }

  #decodeRecord(
    id: number,
    index: number,
    mask: number,
    wires: readonly Wire[],
    into: Wire[],
  ): void {
    const precision = this.schema.precisions[index]!;
    const states = this.#states.get(index)!;
    if (!states.has(id)) states.set(id, precision.newState());
    const state = states.get(id)!;
    const values = this.#values;
    for (let field = 0; mask >> field !== 0; field++) {
      const wire = values[field] = wires[field];
      if (!(mask & precision.mask & 1 << field)) continue;
      const [count, delta] = (Array.isArray(wire) ? wire : [wire, 0]) as number[];
      const hasCount = delta !== undefined;
      state.counts[field] = hasCount ? count : NaN;
      state.deltas[field] = delta ?? 0;
      values[field] = hasCount ? precision.valueOf(field, count) : count;
    }
    pushRecord(into, id, index, normalizeRotation(precision, state, mask, values), values);
  }

  #decodeSection(index: number, reader: BitReader, into: Wire[]): void {
    const precision = this.schema.precisions[index]!;
    const states = this.#states.get(index)!;
    const values = this.#values;
    const isKeyedByPlace = this.schema.isPerClient && !this.schema.recipients[index];
    const ids = isKeyedByPlace ? Float64Array.from(states.keys()).sort() : undefined;
    for (let key = 0; !reader.isDone; reader.skipToByte()) {
      key += reader.varint();
      const id = ids ? ids[key] : key;
      const state = states.get(id)!;
      const { counts, deltas } = state;
      const hasStarted = reader.bit() === 1;
      let mask = 0;
      for (const field of precision.fields) {
        if (deltas[field] !== 0 || (hasStarted && reader.bit() === 1)) mask |= 1 << field;
      }
      for (const field of precision.fields) {
        if (!(mask & 1 << field)) continue;
        const delta = deltas[field] + reader.golomb();
        counts[field] += delta;
        deltas[field] = keptDelta(delta);
        values[field] = precision.valueOf(field, counts[field]);
      }
      pushRecord(into, id, index, normalizeRotation(precision, state, mask, values), values);
    }
  }
}

function pushRecord(
  into: Wire[],
  id: number,
  index: number,
  mask: number,
  values: readonly Wire[],
): void {
  into.push(id, index, mask);
  for (let field = 0; mask >> field !== 0; field++) if (mask & 1 << field) into.push(values[field]);
}

/** Restores the unit length that rounding took from a changed quaternion. Returns the new mask. */
function normalizeRotation(
  precision: Precision,
  { counts }: Quantized,
  mask: number,
  values: Wire[],
): number {
  const first = precision.rotationField;
  if (first < 0 || (mask >> first & 15) === 0) return mask;
  let squares = 0;
  let tolerance = 0;
  for (let field = first; field < first + 4; field++) {
    const value = precision.valueOf(field, counts[field]);
    squares += value * value;
    tolerance += precision.steps[field];
  }
  if (Number.isNaN(squares)) return mask;
  const length = Math.sqrt(squares);
  // Leave alone a quaternion that was not of unit length on the server.
  const divisor = length > 0 && Math.abs(length - 1) <= tolerance ? length : 1;
  for (let field = first; field < first + 4; field++) {
    values[field] = precision.valueOf(field, counts[field]) / divisor;
  }
  return mask | 15 << first;
}

class BitReader {
  #position = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.#position >= 8 * this.bytes.length;
  }

  bit(): number {
    if (this.isDone) throw new RangeError("a delta section ends too early");
    const position = this.#position++;
    return this.bytes[position >> 3] >> (7 - (position & 7)) & 1;
  }

  skipToByte(): void {
    this.#position = this.#position + 7 & ~7;
  }

  varint(): number {
    let value = 0;
    for (let weight = 1;; weight *= 128) {
      const byte = this.bytes[this.#position >> 3];
      this.#position += 8;
      value += (byte & 127) * weight;
      if (!(byte & 128)) return value;
    }
  }

  golomb(): number {
    let remaining = GOLOMB_ORDER;
    while (this.bit() === 0) remaining++;
    let code = 1;
    while (remaining-- > 0) code = code << 1 | this.bit();
    const zigzag = code - (1 << GOLOMB_ORDER);
    return zigzag >> 1 ^ -(zigzag & 1);
  }
}
