/**
 * **Wall time** is what the host feeds to `game.frame`. The clock turns it into **game time**,
 * which the simulation advances in **fixed steps**, each numbered by its **tick**.
 *
 * @module
 */

/**
 * The game's clock. It is checked before every fixed step, so a change takes effect at an exact
 * tick.
 */
export interface Clock {
  /** Game seconds for each wall second. It changes how often steps run, never their length. */
  timeScale: number;
  /** While true no game time passes. Per-frame schedules still run, with a `dt` of 0. */
  paused: boolean;
  /**
   * Stops game time for `seconds` of wall time: a hit-stop. If two overlap, the one that ends later
   * applies.
   */
  freezeFor(seconds: number): void;
  /** Whether a hit-stop is in progress. */
  readonly frozen: boolean;
  /** The length of a fixed step, in game seconds. */
  readonly fixedDelta: number;
  /** The frame's wall seconds, whatever the scale or pause. In a fixed step it is `fixedDelta`. */
  readonly unscaledDt: number;
  /** How far game time is from the last fixed step to the next, from 0 up to 1. For interpolation. */
  readonly alpha: number;
  /** Game seconds since boot. In a fixed step it is exactly `tick * fixedDelta`. */
  readonly elapsed: number;
  /** The number of the running frame, or of the last one. Simulation must not depend on it. */
  readonly frame: number;
  /** Whether a fixed step is running. */
  readonly inFixedStep: boolean;
}
