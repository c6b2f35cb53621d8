import { type Bitset, lowestBit } from "../entity/bitset.ts";
import { BLOCK_ROWS, BLOCK_SHIFT } from "../entity/entity.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";
import type { FieldReader, Fields } from "./field_readers.ts";
import { ContentComparer, isObject, isSameValue } from "./same_contents.ts";
import type { SeenValues } from "./seen_values.ts";

/** The names and values of an instance's fields, in turn. */
type FieldList = unknown[];

/** A field that no longer holds the value, or the very object, that the reader saw. */
export interface ReplacedField {
  readonly name: string;
  readonly seen: unknown;
  /** False if it holds another object with the same contents. */
  readonly isChange: boolean;
}

/** What a reader last saw of a class or a relation: the fields in each row, one level deep. */
export class SeenFields implements SeenValues {
  readonly #fieldsAt: FieldReader;
  readonly #comparer: ContentComparer;
  readonly #pages: (FieldList | undefined)[][] = [];

  constructor(fieldsAt: FieldReader, registry: TypeRegistry, isSimulated: boolean) {
    this.#fieldsAt = fieldsAt;
    this.#comparer = new ContentComparer(registry, isSimulated);
  }

  findDifferences(rows: Bitset, found: Bitset, shouldUpdate: boolean): void {
    rows.eachWord((word, mask) => {
      for (let left = mask; left !== 0; left &= left - 1) {
        const row = (word << 5) + lowestBit(left);
        if (this.#hasChanged(row, shouldUpdate)) found.add(row);
      }
    });
  }

  copy(word: number, mask: number): void {
    for (let left = mask; left !== 0; left &= left - 1) {
      const row = (word << 5) + lowestBit(left);
      const seen = this.#pageOf(row)[row & (BLOCK_ROWS - 1)] ??= [];
      copyFields(this.#fieldsAt(row), seen);
    }
  }

  release(word: number, mask: number): void {
    const page = this.#pageOf(word << 5);
    for (let left = mask; left !== 0; left &= left - 1) {
      page[((word << 5) + lowestBit(left)) & (BLOCK_ROWS - 1)] = undefined;
    }
  }

  keepRow(row: number): () => void {
    const seen = this.#seenAt(row).slice();
    return () => this.#pageOf(row)[row & (BLOCK_ROWS - 1)] = seen.slice();
  }

  /** The fields of a row that differ from the copy in value or in identity, by name. */
  replacedFields(row: number): ReplacedField[] {
    const fields = this.#fieldsAt(row);
    const seen = this.#seenAt(row);
    return compareInOrder(fields, seen) === SAME ? [] : this.#compareByName(fields, seen);
  }

  /** Sets one field of the copy of a row. */
  setField(row: number, name: string, value: unknown): void {
    const seen = this.#seenAt(row);
    let at = 0;
    while (at < seen.length && seen[at] !== name) at += 2;
    seen[at] = name;
    seen[at + 1] = value;
  }

  #hasChanged(row: number, shouldUpdate: boolean): boolean {
    const fields = this.#fieldsAt(row);
    const seen = this.#seenAt(row);
    const outcome = compareInOrder(fields, seen);
    if (outcome === SAME) return false;
    const hasChanged = outcome === DIFFERENT ||
      this.#compareByName(fields, seen).some(({ isChange }) => isChange);
    // An object with the same contents takes the old one's place, so it is compared only once.
    if (shouldUpdate || !hasChanged) copyFields(fields, seen);
    return hasChanged;
  }

  /** A field that is absent counts as `undefined`. */
  #compareByName(fields: Fields, seen: FieldList): ReplacedField[] {
    const comparer = this.#comparer;
    const before = new Map<string, unknown>();
    for (const name in fields) before.set(name, undefined);
    for (let at = 0; at < seen.length; at += 2) before.set(seen[at] as string, seen[at + 1]);
    const replaced: ReplacedField[] = [];
    for (const [name, value] of before) {
      const old = comparer.visible(value);
      const now = comparer.visible(fields[name]);
      if (isSameValue(old, now)) continue;
      replaced.push({ name, seen: old, isChange: !comparer.areSame(old, now) });
    }
    return replaced.sort((one, other) => one.name < other.name ? -1 : 1);
  }

  #seenAt(row: number): FieldList {
    return this.#pages[row >> BLOCK_SHIFT][row & (BLOCK_ROWS - 1)]!;
  }

  #pageOf(row: number): (FieldList | undefined)[] {
    return this.#pages[row >> BLOCK_SHIFT] ??= Array.from({ length: BLOCK_ROWS });
  }
}

const SAME = 0;
const DIFFERENT = 1;
/** An object was replaced, or the fields are not the same ones in the same order. */
const UNDECIDED = 2;

/** Decides the usual cases without allocating. */
function compareInOrder(fields: Fields, seen: FieldList): number {
  let at = 0;
  for (const name in fields) {
    if (at === seen.length || seen[at] !== name) return UNDECIDED;
    const old = seen[at + 1];
    const now = fields[name];
    if (!isSameValue(old, now)) return isObject(old) || isObject(now) ? UNDECIDED : DIFFERENT;
    at += 2;
  }
  return at === seen.length ? SAME : UNDECIDED;
}

function copyFields(fields: Fields, seen: FieldList): void {
  let at = 0;
  for (const name in fields) {
    seen[at++] = name;
    seen[at++] = fields[name];
  }
  if (seen.length !== at) seen.length = at;
}
