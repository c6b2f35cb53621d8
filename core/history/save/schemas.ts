/**
 * The schemas of the values that saves and recordings are made of.
 *
 * @module
 */
import * as v from "valibot";
import type { ColumnArray } from "../../ecs/component/field.ts";
import { type Graph, SHAPE_KINDS } from "../graph/graph.ts";

export type Schema<T> = v.GenericSchema<unknown, T>;

export const text: Schema<string> = v.string();
export const finite: Schema<number> = v.pipe(v.number(), v.finite());
export const nonNegative: Schema<number> = v.pipe(finite, v.minValue(0));
export const whole: Schema<number> = v.pipe(nonNegative, v.safeInteger());
/** Far enough below 2^53 that incrementing it stays exact. */
export const tick: Schema<number> = v.pipe(whole, v.maxValue(2 ** 48));
export const counting: Schema<number> = v.pipe(whole, v.minValue(1));
export const ints: Schema<Int32Array> = v.instance(Int32Array);
export const doubles: Schema<Float64Array> = v.instance(Float64Array);

const bytes = v.instance(Uint8Array);
const texts = v.array(text);
export const positive: Schema<number> = v.pipe(finite, v.gtValue(0));
export const column: Schema<ColumnArray> = v.union([
  bytes,
  ints,
  doubles,
  v.instance(Uint16Array),
  v.instance(Uint32Array),
  v.instance(Float32Array),
]);

/** The fields that each class had defaults for, which identifies the fields added since. */
export type KnownFields = readonly (readonly [name: string, fields: readonly string[]])[];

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
