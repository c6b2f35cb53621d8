import { checkNonNegative, checkOptions } from "../errors/checks.ts";
import { curveOf, easeCell, type Easing } from "./easing.ts";
import { addTime, hasReached } from "./game_time.ts";
import {
  blend,
  channelsOf,
  checkShape,
  clampToByte,
  mix,
  readChannel,
  type Shape,
  shapeOf,
  type ValueStorage,
} from "./tween_channels.ts";
import { writable } from "./writable.ts";

const amount = new Float64Array(1);

/** The options of a {@linkcode GameTween}. */
export interface GameTweenOptions {
  /** The curve to follow. `"linear"` by default. */
  readonly easing?: Easing;
}

/**
 * A value that moves from one end to another over game time. It is a number, an array of numbers,
 * a plain object of numbers, or a colour from {@linkcode GameTween.color}.
 *
 * @example
 * ```ts
 * import { GameTween } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const slide = new GameTween({ x: 0, y: 0 }, { x: 8, y: 4 }, 2, { easing: "easeInQuad" });
 * slide.tick(1);
 * assertEquals(slide.value, { x: 2, y: 1 });
 *
 * slide.reverse();
 * slide.tick(1);
 * assertEquals(slide.value, { x: 0, y: 0 });
 * assertEquals(slide.finished, true);
 * ```
 */
export class GameTween<Value = number> {
  /** The seconds from one end to the other. */
  readonly duration: number;
  /** The curve it follows. */
  readonly easing: Easing;
  /** The seconds of progress toward its current destination, at most `duration`. */
  readonly elapsed: number = 0;
  /** Whether it is moving back to its start. */
  readonly reversed: boolean = false;
  /** Whether it has reached its current destination. */
  readonly finished: boolean = false;
  /** Whether it arrived in the latest tick. */
  readonly justFinished: boolean = false;
  private shape: Shape;
  private from: number[];
  private to: number[];
  private current: ValueStorage;

  /** Starts a tween, with copies of both ends. One of 0 seconds arrives on its first tick. */
  constructor(
    from: Value,
    to: Readonly<NoInfer<Value>>,
    duration: number,
    options: GameTweenOptions = {},
  ) {
    const action = "create a GameTween";
    checkNonNegative(action, "the duration", duration);
    checkOptions(action, options, ["easing"]);
    const { easing = "linear" } = options;
    curveOf(action, easing);
    const shape = shapeOf(action, from);
    const count = shape === "number" ? 1 : (shape === "array" ? from as number[] : shape).length;
    this.shape = shape;
    this.from = channelsOf(action, "from", from, shape, count);
    this.to = channelsOf(action, "to", to, shape, count);
    this.current = typeof shape === "string" ? this.from.slice() : { ...from as ValueStorage };
    this.duration = duration;
    this.easing = easing;
  }

  /**
   * Starts a tween between two `0xRRGGBB` colours, which blends red, green and blue separately.
   *
   * @example
   * ```ts
   * import { GameTween } from "@basalt/core";
   * import { assertEquals } from "@std/assert";
   *
   * const flash = GameTween.color(0xff0000, 0x0000ff, 1);
   * flash.tick(0.5);
   * assertEquals(flash.value, 0x800080);
   * ```
   */
  static color(
    from: number,
    to: number,
    duration: number,
    options?: GameTweenOptions,
  ): GameTween<number> {
    const start = channelsOf("create a GameTween", "from", from, "color", 3);
    const end = channelsOf("create a GameTween", "to", to, "color", 3);
    const tween = new GameTween(from, to, duration, options);
    tween.shape = "color";
    tween.from = start;
    tween.to = end;
    return tween;
  }

  /** The current value. Each tick rewrites an array or object in place, so copy one to keep it. */
  get value(): Readonly<Value> {
    const isScalar = this.shape === "number" || this.shape === "color";
    return (isScalar ? (this.current as number[])[0] : this.current) as Value;
  }

  /** The fraction of `duration` that has elapsed toward its current destination, from 0 to 1. */
  get fraction(): number {
    if (this.duration === 0) return this.finished ? 1 : 0;
    return this.elapsed / this.duration;
  }

  /** Advances by `dt` seconds, updates `value`, and returns `justFinished`. */
  tick(dt: number): boolean {
    checkNonNegative("tick a GameTween", "dt", dt);
    const self = writable(this as GameTween<Value>);
    if (this.finished) return self.justFinished = false;
    const elapsed = addTime(this.elapsed, dt);
    const arrived = hasReached(elapsed, this.duration);
    self.elapsed = arrived ? this.duration : elapsed;
    self.finished = self.justFinished = arrived;
    this.refresh();
    return arrived;
  }

  /** Reverses direction along the same curve. Returning takes as long as getting here did. */
  reverse(): void {
    this.begin(this.duration - this.elapsed, !this.reversed);
  }

  /**
   * Restarts from the current value toward a new end, with a new duration if one is given. It does
   * nothing if the end and the duration are unchanged, so it is safe to call in every step.
   */
  retarget(to: Readonly<Value>, duration: number = this.duration): void {
    const action = "retarget a GameTween";
    const { shape, from } = this;
    checkNonNegative(action, "the duration", duration);
    checkShape(action, "to", to, shape, from.length);
    const destination = this.reversed ? from : this.to;
    let changed = duration !== this.duration;
    for (let i = 0; i < from.length; i++) changed ||= readChannel(to, shape, i) !== destination[i];
    if (!changed) return;

    this.findAmount();
    for (let i = 0; i < from.length; i++) {
      // Keep a colour's channels unrounded, or a target that moves every tick could stall the
      // tween.
      from[i] = shape === "color"
        ? clampToByte(mix(from[i], this.to[i], amount[0]))
        : readChannel(this.value, shape, i);
      this.to[i] = readChannel(to, shape, i);
    }
    writable(this as GameTween<Value>).duration = duration;
    this.begin(0, false);
  }

  /** Jumps back to the start and moves forward. After `retarget`, the start is where that began. */
  reset(): void {
    this.begin(0, false);
    this.refresh();
  }

  /** Starts moving, without changing the value. */
  private begin(elapsed: number, reversed: boolean): void {
    const self = writable(this as GameTween<Value>);
    self.elapsed = elapsed;
    self.reversed = reversed;
    self.finished = self.justFinished = false;
  }

  /** Writes the eased progress from `from` to `to` into `amount`. */
  private findAmount(): void {
    amount[0] = this.reversed ? 1 - this.fraction : this.fraction;
    easeCell(curveOf("tick a GameTween", this.easing), amount);
  }

  /** Writes the value in place. */
  private refresh(): void {
    this.findAmount();
    blend(this.current, this.shape, this.from, this.to, amount);
  }
}
