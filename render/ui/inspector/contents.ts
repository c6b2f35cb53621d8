/** Reads any value in slices. It never calls a getter, so inspecting has no side effects. */

/** A field, an item, or an entry of a Map. */
export interface Entry {
  /** A field's name or an item's index. A Map entry has a `key` instead. */
  readonly name?: string;
  readonly key?: unknown;
  readonly value: unknown;
}

export interface Contents {
  readonly size: number;
  /** The entries from `start` up to `end`. */
  slice(start: number, end: number): Entry[];
}

/** A longer string is truncated, and expands into pieces. */
const MAX_STRING = 120;
const STRING_PIECE = 1000;
/** A custom iterable may be infinite. */
const MAX_ITERATED = 100;

/** A short description of a value, such as `3`, `"Ada"` or `Map(2)`. */
export function summaryOf(value: unknown): string {
  if (typeof value === "string") {
    const text = JSON.stringify(value.slice(0, MAX_STRING));
    return value.length > MAX_STRING ? `${text}… (${value.length} characters)` : text;
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `function ${value.name}`.trim();
  if (!isObject(value)) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Date) return Number.isNaN(+value) ? "Invalid Date" : value.toISOString();
  if (isShownAsText(value)) return String(value).slice(0, MAX_STRING);
  const className: string = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
  const size = collectionOf(value)?.size;
  if (size !== undefined) return `${className}(${size})`;
  return className === "Object" ? "{…}" : `${className} {…}`;
}

/** Whether a value has more to show than its summary. */
export function canExpand(value: unknown): boolean {
  if (typeof value === "string") return value.length > MAX_STRING;
  return isObject(value) && !isShownAsText(value) && collectionOf(value)?.size !== 0;
}

/** The contents of a value for which {@linkcode canExpand} is true. */
export function contentsOf(value: unknown): Contents {
  if (typeof value === "string") return piecesOf(value);
  const object = value as object;
  const collection = collectionOf(object);
  if (collection) return collection;
  const names = Object.getOwnPropertyNames(object).filter((name) =>
    "value" in fieldOf(object, name)
  );
  // Skip iterators, because reading one would consume it.
  if (names.length === 0 && Symbol.iterator in object && !("next" in object)) {
    return itemsOf(take(object as Iterable<unknown>, 0, MAX_ITERATED));
  }
  return {
    size: names.length,
    slice: (start, end) =>
      names.slice(start, end).map((name) => ({ name, value: fieldOf(object, name).value })),
  };
}

function collectionOf(value: object): Contents | undefined {
  if (value instanceof Map) {
    return {
      size: value.size,
      slice: (start, end) => take(value, start, end).map(([key, value]) => ({ key, value })),
    };
  }
  if (value instanceof Set) {
    return { size: value.size, slice: (start, end) => numbered(take(value, start, end), start) };
  }
  if (value instanceof ArrayBuffer) return bytesOf(value, 0, value.byteLength);
  if (value instanceof DataView) return bytesOf(value.buffer, value.byteOffset, value.byteLength);
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? itemsOf(value as ArrayLike<unknown>) : undefined;
}

function itemsOf(items: ArrayLike<unknown>): Contents {
  return {
    size: items.length,
    slice(start, end) {
      const length = Math.min(end, items.length) - start;
      return numbered(Array.from({ length }, (_, index) => items[start + index]), start);
    },
  };
}

function bytesOf(buffer: ArrayBufferLike, offset: number, length: number): Contents {
  // A buffer that was transferred to a worker is detached, and creating a view of it throws.
  return itemsOf(length === 0 ? [] : new Uint8Array(buffer, offset, length));
}

function piecesOf(text: string): Contents {
  const size = Math.ceil(text.length / STRING_PIECE);
  return {
    size,
    slice: (start, end) =>
      Array.from({ length: Math.min(end, size) - start }, (_, index) => {
        const from = (start + index) * STRING_PIECE;
        return { name: String(from), value: new Verbatim(text.slice(from, from + STRING_PIECE)) };
      }),
  };
}

/** Text that is shown as it is, with no quotes. */
export class Verbatim {
  constructor(readonly text: string) {}
}

function numbered(items: readonly unknown[], start: number): Entry[] {
  return items.map((value, index) => ({ name: String(start + index), value }));
}

function take<T>(items: Iterable<T>, start: number, end: number): T[] {
  const taken: T[] = [];
  let index = 0;
  for (const item of items) {
    if (index >= start) taken.push(item);
    if (++index >= end) break;
  }
  return taken;
}

function fieldOf(object: object, name: string): PropertyDescriptor {
  return Object.getOwnPropertyDescriptor(object, name) ?? {};
}

function isShownAsText(value: object): boolean {
  return [Date, RegExp, URL, Error].some((type) => value instanceof type);
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
