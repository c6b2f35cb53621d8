/** The seconds of allowance that can be used in one burst, as after a network stall. */
const BURST_SECONDS = 10;

/** A token bucket. It starts full. */
export class RateLimit {
  readonly #capacity: number;
  #tokens: number;

  /** `rate` is in tokens per second, and `extra` is added to the capacity. */
  constructor(readonly rate: number, extra = 0) {
    this.#tokens = this.#capacity = BURST_SECONDS * rate + extra;
  }

  get hasToken(): boolean {
    return this.#tokens >= 1;
  }

  refill(seconds: number): void {
    this.settle(seconds, 0, false);
  }

  /**
   * Refills, and then takes `count` tokens. Returns whether there were enough. `isStalled` keeps the
   * tokens over the capacity until the next call, for the messages that a stall has held up.
   */
  settle(seconds: number, count: number, isStalled: boolean): boolean {
    this.#tokens += seconds * this.rate - count;
    if (!isStalled) this.#tokens = Math.min(this.#capacity, this.#tokens);
    return this.#tokens >= 0;
  }

  /** Takes a token, and returns whether one was available. */
  tryTake(): boolean {
    if (!this.hasToken) return false;
    this.#tokens--;
    return true;
  }
}
