/**
 * A selected value may be live, and be changed in place, so its contents are copied to compare with.
 *
 * @module
 */

/** What a widget gets of a selected value: an iterator can be read only once, so it comes as an array. */
export type Selected<T> = T extends Iterator<infer Item> ? Item[] : T;

/** A value as it was at one moment. */
export interface Kept {
  /** A copy of a collection or a plain object, and anything else itself. */
  readonly value: unknown;
  readonly prototype: unknown;
  /** Its items, or its keys and values in turn. */
  readonly contents: readonly unknown[];
  /** Whether it may hold more than its contents show, so that another one is never equal. */
  readonly isInstance: boolean;
}

/** Reads an iterator, once, and leaves anything else alone. */
export function settle(value: unknown): unknown {
  return isIterable(value) && typeof (value as Partial<Iterator<unknown>>).next === "function"
    ? [...value]
    : value;
}

export function keep(value: unknown): Kept {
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

/** Whether a value is as the kept one was, one level deep. */
export function isAsKept(kept: Kept, value: unknown): boolean {
  if (!isObject(value)) return Object.is(kept.value, value);
  if (Object.getPrototypeOf(value) !== kept.prototype) return false;
  if (kept.isInstance && value !== kept.value) return false;
  const { contents } = kept;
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
