/**
 * Wraps data that is included in snapshots and saves, but ignored by digests and `diff`. Use it in
 * a codec whose bytes can differ for the same state, and encode the values that matter next to it.
 */
export class Opaque<T = unknown> {
  /** The data. */
  readonly value: T;

  /** Wraps some data. */
  constructor(value: T) {
    this.value = value;
  }
}
