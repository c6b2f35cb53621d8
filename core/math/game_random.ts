import { checkFinite, checkNonNegative, show } from "../errors/checks.ts";
import { absorb, checkSeed, type Words } from "./random_seed.ts";
import { log } from "./strict_math_power.ts";

const TWO_TO_32 = 0x1_0000_0000;
const TWO_TO_53 = 0x20_0000_0000_0000;

/**
 * A seeded stream of random numbers that is the same on every runtime, and in every version of
 * Basalt. The generator is xoshiro128**, which is not cryptographically secure. A call that throws
 * does not advance the stream.
 *
 * @example
 * ```ts
 * import { GameRandom } from "@basalt/core";
 * import { assert, assertEquals } from "@std/assert";
 *
 * const random = new GameRandom(7);
 * const twin = random.clone();
 * const roll = random.int(1, 7);
 * assert(roll >= 1 && roll <= 6);
 * assertEquals(twin.int(1, 7), roll);
 * ```
 */
export class GameRandom {
  private s0 = 0;
  private s1 = 0;
  private s2 = 0;
  private s3 = 0;

  /** Starts the stream of a seed: any safe integer, each with a stream of its own, or a string. */
  constructor(seed: number | string) {
    checkSeed("create a GameRandom", "the seed", seed);
    this.load(absorb([0, 0, 0, 0], seed));
  }

  /** A whole number from 0 to 4,294,967,295. */
  nextU32(): number {
    const { s0, s1 } = this;
    const s2 = this.s2 ^ s0;
    const s3 = this.s3 ^ s1;
    this.s0 = s0 ^ s3;
    this.s1 = s1 ^ s2;
    this.s2 = s2 ^ (s1 << 9);
    this.s3 = (s3 << 11) | (s3 >>> 21);
    const scaled = Math.imul(s1, 5);
    return Math.imul((scaled << 7) | (scaled >>> 25), 9) >>> 0;
  }

  /** A number from 0 up to, but not including, 1. It has 53 random bits. */
  next(): number {
    return this.nextU53() / TWO_TO_53;
  }

  /** A number from `min` up to, but not including, `max`. Equal bounds give `min`. */
  range(min: number, max: number): number {
    const action = "draw from a range";
    checkFinite(action, "min", min);
    checkFinite(action, "max", max);
    checkNonNegative(action, "max - min", max - min);
    const value = min + (max - min) * this.next();
    // The sum can round up to max.
    return value < max ? value : min;
  }

  /** A whole number from `min` up to, but not including, `max`, each equally likely. */
  int(min: number, max: number): number {
    const count = max - min;
    if (
      !Number.isSafeInteger(min) || !Number.isSafeInteger(max) || !Number.isSafeInteger(count) ||
      count <= 0
    ) {
      throw new RangeError(
        `Cannot draw an integer from ${show(min)} up to ${show(max)}: the bounds and their ` +
          "difference must be safe integers, with min below max. Max is exclusive, so a die is " +
          "int(1, 7)",
      );
    }
    return min + this.below(count);
  }

  /** True with the given probability, from 0 (never) to 1 (always). It draws even at 0 and 1. */
  chance(probability: number): boolean {
    if (typeof probability !== "number" || !(probability >= 0 && probability <= 1)) {
      throw new RangeError(
        `Cannot draw a chance: the probability must be from 0 to 1, but is ${
          show(probability)
        }. Write 25% as 0.25, and clamp a computed one`,
      );
    }
    return this.next() < probability;
  }

  /** One item of a list that is not empty, each equally likely. */
  pick<Item>(list: ArrayLike<Item>): Item {
    checkList("pick an item", list);
    if (list.length === 0) {
      throw new RangeError("Cannot pick an item: the list is empty. Check its length first");
    }
    return list[this.below(list.length)];
  }

  /** Shuffles an array or typed array in place, and returns it. */
  shuffle<List extends { readonly length: number; [index: number]: unknown }>(list: List): List {
    checkList("shuffle", list);
    if (Object.isFrozen(list) && list.length > 1) {
      throw new TypeError("Cannot shuffle: the list is frozen. Shuffle a copy, as in [...list]");
    }
    for (let i = list.length - 1; i > 0; i--) {
      const other = this.below(i + 1);
      const item = list[i];
      list[i] = list[other];
      list[other] = item;
    }
    return list;
  }

  /**
   * One item of a list, with a probability proportional to its weight. Give the weights as a second
   * list, or as a pure function of the item. An item of weight 0 is never chosen.
   *
   * @example
   * ```ts
   * import { GameRandom } from "@basalt/core";
   * import { assertEquals } from "@std/assert";
   *
   * const random = new GameRandom("loot");
   * assertEquals(random.weighted(["coin", "gem"], [1, 0]), "coin");
   * const drops = [{ name: "coin", odds: 0 }, { name: "gem", odds: 3 }];
   * assertEquals(random.weighted(drops, (drop) => drop.odds).name, "gem");
   * ```
   */
  weighted<Item>(
    list: ArrayLike<Item>,
    weights: ArrayLike<number> | ((item: Item) => number),
  ): Item {
    const action = "pick a weighted item";
    checkList(action, list);
    if (typeof weights !== "function" && weights?.length !== list.length) {
      throw new RangeError(
        `Cannot ${action}: there are ${list.length} items but ${weights?.length ?? "no"} ` +
          "weights. Give one weight for each item",
      );
    }
    let total = 0;
    let last = 0;
    for (let i = 0; i < list.length; i++) {
      const weight = typeof weights === "function" ? weights(list[i]) : weights[i];
      checkNonNegative(action, "each weight", weight);
      total += weight;
      if (weight > 0) last = i;
    }
    if (total === 0 || total === Infinity) {
      throw new RangeError(
        `Cannot ${action}: the weights add up to ${total}. Make their sum finite and above 0`,
      );
    }
    let rest = this.next() * total;
    for (let i = 0; i < last; i++) {
      rest -= typeof weights === "function" ? weights(list[i]) : weights[i];
      if (rest < 0) return list[i];
    }
    return list[last];
  }

  /** A number from the normal distribution with the given mean and standard deviation. */
  normal(mean = 0, deviation = 1): number {
    checkFinite("draw a normal number", "the mean", mean);
    checkNonNegative("draw a normal number", "the deviation", deviation);
    // Marsaglia's polar method. Its second result is dropped, as keeping it would be more state.
    while (true) {
      const x = 2 * this.next() - 1, y = 2 * this.next() - 1;
      const square = x * x + y * y;
      if (square > 0 && square < 1) {
        return mean + deviation * x * Math.sqrt(-2 * log(square) / square);
      }
    }
  }

  /**
   * A new, independent stream.
   *
   * Without a label it draws from this stream, so each call gives a different one. With a label it
   * draws nothing: the result depends only on the label and on this stream's present state, so
   * adding a labelled fork to a game shifts no other numbers.
   */
  fork(label?: number | string): GameRandom {
    if (label !== undefined) checkSeed("fork a GameRandom", "the label", label);
    const words: Words = label === undefined
      ? [this.nextU32() | 0, this.nextU32() | 0, this.nextU32() | 0, this.nextU32() | 0]
      : [this.s0, this.s1, this.s2, this.s3];
    const child = new GameRandom(0);
    child.load(absorb(words, label ?? 0));
    return child;
  }

  /** A copy that will give the same numbers as this one. */
  clone(): GameRandom {
    const copy = new GameRandom(0);
    copy.load(this.getState());
    return copy;
  }

  /** The position in the stream, as four unsigned 32-bit integers. */
  getState(): number[] {
    return [this.s0 >>> 0, this.s1 >>> 0, this.s2 >>> 0, this.s3 >>> 0];
  }

  /** Restores a position that {@linkcode GameRandom.getState} returned. */
  setState(state: readonly number[]): void {
    const problem = stateProblem(state);
    if (problem !== undefined) {
      throw new RangeError(
        `Cannot set the state of a GameRandom: ${problem}. Pass what getState returned`,
      );
    }
    this.load(state);
  }

  /** Takes four words as the state. They stay signed, which engines store without boxing. */
  private load(words: readonly number[]): void {
    this.s0 = words[0] | 0;
    this.s1 = words[1] | 0;
    this.s2 = words[2] | 0;
    this.s3 = words[3] | 0;
  }

  /** A whole number of 53 bits. */
  private nextU53(): number {
    return (this.nextU32() >>> 5) * 0x400_0000 + (this.nextU32() >>> 6);
  }

  /**
   * A whole number below `count`. Draws in the last, incomplete range of `count` values are
   * rejected, to avoid bias.
   */
  private below(count: number): number {
    const wide = count > TWO_TO_32;
    const lastStart = (wide ? TWO_TO_53 : TWO_TO_32) - count;
    while (true) {
      const draw = wide ? this.nextU53() : this.nextU32();
      const start = Math.floor(draw / count) * count;
      if (start <= lastStart) return draw - start;
    }
  }
}

function checkList(action: string, list: ArrayLike<unknown>): void {
  if (typeof list?.length === "number") return;
  throw new TypeError(
    `Cannot ${action}: expected a list, but got ${show(list)}. Pass an array or a typed array`,
  );
}

function stateProblem(state: readonly number[]): string | undefined {
  if (!Array.isArray(state)) return `it must be an array, but is ${show(state)}`;
  if (state.length !== 4) return `it must have 4 numbers, but has ${state.length}`;
  for (const word of state) {
    if (!Number.isInteger(word) || word < 0 || word >= TWO_TO_32) {
      return `${show(word)} is not an unsigned 32-bit integer`;
    }
  }
  return state.every((word) => word === 0) ? "it is all zeros" : undefined;
}
