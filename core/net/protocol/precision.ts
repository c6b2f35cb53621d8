/**
 * A field with a precision is **quantized**: both sides keep it as a whole **count** of steps, so no
 * error accumulates. A count's **delta** is its last change.
 *
 * In a record, a quantized field is `count`, or `[count, delta]` if the delta is not 0. A value that
 * has no count, such as NaN, is `[value]`.
 *
 * Small changes travel in a **delta section** instead, which holds one channel's changes by ascending
 * id. Each change starts on a byte, and has these parts:
 *
 * 1. The holder's **key** minus the previous key, in groups of 7 bits, lowest first. The key is the id.
 *    For a public channel of a per-client protocol it is the holder's place, by id, among those that
 *    the client has. That keeps the gaps small however large the world is.
 * 2. One bit, set if a field whose delta is 0 changes. If so, one bit follows for each such field.
 * 3. For each field that has a delta or was just flagged, the new delta minus the old one. That is
 *    near 0 in steady motion, so it is written as a signed exponential Golomb code.
 *
 * @module
 */
import { F32 } from "../../ecs/component/field.ts";
import { show } from "../../errors/checks.ts";
import { type Channel, maskOf, WHOLE } from "./channel.ts";
import type { ReplicatedType } from "./protocol.ts";
import type { Wire } from "./wire.ts";

/** The number of low bits that every Golomb code has. */
export const GOLOMB_ORDER = 2;
/** A larger change is sent in a record. This keeps each code within 31 bits. */
export const MAX_DELTA = 1 << 20;

/**
 * The delta that both sides remember after a change. A jump does not predict the next change, and
 * would tell a client that gets the entity later where it came from.
 */
export function keptDelta(delta: number): number {
  return Math.abs(delta) < 256 ? delta : 0;
}

/** Beyond this, a double is hardly finer than a step. */
const MAX_COUNT = 1e15;
/** The coarsest step that one number gives to a quaternion. It is about a tenth of a degree. */
const ROTATION_STEP = 0.001;
const ROTATION_FIELDS = ["qx", "qy", "qz", "qw"];
/** One number does not cover these: a small scale must not become 0, and a seat is an identity. */
const EXACT_FIELDS = ["scaleX", "scaleY", "scaleZ", "seat"];

/** The counts and deltas of one holder, by field. A value that has no count has NaN. */
export interface Quantized {
  readonly counts: number[];
  readonly deltas: number[];
}

/** The steps of one channel's fields. */
export class Precision {
  /** The quantized fields, as a list and as a mask. */
  readonly fields: readonly number[];
  readonly mask: number;
  /** The field `qx`, if it starts a quantized quaternion, or else -1. */
  readonly rotationField: number;
  readonly description: string;
  /** By field. 0 for a field that is not quantized. */
  readonly steps: readonly number[];
  readonly #inverses: readonly number[];

  /** Throws only the cause, and the caller adds context. */
  constructor(channel: Channel, { type, precision }: ReplicatedType) {
    const { fields } = channel;
    const steps = this.steps = stepsOf(type.name, channel, precision!);
    this.#inverses = steps.map((step) => 1 / step);
    this.fields = [...steps.keys()].filter((field) => steps[field] > 0);
    this.mask = this.fields.reduce((mask, field) => mask | 1 << field, 0);
    const qx = fields.indexOf("qx");
    const isRotation = qx >= 0 && fields[qx + 3] === "qw" && (this.mask >> qx & 15) === 15;
    this.rotationField = isRotation ? qx : -1;
    const list = this.fields.map((field) => `${fields[field]}: ${steps[field]}`);
    this.description = `the precision of ${type.name} (${list.join(", ")})`;
  }

  newState(): Quantized {
    return { counts: this.steps.map(() => NaN), deltas: this.steps.map(() => 0) };
  }

  /** The nearest count, or NaN if the value has none. */
  countOf(field: number, value: Wire): number {
    if (typeof value !== "number") return NaN;
    const count = Math.floor(value * this.#inverses[field] + 0.5);
    return Math.abs(count) <= MAX_COUNT ? count : NaN;
  }

  valueOf(field: number, count: number): number {
    const inverse = this.#inverses[field];
    // 35 / 100 is 0.35, and 35 * 0.01 is not.
    return Number.isInteger(inverse) ? count / inverse : count * this.steps[field];
  }
}

function stepsOf(
  name: string,
  { fields, columns, entityFields = 0 }: Channel,
  precision: NonNullable<ReplicatedType["precision"]>,
): number[] {
  if (fields[0] === WHOLE) {
    throw new TypeError(`${name} is sent whole, so it takes no precision. List its fields`);
  }
  const floats = fields.filter((_name, field) =>
    columns ? columns[field].code <= F32 : !(entityFields & 1 << field)
  );
  const isByField = precision?.constructor === Object;
  const given: Record<string, number> = isByField ? precision as Record<string, number> : {};
  for (const step of isByField ? Object.values(given) : [precision as number]) {
    if (Number.isFinite(step) && step > 0 && Number.isFinite(1 / step)) continue;
    throw new RangeError(
      `the precision of ${name} must be a finite number above 0, but is ${show(step)}`,
    );
  }
  maskOf(`the float part of ${name}`, floats, Object.keys(given));
  const steps = fields.map((field) => {
    if (isByField) return Object.hasOwn(given, field) ? given[field] : 0;
    if (!floats.includes(field) || EXACT_FIELDS.includes(field)) return 0;
    return Math.min(
      precision as number,
      ROTATION_FIELDS.includes(field) ? ROTATION_STEP : Infinity,
    );
  });
  if (steps.some((step) => step > 0)) return steps;
  throw new TypeError(`the precision of ${name} applies to none of its fields`);
}
