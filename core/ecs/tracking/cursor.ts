import type { Store } from "../component/store.ts";
import { Bitset, lowestBit } from "../entity/bitset.ts";
import { type Entity, isTransientBlock } from "../entity/entity.ts";
import type { TypeRegistry } from "../registry/type_registry.ts";
import { fieldReaderOf } from "./field_readers.ts";
import { Removals } from "./removals.ts";
import { SeenColumns } from "./seen_columns.ts";
import { SeenFields } from "./seen_fields.ts";
import type { SeenValues } from "./seen_values.ts";

/** Each has a cursor of its own, so that asking one does not use up the answer to another. */
export const QUESTIONS = ["added", "changed", "removed"] as const;

export type Question = typeof QUESTIONS[number];

/** What one reader has seen of one type, for one question. */
export class Cursor {
  /** The rows whose component the reader has seen, and that have kept it since. */
  readonly known: Bitset = new Bitset();
  /** The values in those rows. Only `changed` has them, and not for a tag. */
  readonly values: SeenValues | undefined;
  /** The removals that the reader has not seen. Only `removed` collects any. */
  readonly removals: Removals = new Removals();
  /** The latest answer to `added` or `changed`. For `removed`, the members before a restore. */
  readonly rows: Bitset = new Bitset();
  /** The latest answer to `removed`. */
  removed: readonly Entity[] = [];
  /** The reader's run that the latest answer is for. */
  answeredIn = -1;
  /** Whether it collects removals for a reader that has so far asked only the other questions. */
  isUnasked = false;
  /** The sum of two bitsets' versions when `known` last held every member. */
  #completeAt = -1;

  /** A simulated cursor ignores transient entities and fields. */
  constructor(
    readonly store: Store,
    readonly question: Question,
    readonly isSimulated: boolean,
    registry: TypeRegistry,
  ) {
    if (question !== "changed") return;
    const fieldReader = fieldReaderOf(store, registry);
    if (fieldReader) this.values = new SeenFields(fieldReader, registry, isSimulated);
    else if (store.hasColumns) this.values = new SeenColumns(store, isSimulated);
  }

  /** Finds the answer. With `markAsSeen`, the next one starts from the present. */
  answer(markAsSeen: boolean): void {
    if (this.question === "removed") {
      this.isUnasked = false;
      this.removed = this.removals.list();
      // An empty answer can always count as seen, which keeps `known` up to date.
      if (markAsSeen || this.removed.length === 0) this.markAsSeen();
      return;
    }
    const { rows, known, values } = this;
    if (rows.firstFrom(0) >= 0) rows.clear();
    values?.findDifferences(known, rows, markAsSeen);
    this.eachUnknown((word, mask) => rows.addBits(word, mask));
    if (markAsSeen) this.#learnAll();
  }

  /** Makes the next answer start from the latest one. */
  markAsSeen(): void {
    this.removals.clear();
    const { values } = this;
    if (values) this.rows.eachWord((word, mask) => values.copy(word, mask));
    this.#learnAll();
  }

  /** Visits the bitset words of the members that the reader has not seen. */
  eachUnknown(visit: (word: number, mask: number) => void): void {
    const { known, store: { members } } = this;
    if (this.#completeAt === members.version + known.version) return;
    members.eachWord((word, mask) => {
      const unknown = word < known.words.length ? mask & ~known.words[word] : mask;
      if (unknown !== 0 && this.#seesWord(word)) visit(word, unknown);
    });
  }

  /** Call it when rows lose the component, before they can be given to other entities. */
  noteRemoved(word: number, mask: number): void {
    if (!this.#seesWord(word)) return;
    const wereKnown = this.forget(word, mask);
    this.rows.deleteBits(word, mask);
    if (this.question === "removed") this.removals.add(this.store.entities, word, mask, wereKnown);
  }

  /** Call it before a restore, and then `noteLost` both before and after that. */
  beginRestore(): void {
    if (this.question !== "removed") return;
    // `known` would not do, since `added` may have told the reader of later members.
    this.rows.clear();
    this.store.members.eachWord((word, mask) => this.rows.addBits(word, mask));
  }

  /** Notes the removal of each simulation row for which `keeps` is false. */
  noteLost(keeps: (row: number, store: Store) => boolean): void {
    this.answeredIn = -1;
    (this.question === "removed" ? this.rows : this.known).eachWord((word, mask) => {
      if (isTransientBlock(word >> 5)) return;
      let lost = 0;
      for (let left = mask; left !== 0; left &= left - 1) {
        if (!keeps((word << 5) + lowestBit(left), this.store)) lost |= left & -left;
      }
      if (lost !== 0) this.noteRemoved(word, lost);
    });
  }

  /** Makes rows count as not seen, and returns those that were known. */
  forget(word: number, mask: number): number {
    const wereKnown = this.known.deleteBits(word, mask);
    if (wereKnown !== 0) this.values?.release(word, wereKnown);
    return wereKnown;
  }

  /** Returns a function that puts back what the reader has seen of one row. */
  keepRow(row: number): () => void {
    if (!this.known.has(row)) return () => this.forget(row >> 5, 1 << row);
    const putBack = this.values?.keepRow(row);
    return () => {
      if (!this.store.members.has(row)) return;
      this.known.add(row);
      putBack?.();
    };
  }

  #learnAll(): void {
    const { known, values } = this;
    this.eachUnknown((word, mask) => {
      known.addBits(word, mask);
      values?.copy(word, mask);
    });
    this.#completeAt = this.store.members.version + known.version;
  }

  #seesWord(word: number): boolean {
    return !(this.isSimulated && isTransientBlock(word >> 5));
  }
}
