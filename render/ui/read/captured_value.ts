/**
 * A selected value may be modified in place, so changes are detected against a shallow copy.
 *
 * @module
 */

/**
 * The type that a widget receives for a selected value. An iterator becomes an array, because it
 * can be read only once.
 */
export type Selected<T> = T extends Iterator<infer Item> ? Item[] : T;

/** A value as it was at one moment. */
export interface CapturedValue {
  /** A copy if the value is a collection or a plain object, and otherwise the value itself. */
  readonly value: unknown;
  readonly prototype: unknown;
  /** Its items, or its keys and values interleaved. */
  readonly contents: readonly unknown[];
  /** Whether it is a class instance. Those may have hidden state, so no other instance is equal. */
  readonly isInstance: boolean;
}

/** Converts an iterator to an array, and returns any other value unchanged. */
export function materialize(value: unknown): unknown {
  return isIterable(value) && typeof (value as Partial<Iterator<unknown>>).next === "function"
    ? [...value]
    : value;
}

export function capture(value: unknown): CapturedValue {
  if (!isObject(value)) return { value, prototype: undefined, contents: [], isInstance: false };
  const prototype = Object.getPrototypeOf(value);
  const isInstance = !isIterable(value) && prototype !== Object.prototype && prototype !== null;
  return {
    value: isInstance ? value : copyOf(value),
    prototype,
    contents: [...contentsOf(value)],
    isInstance,
  };
}

/** Whether a value equals the captured one, compared one level deep. */
export function isUnchanged(captured: CapturedValue, value: unknown): boolean {
  if (!isObject(value)) return Object.is(captured.value, value);
  if (Object.getPrototypeOf(value) !== captured.prototype) return false;
  if (captured.isInstance && value !== captured.value) return false;
  const { contents } = captured;
  let count = 0;
  for (const item of contentsOf(value)) {
    if (count === contents.length || !Object.is(item, contents[count++])) return false;
  }
  return count === contents.length;
}

function contentsOf(value: object): Iterable<unknown> {
  if (value instanceof Map) return [...value].flat();
  return isIterable(value) ? value : Object.entries(value).flat();
}

function copyOf(value: object): unknown {
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  if (!isIterable(value)) return { ...value };
  return Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]).slice() : value;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isIterable(value: unknown): value is Iterable<unknown> {
  return isObject(value) && Symbol.iterator in value;
}
