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
    this.#tokens = Math.min(this.#capacity, this.#tokens + seconds * this.rate);
  }

  /** Takes a token, and returns whether one was available. */
  tryTake(): boolean {
    if (!this.hasToken) return false;
    this.#tokens--;
    return true;
  }
}
