import { checkFinite, checkNonNegative, checkOptions, show } from "../../errors/checks.ts";
import type { GameClock } from "../time/game_clock.ts";
import { ROUNDING } from "../../math/steps.ts";
import type { Actions, Axes, Buttons, InputBuffer, SeatInput, TickInput } from "./input.ts";

export const HELD = 1;
export const PRESSED = 2;
const RELEASED = 4;

/** One action's whole state, as snapshots keep it. */
export type ActionState = readonly [
  name: string,
  ...next: [flags: number, value: number, delta: number],
  ...step: [flags: number, value: number, delta: number],
  ...frame: [flags: number, delta: number],
  bufferedAt: number,
];

/** What the next step will latch of one action, as recordings keep it. */
export type PendingAction = readonly [name: string, flags: number, value: number, delta: number];

/** The part of an action's state that belongs to the simulation. */
export function latchedPart(state: ActionState): number[] {
  return [state[4], state[5], state[6], state[9]];
}

function isAtRest(state: readonly (string | number)[]): boolean {
  return state.every((part, index) => index === 0 || part === 0);
}

/** The state of every action at one stage: pending, latched by a step, or summed over a frame. */
export class InputState {
  readonly flags: Uint8Array;
  readonly values: Float64Array;
  readonly deltas: Float64Array;

  constructor(count: number) {
    this.flags = new Uint8Array(count);
    this.values = new Float64Array(count);
    this.deltas = new Float64Array(count);
  }

  get isAtRest(): boolean {
    const { flags, values, deltas } = this;
    for (let index = 0; index < flags.length; index++) {
      if (flags[index] !== 0 || values[index] !== 0 || deltas[index] !== 0) return false;
    }
    return true;
  }
}

/** One player's input for one list of actions. Users see it through four narrower interfaces. */
export class Seat implements Buttons, Axes, InputBuffer, SeatInput {
  /** What the host has written. */
  next: InputState;
  /** What the last step latched. */
  readonly step: InputState;
  /** What this frame's steps latched, together. */
  readonly frame: InputState;
  /** The tick of each action's last unused press, or 0. */
  readonly bufferedAt: Float64Array;
  /** 1 for each action that a step, such as a bot's, wrote last, and 0 if the host did. */
  readonly isWrittenByStep: Uint8Array;
  readonly #indexes: Map<string, number>;

  constructor(readonly actions: Actions, readonly number: number, readonly clock: GameClock) {
    const count = actions.names.length;
    this.next = new InputState(count);
    this.step = new InputState(count);
    this.frame = new InputState(count);
    this.bufferedAt = new Float64Array(count);
    this.isWrittenByStep = new Uint8Array(count);
    this.#indexes = new Map(actions.names.map((name, index) => [name, index]));
  }

  reset(): void {
    for (const { flags, values, deltas } of [this.next, this.step, this.frame]) {
      for (const array of [flags, values, deltas]) array.fill(0);
    }
    this.clear();
  }

  /** The state of each action that has a non-zero value. */
  export(): ActionState[] {
    const { next, step, frame } = this;
    return this.actions.names.map((name, at): ActionState => [
      name,
      next.flags[at],
      next.values[at],
      next.deltas[at],
      step.flags[at],
      step.values[at],
      step.deltas[at],
      frame.flags[at],
      frame.deltas[at],
      this.bufferedAt[at],
    ]).filter((state) => !isAtRest(state));
  }

  /** Loads exported states. An action that the game no longer has is ignored. */
  import(states: readonly ActionState[]): void {
    const { next, step, frame, bufferedAt } = this;
    const arrays = [
      next.flags,
      next.values,
      next.deltas,
      step.flags,
      step.values,
      step.deltas,
      frame.flags,
      frame.deltas,
      bufferedAt,
    ];
    for (const [name, ...parts] of states) {
      const at = this.#indexes.get(name);
      if (at !== undefined) arrays.forEach((array, part) => array[at] = parts[part]);
    }
  }

  /** Discards the input written since the last step, so that the next step continues from it. */
  dropPending(): void {
    const { next, step } = this;
    for (let at = 0; at < next.flags.length; at++) next.flags[at] = step.flags[at] & HELD;
    next.values.set(step.values);
    next.deltas.fill(0);
  }

  /** Clears the input for the next step. */
  releaseAll(): void {
    this.next = new InputState(this.actions.names.length);
  }

  /** Applies recorded input. An action that the game no longer has is ignored. */
  setPending([name, flags, value, delta]: PendingAction): void {
    const { next } = this;
    const at = this.#indexes.get(name);
    if (at !== undefined) {
      [next.flags[at], next.values[at], next.deltas[at]] = [flags, value, delta];
    }
  }

  latch(): void {
    const { next, step, frame } = this;
    for (let index = 0; index < next.flags.length; index++) {
      const wasHeld = step.flags[index] & HELD;
      const held = next.flags[index] & HELD;
      const pressed = next.flags[index] & PRESSED;
      // If it was held and is pressed again, it was released in between.
      const released = (wasHeld && pressed) || ((wasHeld || pressed) && !held) ? RELEASED : 0;
      step.flags[index] = held | pressed | released;
      frame.flags[index] = (frame.flags[index] & ~HELD) | step.flags[index];
      next.flags[index] = held;
      if (pressed) this.bufferedAt[index] = this.clock.tick;
      step.values[index] = next.values[index];
      frame.deltas[index] += step.deltas[index] = next.deltas[index];
      next.deltas[index] = 0;
    }
  }

  beginFrame(): void {
    const { flags, deltas } = this.frame;
    for (let index = 0; index < flags.length; index++) {
      flags[index] &= HELD;
      deltas[index] = 0;
    }
  }

  setPressed(action: string, pressed: boolean): void {
    const index = this.#indexToWrite(action);
    const { flags } = this.next;
    if (typeof pressed !== "boolean") {
      throw new TypeError(
        `Cannot set the button ${action}: expected true or false, but got ${show(pressed)}`,
      );
    }
    if (!pressed) flags[index] &= ~HELD;
    else if (!(flags[index] & HELD)) flags[index] |= this.clock.paused ? HELD : HELD | PRESSED;
  }

  tap(action: string): void {
    const index = this.#indexToWrite(action);
    if (!this.clock.paused) this.next.flags[index] |= PRESSED;
  }

  pressed(action: string): boolean {
    return this.#hasFlags(action, HELD | PRESSED);
  }

  justPressed(action: string): boolean {
    return this.#hasFlags(action, PRESSED);
  }

  justReleased(action: string): boolean {
    return this.#hasFlags(action, RELEASED);
  }

  setValue(action: string, value: number): void {
    const index = this.#indexToWrite(action);
    checkFinite("set an axis", action, value);
    // Adding 0 turns -0 into 0, as capturing and reapplying the input would.
    this.next.values[index] = value + 0;
  }

  value(action: string): number {
    return this.step.values[this.#indexOf(action)];
  }

  addDelta(action: string, amount: number): void {
    const index = this.#indexToWrite(action);
    checkFinite("add to a delta axis", action, amount);
    if (this.clock.paused) return;
    checkFinite("add to a delta axis", `the sum of ${action}`, this.next.deltas[index] + amount);
    this.next.deltas[index] += amount;
  }

  delta(action: string): number {
    return (this.clock.inFixedStep ? this.step : this.frame).deltas[this.#indexOf(action)];
  }

  pendingDelta(action: string): number {
    return this.next.deltas[this.#indexOf(action)];
  }

  has(action: string, window: number = this.actions.bufferWindow): boolean {
    checkNonNegative("read a buffered press", "window", window);
    const pressedAt = this.bufferedAt[this.#indexOf(action)];
    const { tick, fixedDelta } = this.clock;
    return pressedAt > 0 && tick - pressedAt <= window / fixedDelta + ROUNDING;
  }

  consume(action: string, window?: number): boolean {
    if (!this.has(action, window)) return false;
    this.bufferedAt[this.#indexOf(action)] = 0;
    return true;
  }

  clear(): void {
    this.bufferedAt.fill(0);
  }

  capture(): TickInput {
    return this.#toValue(this.step);
  }

  pending(): TickInput {
    return this.#toValue(this.next);
  }

  apply(input: TickInput): void {
    const action = "apply input";
    const stage = new InputState(this.actions.names.length);
    checkOptions(action, input, ["held", "pressed", "values", "deltas"]);
    for (const [key, flag] of [["held", HELD], ["pressed", PRESSED]] as const) {
      const names = input[key] ?? [];
      if (!Array.isArray(names)) {
        throw new TypeError(`Cannot ${action}: ${key} must be a list, but is ${show(names)}`);
      }
      for (const name of names) stage.flags[this.#indexOf(name)] |= flag;
    }
    for (const key of ["values", "deltas"] as const) {
      const axes = input[key] ?? {};
      if (typeof axes !== "object") {
        throw new TypeError(`Cannot ${action}: ${key} must be an object, but is ${show(axes)}`);
      }
      for (const [name, value = 0] of Object.entries(axes)) {
        const index = this.#indexOf(name);
        checkFinite(action, name, value);
        stage[key][index] = value + 0;
      }
    }
    this.next = stage;
    this.isWrittenByStep.fill(Number(this.clock.inFixedStep));
  }

  #toValue(stage: InputState): TickInput {
    const { names } = this.actions;
    const value: { -readonly [K in keyof TickInput]: TickInput[K] } = {};
    for (const [key, flag] of [["held", HELD], ["pressed", PRESSED]] as const) {
      const buttons = names.filter((_, index) => stage.flags[index] & flag);
      if (buttons.length > 0) value[key] = buttons;
    }
    for (const key of ["values", "deltas"] as const) {
      const axes = names.map((name, index) => [name, stage[key][index]]).filter(([, amount]) =>
        amount !== 0
      );
      if (axes.length > 0) value[key] = Object.fromEntries(axes);
    }
    return value;
  }

  #hasFlags(action: string, flags: number): boolean {
    return ((this.clock.inFixedStep ? this.step : this.frame).flags[this.#indexOf(action)] &
      flags) !== 0;
  }

  #indexToWrite(action: string): number {
    const index = this.#indexOf(action);
    this.isWrittenByStep[index] = this.clock.inFixedStep ? 1 : 0;
    return index;
  }

  #indexOf(action: string): number {
    const index = this.#indexes.get(action);
    if (index !== undefined) return index;
    const { name, names } = this.actions;
    throw new TypeError(
      `Cannot use the action ${show(action)}: ${name} has only ${names.join(", ")}`,
    );
  }
}
