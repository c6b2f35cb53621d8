/** The default of a load's `maxBytes`: 1 GiB. */
export const DEFAULT_MAX_BYTES = 2 ** 30;

/** Counts the memory that loading one file takes, so that a small file cannot ask for any amount. */
export class MemoryBudget {
  #left: number;

  constructor(readonly limit: number = DEFAULT_MAX_BYTES) {
    this.#left = limit;
  }

  get left(): number {
    return this.#left;
  }

  /** Call it before allocating. It throws if the bytes do not fit. */
  reserve(bytes: number, purpose: string): void {
    if (bytes > this.#left) throw this.exceededBy(purpose);
    this.#left -= bytes;
  }

  exceededBy(purpose: string): Error {
    return new Error(
      `${purpose} would take it over the size limit of ${this.limit.toLocaleString("en")} bytes. ` +
        "If it is not damaged, make it smaller or raise maxBytes",
    );
  }
}
