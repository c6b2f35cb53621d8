/**
 * The form of a state in a file. `check_state.ts` checks that its parts agree with each other.
 *
 * @module
 */
import * as v from "valibot";
import type { FieldKind } from "../../ecs/component/component.ts";
import { FIELD_KINDS } from "../../ecs/component/field.ts";
import { type Graph, SHAPE_KINDS } from "../graph/graph.ts";
import type { GameState, KnownFields } from "../snapshot/game_state.ts";

type Schema<T> = v.GenericSchema<unknown, T>;

export const text: Schema<string> = v.string();
export const finite: Schema<number> = v.pipe(v.number(), v.finite());
export const nonNegative: Schema<number> = v.pipe(finite, v.minValue(0));
export const whole: Schema<number> = v.pipe(nonNegative, v.safeInteger());
/** Far enough below 2^53 that counting on from it works. */
export const tick: Schema<number> = v.pipe(whole, v.maxValue(2 ** 48));
export const counting: Schema<number> = v.pipe(whole, v.minValue(1));
export const ints: Schema<Int32Array> = v.instance(Int32Array);
export const doubles: Schema<Float64Array> = v.instance(Float64Array);

const bytes = v.instance(Uint8Array);
const texts = v.array(text);
const positive = v.pipe(finite, v.gtValue(0));
const flags = v.pipe(whole, v.maxValue(7));
const cursors = v.array(v.strictTuple([text, whole]));
const hold = v.nullable(v.strictTuple([finite, finite]));
const column = v.union([
  bytes,
  ints,
  doubles,
  v.instance(Uint16Array),
  v.instance(Uint32Array),
  v.instance(Float32Array),
]);

export const knownFields: Schema<KnownFields> = v.array(v.strictTuple([text, texts]));

export const graphSchema: Schema<Graph> = v.object({
  shapes: v.array(
    v.object({ kind: v.picklist(SHAPE_KINDS), name: text, version: counting, keys: texts }),
  ),
  shapeOf: ints,
  starts: ints,
  levels: v.array(whole),
  tags: bytes,
  numbers: doubles,
  strings: texts,
  blobs: v.array(bytes),
});

export const stateSchema: Schema<GameState> = v.object({
  fixedDelta: positive,
  clock: v.object({
    tick,
    frame: tick,
    accumulator: nonNegative,
    freezeLeft: nonNegative,
    timeScale: nonNegative,
    paused: v.boolean(),
  }),
  random: v.array(whole),
  slots: ints,
  living: ints,
  parents: ints,
  owners: ints,
  components: v.array(v.object({
    name: text,
    isClass: v.boolean(),
    version: counting,
    spans: ints,
    fields: v.array(
      v.object({
        name: text,
        kind: v.picklist(Object.keys(FIELD_KINDS) as FieldKind[]),
        values: column,
      }),
    ),
  })),
  timers: doubles,
  resources: texts,
  queues: v.array(
    v.object({ name: text, batches: v.array(v.object({ tick, frame: tick, count: counting })) }),
  ),
  sent: whole,
  graph: graphSchema,
  systems: v.array(v.object({
    schedule: text,
    name: text,
    transient: v.boolean(),
    simulated: v.boolean(),
    cursors,
    intervals: v.array(v.strictTuple([positive, finite])),
    tickHold: hold,
    frameHold: hold,
  })),
  hostCursors: cursors,
  states: v.array(
    v.object({ name: text, current: text, previous: v.nullable(text), next: v.nullable(text) }),
  ),
  seats: v.array(v.object({
    actions: text,
    seat: whole,
    states: v.array(
      v.strictTuple([text, flags, finite, finite, flags, finite, finite, flags, finite, tick]),
    ),
  })),
  knownClasses: texts,
  knownFields,
});
