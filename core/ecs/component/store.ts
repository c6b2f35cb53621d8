import { Bitset, lowestBit } from "../entity/bitset.ts";
import { BLOCK_ROWS, BLOCK_SHIFT, type Entity, rowOf } from "../entity/entity.ts";
import { type EntityTable, slotGeneration } from "../entity/entity_table.ts";
import { ColumnSet } from "./column_set.ts";
import type { ComponentType } from "./component.ts";
import { type ColumnArray, decodeField, type Field, writeField } from "./field.ts";
import type { ValueKind } from "./generated_code.ts";
import type { Layout } from "./layout.ts";
import type { StoreHooks } from "./store_hooks.ts";
import type { StoresByWord } from "./stores_by_word.ts";
import {
  type BorrowedView,
  borrowedViewsOf,
  entityViewsOf,
  type MakeBorrowedView,
  type MakeEntityView,
} from "./view.ts";

/** A class component's instances for one block of rows. */
export type Page = (object | undefined)[];

export function instanceAt(pages: readonly Page[], row: number): object | undefined {
  return pages[row >> BLOCK_SHIFT][row & (BLOCK_ROWS - 1)];
}

const NO_PAGE: Page = [undefined];

/**
 * One component type's data in one world. All kinds share this class, so that the code which
 * applies changes sees one shape.
 */
export class Store {
  /** The rows that have the component. In other rows, the columns hold stale values. */
  readonly members: Bitset;
  readonly isClass: boolean;
  /** Whether it is a column component or a prefab. */
  readonly hasColumns: boolean;
  /** Instances by block, for a class component. Only blocks that have held one cost memory. */
  readonly pages: Page[] = [];
  /** The fields that this store holds itself. A prefab's are held by its parts. */
  readonly ownFields: readonly Field[];
  /** The array of each field, in order. A prefab's are those of its parts. */
  readonly arrays: ColumnArray[];
  /** The arrays of its own fields. */
  readonly columnSet: ColumnSet;
  /** The same arrays by name, as users get them. */
  readonly columns: Record<string, ColumnArray> = {};
  /** The prefabs that include this component. */
  readonly prefabs: Store[] = [];
  /** Whether any observer watches it. */
  observed = false;
  /** Its position among the stores that have an `onRemove`, or -1. */
  removalOrder = -1;
  /** Cancels a row's `removeAfter` timer. It is absent until the store has had one. */
  cancelTimer: ((row: number) => void) | undefined;
  /** Set for a relation, which adds and removes itself. */
  hooks: StoreHooks | undefined;
  /** Told the rows of one bitset word that have lost it. It is absent unless the type is tracked. */
  onRemoved: ((word: number, mask: number) => void) | undefined;
  /** The words of `members` for which `StoresByWord` lists it. */
  readonly listedWords: Bitset = new Bitset();
  readonly #allDoubles: boolean;
  #makeBorrowedView: MakeBorrowedView | undefined;
  #makeEntityView: MakeEntityView | undefined;

  constructor(
    readonly index: number,
    readonly type: ComponentType,
    readonly layout: Layout | undefined,
    public transient: boolean,
    /** The stores of a prefab's members. */
    readonly parts: readonly Store[],
    readonly entities: EntityTable,
    byWord: StoresByWord,
  ) {
    this.members = new Bitset((word) => {
      if (this.listedWords.has(word)) return;
      this.listedWords.add(word);
      byWord.list(word, index);
    });
    this.isClass = layout === undefined;
    this.ownFields = layout?.kind === "columns" ? layout.fields : [];
    this.#allDoubles = parts.length === 0 &&
      this.ownFields.every((field) => field.Array === Float64Array);
    this.hasColumns = layout !== undefined && layout.kind !== "tag";
    for (const part of parts) part.prefabs.push(this);
    const kinds = this.ownFields.map((field) => field.Array);
    this.columnSet = new ColumnSet(kinds, () => this.#publishColumns());
    this.arrays = parts.length > 0 ? [] : this.columnSet.arrays;
    this.#publishColumns();
  }

  get valueKind(): ValueKind {
    return this.hasColumns ? "view" : this.isClass ? "instance" : "tag";
  }

  isOn(entity: Entity): boolean {
    return this.entities.holds(entity) && this.members.has(rowOf(entity));
  }

  /** What `get` returns for a row that has the component. */
  valueAt(row: number): unknown {
    if (this.isClass) return instanceAt(this.pages, row);
    if (!this.hasColumns) return true;
    const make = this.#makeEntityView ??= entityViewsOf(this.layout!);
    return make(this, row, slotGeneration(this.entities.slots[row]));
  }

  /** A view for one `each` loop to move from row to row. Only for a store that `hasColumns`. */
  borrowView(): BorrowedView {
    const make = this.#makeBorrowedView ??= borrowedViewsOf(this.layout!);
    return make(this.arrays);
  }

  copyAt(row: number): Record<string, number | boolean> {
    const copy: Record<string, number | boolean> = {};
    this.layout?.fields.forEach((field, index) => {
      copy[field.name] = decodeField(field, this.arrays[index][row]);
    });
    return copy;
  }

  setInstance(row: number, instance: object): void {
    const { pages } = this;
    const block = row >> BLOCK_SHIFT;
    while (pages.length <= block) pages.push(NO_PAGE);
    if (pages[block] === NO_PAGE) pages[block] = Array.from({ length: BLOCK_ROWS });
    pages[block][row & (BLOCK_ROWS - 1)] = instance;
  }

  /** Clears the instances from `start` up to `end`, which must all be members. */
  clearInstances(start: number, end: number): void {
    for (let block = start >> BLOCK_SHIFT; block << BLOCK_SHIFT < end; block++) {
      const first = block << BLOCK_SHIFT;
      this.pages[block].fill(undefined, Math.max(0, start - first), end - first);
    }
  }

  /** Writes the row's fields from `source`, starting at `offset`. */
  setFields(row: number, source: Float64Array, offset: number): void {
    const { ownFields, arrays } = this;
    if (ownFields.length === 0) return;
    this.columnSet.reserve(row);
    if (this.#allDoubles) {
      for (let index = 0; index < arrays.length; index++) {
        arrays[index][row] = source[offset + index];
      }
      return;
    }
    for (let index = 0; index < ownFields.length; index++) {
      writeField(ownFields[index].code, arrays[index], row, source[offset + index]);
    }
  }

  /** Removes the component from the rows of one bitset word that are set in `mask`. */
  deleteBits(word: number, mask: number): void {
    let deleted = this.members.deleteBits(word, mask);
    if (this.onRemoved !== undefined && deleted !== 0) this.onRemoved(word, deleted);
    if (!this.isClass && this.cancelTimer === undefined) return;
    for (; deleted !== 0; deleted &= deleted - 1) {
      const row = (word << 5) + lowestBit(deleted);
      if (this.isClass) this.pages[row >> BLOCK_SHIFT][row & (BLOCK_ROWS - 1)] = undefined;
      this.cancelTimer?.(row);
    }
  }

  #publishColumns(): void {
    if (this.parts.length > 0) {
      this.arrays.splice(0, Infinity, ...this.parts.flatMap((part) => part.arrays));
    }
    this.layout?.fields.forEach(({ name }, index) => {
      // Plain assignment of many computed keys would turn the object into a slow dictionary.
      Object.defineProperty(this.columns, name, {
        value: this.arrays[index],
        enumerable: true,
        writable: true,
        configurable: true,
      });
    });
    for (const prefab of this.prefabs) prefab.#publishColumns();
  }
}
