import { checkNonNegative, checkOptions, checkPositive, show } from "../errors/checks.ts";
import { addTime, hasReached, TOLERANCE } from "./game_time.ts";
import { writable } from "./writable.ts";

/** The options of a {@linkcode GameTimer}. */
export interface GameTimerOptions {
  /** Whether it restarts when it finishes, keeping the leftover time. False by default. */
  readonly repeating?: boolean;
}

/**
 * Counts game seconds up to a duration, once or repeatedly. Rounding error never makes it a tick
 * late, and a repeating timer does not drift.
 *
 * @example
 * ```ts
 * import { GameTimer } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const reload = new GameTimer(0.5, { repeating: true });
 * const shots = [];
 * for (let tick = 1; tick <= 90; tick++) {
 *   if (reload.tick(1 / 60)) shots.push(tick);
 * }
 * assertEquals(shots, [30, 60, 90]);
 * ```
 */
export class GameTimer {
  /** The seconds from start to finish. */
  readonly duration: number;
  /** Whether it restarts when it finishes. */
  readonly repeating: boolean;
  /** The seconds since it last started, at most `duration`. */
  readonly elapsed: number = 0;
  /**
   * How many times it finished in the latest tick. A long tick can finish a repeating timer twice.
   */
  readonly completions: number = 0;
  /** Whether it has finished. For a repeating timer, the same as `justFinished`. */
  readonly finished: boolean = false;

  /** Starts a timer. One of 0 seconds finishes on its first tick, and cannot repeat. */
  constructor(duration: number, options: GameTimerOptions = {}) {
    const action = "create a GameTimer";
    checkOptions(action, options, ["repeating"]);
    const { repeating = false } = options;
    if (typeof repeating !== "boolean") {
      throw new TypeError(
        `Cannot ${action}: repeating must be true or false, but is ${show(repeating)}`,
      );
    }
    checkDuration(action, duration, repeating);
    this.duration = duration;
    this.repeating = repeating;
  }

  /** Whether it finished in the latest tick. */
  get justFinished(): boolean {
    return this.completions > 0;
  }

  /** The seconds until it finishes. */
  get remaining(): number {
    return this.duration - this.elapsed;
  }

  /** Its progress, from 0 to 1. */
  get fraction(): number {
    if (this.duration === 0) return this.finished ? 1 : 0;
    return this.elapsed / this.duration;
  }

  /** Advances by `dt` seconds, and returns `justFinished`. */
  tick(dt: number): boolean {
    checkNonNegative("tick a GameTimer", "dt", dt);
    const self = writable(this as GameTimer);
    const duration = this.duration;
    const elapsed = addTime(this.elapsed, dt);
    if (!hasReached(elapsed, duration)) {
      self.elapsed = elapsed;
      self.completions = 0;
      self.finished = false;
      return false;
    }
    if (this.repeating) {
      self.completions = Math.max(1, Math.floor(elapsed / duration + TOLERANCE));
      const remainder = elapsed - this.completions * duration;
      // Drop a remainder that is only rounding error, so that it cannot accumulate into drift.
      self.elapsed = remainder > duration * TOLERANCE && remainder < duration ? remainder : 0;
    } else {
      self.completions = this.finished ? 0 : 1;
      self.elapsed = duration;
    }
    self.finished = true;
    return this.completions > 0;
  }

  /** Starts again from zero, with a new duration if one is given. */
  reset(duration: number = this.duration): void {
    checkDuration("reset a GameTimer", duration, this.repeating);
    const self = writable(this as GameTimer);
    self.duration = duration;
    self.elapsed = 0;
    self.completions = 0;
    self.finished = false;
  }
}

function checkDuration(action: string, duration: number, repeating: boolean): void {
  if (repeating) checkPositive(action, "a repeating duration", duration);
  else checkNonNegative(action, "the duration", duration);
}
