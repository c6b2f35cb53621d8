/**
 * Holds data that snapshots and saves keep, but that digests and `diff` pass over. It is for a codec whose
 * bytes can differ for one and the same state; list what matters beside it.
 */
export class Opaque<T = unknown> {
  /** The data. */
  readonly value: T;

  /** Wraps some data. */
  constructor(value: T) {
    this.value = value;
  }
}
