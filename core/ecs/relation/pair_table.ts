import { grown } from "../entity/entity.ts";
import { NO_PAIR, PairLists } from "./pair_lists.ts";

const FIRST_CAPACITY = 64;
/** Up to this many rows, an insertion sort is faster than the engine's own sort. */
const SHORT_LIST = 24;

/**
 * The pairs of one relation in one world, by row, in both directions. Finding, adding and deleting
 * a pair take constant time, and allocate nothing once the arrays are large enough.
 */
export class PairTable {
  readonly bySource: PairLists = new PairLists();
  readonly byTarget: PairLists = new PairLists();
  size = 0;
  /** Increases with every change. */
  version = 0;
  /** Where `listTargets` and `listSources` put their rows. The next call overwrites them. */
  listed: Int32Array = new Int32Array(SHORT_LIST);
  #capacity = 0;
  /** The lowest pair number that has never been used. */
  #end = 1;
  /** The free pair numbers are a list, linked through `bySource.next`. */
  #firstFree = NO_PAIR;
  /** A hash table of the pairs. An exclusive relation needs none, since a source has one pair. */
  #buckets: Int32Array = new Int32Array(0);
  #nextInBucket: Int32Array = new Int32Array(0);

  constructor(readonly exclusive: boolean) {}

  /** The pair's number, or `NO_PAIR`. */
  find(source: number, target: number): number {
    const { bySource, byTarget } = this;
    const first = bySource.first(source);
    if (first === NO_PAIR || byTarget.rows[first] === target) return first;
    if (bySource.next[first] === NO_PAIR) return NO_PAIR;
    let pair = this.#buckets[this.#bucketOf(source, target)];
    while (pair !== NO_PAIR && (bySource.rows[pair] !== source || byTarget.rows[pair] !== target)) {
      pair = this.#nextInBucket[pair];
    }
    return pair;
  }

  /** The pair must not exist. If the relation is exclusive, the source must have no pair. */
  add(source: number, target: number): void {
    let pair = this.#firstFree;
    if (pair !== NO_PAIR) this.#firstFree = this.bySource.next[pair];
    else {
      if (this.#end >= this.#capacity) this.#grow();
      pair = this.#end++;
    }
    this.bySource.append(source, pair);
    this.byTarget.append(target, pair);
    if (!this.exclusive) this.#addToBucket(pair);
    this.size++;
    this.version++;
  }

  delete(pair: number): void {
    if (!this.exclusive) this.#removeFromBucket(pair);
    this.bySource.remove(pair);
    this.byTarget.remove(pair);
    this.bySource.next[pair] = this.#firstFree;
    this.#firstFree = pair;
    this.version++;
    if (--this.size > 0) return;
    // Numbering from the start again keeps the next pairs close together in memory.
    this.#firstFree = NO_PAIR;
    this.#end = 1;
  }

  clear(): void {
    if (this.size === 0) return;
    this.bySource.clear(this.#end);
    this.byTarget.clear(this.#end);
    this.#buckets.fill(NO_PAIR);
    this.#firstFree = NO_PAIR;
    this.#end = 1;
    this.size = 0;
    this.version++;
  }

  /** The lowest row among a source's targets, or -1. */
  lowestTarget(source: number): number {
    const { next } = this.bySource;
    const { rows } = this.byTarget;
    let lowest = -1;
    for (let pair = this.bySource.first(source); pair !== NO_PAIR; pair = next[pair]) {
      if (lowest < 0 || rows[pair] < lowest) lowest = rows[pair];
    }
    return lowest;
  }

  /** Puts a source's targets in `listed`, in ascending order, and counts them. */
  listTargets(source: number): number {
    return this.#list(this.bySource, source, this.byTarget.rows);
  }

  /** Puts a target's sources in `listed`, in ascending order, and counts them. */
  listSources(target: number): number {
    return this.#list(this.byTarget, target, this.bySource.rows);
  }

  #list(lists: PairLists, row: number, otherEnds: Int32Array): number {
    const { next } = lists;
    let { listed } = this;
    let count = 0;
    let isSorted = true;
    for (let pair = lists.first(row); pair !== NO_PAIR; pair = next[pair]) {
      if (count === listed.length) listed = this.listed = grown(listed, 2 * count);
      if (count > 0 && otherEnds[pair] < listed[count - 1]) isSorted = false;
      listed[count++] = otherEnds[pair];
    }
    if (!isSorted) sortStart(listed, count);
    return count;
  }

  /** Call it only when no pair number is free. */
  #grow(): void {
    const capacity = this.#capacity = Math.max(FIRST_CAPACITY, 2 * this.#capacity);
    this.bySource.growTo(capacity);
    this.byTarget.growTo(capacity);
    if (this.exclusive) return;
    this.#buckets = new Int32Array(capacity);
    this.#nextInBucket = new Int32Array(capacity);
    for (let pair = 1; pair < this.#end; pair++) this.#addToBucket(pair);
  }

  #bucketOf(source: number, target: number): number {
    const hash = Math.imul(Math.imul(source, 0x9e37_79b1) ^ target, 0x85eb_ca6b);
    return (hash ^ hash >>> 15) & (this.#capacity - 1);
  }

  #addToBucket(pair: number): void {
    const bucket = this.#bucketOf(this.bySource.rows[pair], this.byTarget.rows[pair]);
    this.#nextInBucket[pair] = this.#buckets[bucket];
    this.#buckets[bucket] = pair;
  }

  #removeFromBucket(pair: number): void {
    const nextInBucket = this.#nextInBucket;
    const bucket = this.#bucketOf(this.bySource.rows[pair], this.byTarget.rows[pair]);
    let before = this.#buckets[bucket];
    if (before === pair) {
      this.#buckets[bucket] = nextInBucket[pair];
      return;
    }
    while (nextInBucket[before] !== pair) before = nextInBucket[before];
    nextInBucket[before] = nextInBucket[pair];
  }
}

/** Sorts the first `count` values. */
function sortStart(values: Int32Array, count: number): void {
  if (count > SHORT_LIST) return void values.subarray(0, count).sort();
  for (let index = 1; index < count; index++) {
    const value = values[index];
    let place = index;
    for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}
