import { show } from "../../errors/checks.ts";
import type { GameHistory } from "../game_history.ts";
import type { PastQueries } from "./past_queries.ts";

const CHANGED_GAME = "the callback changed the game. It must only read, and not draw from " +
  "world.random";

/** Calls the callback of `timeline.sample` at each tick, and checks what it does. */
export class Sampler {
  #hasNumber = false;
  #isReading = false;

  /** A large state is compared around the first call only, unless a rerun then goes wrong. */
  constructor(
    readonly history: GameHistory,
    readonly read: () => unknown,
    readonly isSmallState: boolean,
  ) {}

  run(queries: PastQueries, from: number, to: number): Float64Array {
    const values = new Float64Array(Math.max(0, to - from + 1));
    try {
      queries.eachTick(from, to, (tick) => {
        this.#isReading = true;
        values[tick - from] = this.#readAt(tick, this.isSmallState || tick === from);
        this.#isReading = false;
      });
    } catch (cause) {
      if (this.#isReading) throw cause;
      // If the game itself is at fault, this throws too.
      queries.eachTick(from, to, () => {});
      throw new Error(CHANGED_GAME, { cause });
    }
    if (this.#hasNumber || values.length === 0) return values;
    throw new TypeError(
      "the callback returned no number at any tick. Return one, or NaN where there is no value",
    );
  }

  #readAt(tick: number, compares: boolean): number {
    const before = compares && this.history.quickDigest();
    const value = this.read();
    if (compares && this.history.quickDigest() !== before) throw new Error(CHANGED_GAME);
    if (value === undefined) return NaN;
    if (typeof value !== "number") {
      throw new TypeError(
        `the callback must return a number, but returned ${show(value)} at tick ${tick}`,
      );
    }
    this.#hasNumber = true;
    return value;
  }
}
