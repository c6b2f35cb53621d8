import { ColumnSet } from "../component/column_set.ts";
import type { Row } from "./entity.ts";

/**
 * The parent and child links, by row, for hot loops that cannot afford `childrenOf`'s array. Each
 * method returns `NO_ROW` where there is none. Transient children are included, even in a fixed
 * step.
 */
export interface Hierarchy {
  /** How many entities have a parent, so that a loop can skip `parentRow` when none does. */
  readonly size: number;
  /** The row of the parent. */
  parentRow(row: Row): Row;
  /** The row of the child that was attached first. */
  firstChildRow(row: Row): Row;
  /** The row of the next child of the same parent, in order of attachment. */
  nextSiblingRow(row: Row): Row;
}

/**
 * A forest over rows, as doubly linked lists of siblings. Both parenthood and ownership use one.
 * The arrays hold row + 1, so that fresh zeroes mean "none".
 */
export class Links implements Hierarchy {
  #parent: Int32Array = new Int32Array(0);
  #firstChild: Int32Array = new Int32Array(0);
  #next: Int32Array = new Int32Array(0);
  /** A first child's entry is the last child, so that appending needs no walk. */
  #previous: Int32Array = new Int32Array(0);
  /** The four arrays, in that order. */
  readonly columnSet: ColumnSet = new ColumnSet(Array(4).fill(Int32Array), () => {
    const arrays = this.columnSet.arrays as Int32Array[];
    [this.#parent, this.#firstChild, this.#next, this.#previous] = arrays;
  });
  size = 0;
  /** Increases with every change. */
  version = 0;

  /** No row from this one on has a link. */
  end = 0;

  parentRow(row: number): Row {
    return (row < this.#parent.length ? this.#parent[row] - 1 : -1) as Row;
  }

  firstChildRow(row: number): Row {
    return (row < this.#firstChild.length ? this.#firstChild[row] - 1 : -1) as Row;
  }

  nextSiblingRow(row: number): Row {
    return (row < this.#next.length ? this.#next[row] - 1 : -1) as Row;
  }

  /** Makes `child`, which has no parent, the last child of `parent`. */
  attach(child: number, parent: number): void {
    this.end = Math.max(this.end, child + 1, parent + 1);
    this.columnSet.reserve(child);
    this.columnSet.reserve(parent);
    const first = this.#firstChild[parent];
    if (first === 0) {
      this.#firstChild[parent] = this.#previous[child] = child + 1;
    } else {
      const last = this.#previous[child] = this.#previous[first - 1];
      this.#next[last - 1] = this.#previous[first - 1] = child + 1;
    }
    this.#parent[child] = parent + 1;
    this.size++;
    this.version++;
  }

  detach(child: number): void {
    const parent = this.parentRow(child);
    if (parent < 0) return;
    const first = this.#firstChild[parent];
    const next = this.#next[child];
    const previous = this.#previous[child];
    this.#previous[(next === 0 ? first : next) - 1] = previous;
    if (first === child + 1) this.#firstChild[parent] = next;
    else this.#next[previous - 1] = next;
    this.#parent[child] = this.#next[child] = this.#previous[child] = 0;
    this.size--;
    this.version++;
  }

  clear(): void {
    if (this.size === 0) return;
    for (const index of this.columnSet.arrays.keys()) this.columnSet.clear(index);
    this.size = this.end = 0;
    this.version++;
  }
}
