import { ColumnCopy } from "../component/column_copy.ts";
import type { ColumnArray, Field } from "../component/field.ts";
import type { Store } from "../component/store.ts";
import { type Bitset, lowestBit } from "../entity/bitset.ts";
import type { SeenValues } from "./seen_values.ts";

/** The copy of one column component. A prefab has one for each of its members. */
interface Member {
  readonly store: Store;
  readonly copy: ColumnCopy;
}

/** One compared field. Its array is valid until the copy grows. */
export interface SeenColumn {
  readonly store: Store;
  readonly field: Field;
  readonly seen: ColumnArray;
}

/** What a reader last saw of a column component or a prefab. */
export class SeenColumns implements SeenValues {
  readonly #members: Member[] = [];

  /** The simulation does not compare transient fields. */
  constructor(store: Store, isSimulated: boolean) {
    const stores = new Set([store]);
    for (const next of stores) for (const part of next.parts) stores.add(part);
    for (const member of stores) {
      const { ownFields, columnSet, transient } = member;
      const fields = [...ownFields.keys()]
        .filter((index) => !(isSimulated && (transient || ownFields[index].transient)));
      if (fields.length === 0) continue;
      this.#members.push({ store: member, copy: new ColumnCopy(columnSet, () => {}, fields) });
    }
  }

  listFields(): SeenColumn[] {
    return this.#members.flatMap(({ store, copy }) =>
      copy.comparedFields.map((index) => ({
        store,
        field: store.ownFields[index],
        seen: copy.arrays[index],
      }))
    );
  }

  findDifferences(rows: Bitset, found: Bitset, shouldUpdate: boolean): void {
    for (const { copy } of this.#members) copy.findDifferences(rows, found, shouldUpdate);
  }

  copy(word: number, mask: number): void {
    const firstRow = word << 5;
    for (const { copy } of this.#members) {
      copy.reserve(firstRow + 31);
      for (const field of copy.comparedFields) {
        const present = copy.present.arrays[field];
        const seen = copy.arrays[field];
        for (let left = mask; left !== 0; left &= left - 1) {
          const row = firstRow + lowestBit(left);
          seen[row] = present[row];
        }
      }
    }
  }

  /** Copies the rows from `start` up to `end`, which is quicker for a whole world. */
  copyRange(start: number, end: number): void {
    for (const { copy } of this.#members) copy.copyRange(start, end);
  }

  release(): void {}

  keepRow(row: number): () => void {
    const values = this.listFields().map(({ seen }) => seen[row]);
    return () => this.listFields().forEach(({ seen }, index) => seen[row] = values[index]);
  }
}
