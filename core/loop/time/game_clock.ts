import { checkNonNegative } from "../../errors/checks.ts";
import type { Clock } from "./clock.ts";
import { ROUNDING } from "../../math/steps.ts";

/** What the clock carries from one frame to the next. */
export interface ClockState {
  readonly tick: number;
  readonly frame: number;
  readonly accumulator: number;
  readonly freezeLeft: number;
  readonly timeScale: number;
  readonly paused: boolean;
}

/** Divides each frame's wall time between hit-stop and fixed steps, one step at a time. */
export class GameClock implements Clock {
  paused = false;
  tick = 0;
  frame = 0;
  inFrame = false;
  inFixedStep = false;
  /** What `world.dt` returns. The frame loop sets it for each schedule. */
  dt = 0;
  /** Game seconds since the last step. */
  accumulator = 0;
  /** Wall seconds of hit-stop that are left. */
  freezeLeft = 0;
  /** Whether a step, and not the host, last set the time scale. */
  isScaleSetByStep = false;
  #timeScale = 1;
  #wallDelta = 0;
  #wallLeft = 0;
  #stepsThisFrame = 0;
  #accumulatorAtStart = 0;
  #expectedDt = 0;
  readonly #tolerance: number;

  constructor(readonly fixedDelta: number, readonly maxStepsPerFrame: number) {
    this.#tolerance = fixedDelta * ROUNDING;
  }

  /** Resets the clock to its state at boot. */
  reset(): void {
    this.restore({ tick: 0, frame: 0, accumulator: 0, freezeLeft: 0, timeScale: 1, paused: false });
  }

  capture(): ClockState {
    const { tick, frame, accumulator, freezeLeft, timeScale, paused } = this;
    return { tick, frame, accumulator, freezeLeft, timeScale, paused };
  }

  restore(state: ClockState): void {
    this.tick = state.tick;
    this.frame = state.frame;
    this.accumulator = state.accumulator;
    this.freezeLeft = state.freezeLeft;
    this.paused = state.paused;
    this.#timeScale = state.timeScale;
    this.#wallDelta = 0;
  }

  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(scale: number) {
    checkNonNegative("set the time scale", "timeScale", scale);
    this.#timeScale = scale;
    this.isScaleSetByStep = this.inFixedStep;
  }

  freezeFor(seconds: number): void {
    checkNonNegative("freeze the clock", "seconds", seconds);
    this.freezeLeft = Math.max(this.freezeLeft, seconds);
  }

  get frozen(): boolean {
    return this.freezeLeft > this.#tolerance;
  }

  get unscaledDt(): number {
    return this.inFixedStep ? this.fixedDelta : this.#wallDelta;
  }

  /** The wall seconds of this frame that its steps have used so far. */
  get wallUsed(): number {
    return this.#wallDelta - this.#wallLeft;
  }

  get alpha(): number {
    return this.inFixedStep ? 0 : this.accumulator / this.fixedDelta;
  }

  get elapsed(): number {
    return (this.tick + this.alpha) * this.fixedDelta;
  }

  /** Starts a frame, and returns the game time that will pass unless a system changes the clock. */
  beginFrame(wallDelta: number): number {
    this.frame++;
    this.inFrame = true;
    this.#wallDelta = this.#wallLeft = wallDelta;
    this.#stepsThisFrame = 0;
    this.#accumulatorAtStart = this.accumulator;
    const running = this.paused ? 0 : Math.max(0, wallDelta - this.freezeLeft);
    return this.#expectedDt = Math.min(
      running * this.#timeScale,
      this.maxStepsPerFrame * this.fixedDelta,
    );
  }

  /** Consumes wall time up to the next step, and returns whether this frame reaches it. */
  stepIsDue(): boolean {
    if (this.paused) return false;
    if (this.freezeLeft > 0) {
      const spent = Math.min(this.freezeLeft, this.#wallLeft);
      this.freezeLeft -= spent;
      this.#wallLeft -= spent;
      if (this.freezeLeft > 0) return false;
    }
    const reached = this.accumulator + this.#wallLeft * this.#timeScale;
    if (reached < this.fixedDelta - this.#tolerance) {
      this.accumulator = reached;
      return false;
    }
    // After a stall the rest of the frame is dropped, or each frame would be later than the last.
    if (this.#stepsThisFrame === this.maxStepsPerFrame) return false;
    this.#wallLeft = Math.max(
      0,
      this.#wallLeft - (this.fixedDelta - this.accumulator) / this.#timeScale,
    );
    this.accumulator = 0;
    this.#stepsThisFrame++;
    return true;
  }

  /** The game time that did pass in this frame, once its steps have run. */
  passedThisFrame(): number {
    const passed = this.#stepsThisFrame * this.fixedDelta + this.accumulator -
      this.#accumulatorAtStart;
    // The sum has rounding errors, but an ordinary frame should report exactly the delta that it
    // got.
    return Math.abs(passed - this.#expectedDt) <= this.#tolerance ? this.#expectedDt : passed;
  }
}
