/** How many seconds of the rate may be used at once, as after a stall on the way. */
const BURST_SECONDS = 10;

/** Limits how often something may happen. It starts full. */
export class RateLimit {
  readonly #most: number;
  #left: number;

  /** `rate` is for each second, and `extra` is how many more may be saved up. */
  constructor(readonly rate: number, extra = 0) {
    this.#left = this.#most = BURST_SECONDS * rate + extra;
  }

  refill(seconds: number): void {
    this.#left = Math.min(this.#most, this.#left + seconds * this.rate);
  }

  /** Takes one, and says whether there was one to take. */
  tryTake(): boolean {
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}
