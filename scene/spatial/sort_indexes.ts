import { withSlack } from "./point_list.ts";

const MAX_INSERTION_SORT = 48;

/** Sorting natively costs about as much for each index as passing this many words of a bitset. */
const WORDS_PER_SORTED_INDEX = 16;

// Scratch space, which is all zeros from one call to the next.
let bits = /* @__PURE__ */ new Int32Array(0);

/**
 * Sorts the first `count` of `indexes`, which are all below `limit`, and drops repeats. Returns how
 * many are left.
 */
export function sortIndexes(indexes: Int32Array, count: number, limit: number): number {
  const wordCount = (limit + 31) >> 5;
  if (wordCount <= WORDS_PER_SORTED_INDEX * count) return sortByBits(indexes, count, wordCount);
  if (count <= MAX_INSERTION_SORT) sortByInsertion(indexes, count);
  else indexes.subarray(0, count).sort();
  let kept = 0;
  for (let next = 0; next < count; next++) {
    if (kept === 0 || indexes[next] !== indexes[kept - 1]) indexes[kept++] = indexes[next];
  }
  return kept;
}

function sortByInsertion(indexes: Int32Array, count: number): void {
  for (let next = 1; next < count; next++) {
    const value = indexes[next];
    let at = next;
    for (; at > 0 && indexes[at - 1] > value; at--) indexes[at] = indexes[at - 1];
    indexes[at] = value;
  }
}

function sortByBits(indexes: Int32Array, count: number, wordCount: number): number {
  if (wordCount > bits.length) bits = new Int32Array(withSlack(wordCount));
  const words = bits;
  for (let next = 0; next < count; next++) words[indexes[next] >> 5] |= 1 << indexes[next];
  let kept = 0;
  for (let word = 0; word < wordCount; word++) {
    for (let rest = words[word]; rest !== 0; rest &= rest - 1) {
      indexes[kept++] = (word << 5) + 31 - Math.clz32(rest & -rest);
    }
    words[word] = 0;
  }
  return kept;
}
