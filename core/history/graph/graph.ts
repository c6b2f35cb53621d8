/**
 * A **graph** is a copy of some JavaScript values, flattened into tables: a row for each object and
 * a **cell** for each of its values. Being flat, it can be hashed, saved and rebuilt at any depth
 * without recursion, and shared references and cycles need no special case.
 *
 * Object 0 is the list of **roots**. The data that a codec encodes is stored in the next **level**,
 * so that it can be fully built before its instance is decoded.
 *
 * @module
 */

/** What a cell holds. Its number is the value, or the index of its string or its object. */
export const UNDEFINED = 0;
export const NULL = 1;
export const FALSE = 2;
export const TRUE = 3;
export const NUMBER = 4;
export const STRING = 5;
export const BIGINT = 6;
export const OBJECT = 7;
/** A gap in an array. */
export const HOLE = 8;

/** The kinds of object, with what their cells are. */
export const SHAPE_KINDS = [
  "object", // A value for each key.
  "bare", // The same, with no prototype.
  "instance", // The same, of the class `name`.
  "array", // Its items.
  "set", // Its items.
  "map", // Keys and values in turn.
  "date", // Its time.
  "buffer", // The index of its blob.
  "view", // A typed array or DataView called `name`: its buffer, byte offset and byte length.
  "codec", // The data of the class `name`.
  "state", // The names of a set of states, and of one of them.
] as const;

export interface Shape {
  readonly kind: typeof SHAPE_KINDS[number];
  readonly name: string;
  readonly version: number;
  readonly keys: readonly string[];
}

export interface Graph {
  readonly shapes: readonly Shape[];
  /** Each object's shape. */
  readonly shapeOf: Int32Array;
  /** Where each object's cells start, and then where the last one's end. */
  readonly starts: Int32Array;
  /** Where each level's objects start, and then where the last one's end. */
  readonly levels: readonly number[];
  readonly tags: Uint8Array;
  readonly numbers: Float64Array;
  readonly strings: readonly string[];
  readonly blobs: readonly Uint8Array[];
}

export const MAX_OBJECTS = 8_000_000;
export const MAX_CELLS = 25_000_000;
/** How deep codecs may nest in each other's data, counting the level of the roots. */
export const MAX_LEVELS = 16;

interface ViewClass {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ArrayBufferView;
  readonly BYTES_PER_ELEMENT?: number;
  readonly prototype: object;
}

export const VIEW_CLASSES: ReadonlyMap<string, ViewClass> = new Map(Object.entries({
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
}));

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
