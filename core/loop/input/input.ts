/**
 * **Actions** name what a player can do, whatever the device. Each **seat** (a player; 0 by default)
 * has its own input. The host writes it at any time, and each fixed step begins by **latching** what
 * was written since the last, so a step's input cannot change while it runs.
 *
 * Presses, releases and deltas are seen once by each kind of schedule. A fixed step sees those that
 * it latched. A per-frame schedule sees those that the steps of its frame latched.
 *
 * @module
 */
import { checkNameList, checkNonNegative, checkOptions } from "../../errors/checks.ts";

/** A named list of actions. Any action can serve as a button, an axis or both. */
export interface Actions<N extends string = string> {
  /** Distinguishes it from other definitions. */
  readonly kind: "actions";
  /** The name used in errors and recordings. */
  readonly name: string;
  /** The names of the actions. */
  readonly names: readonly N[];
  /** How many game seconds a buffered press lasts by default. */
  readonly bufferWindow: number;
}

/** Options for {@linkcode actions}. */
export interface ActionOptions {
  /** How many game seconds a buffered press lasts. By default 0.15. */
  readonly bufferWindow?: number;
}

/** One seat's actions, as buttons. */
export interface Buttons<N extends string = string> {
  /**
   * Presses or releases a button, for the next step. A press during a pause holds the button down,
   * but does not trigger `justPressed`.
   */
  setPressed(action: N, pressed: boolean): void;
  /** Presses and releases a button, which exactly one step sees. */
  tap(action: N): void;
  /** Whether the button is down. A tap counts as down for its one step. */
  pressed(action: N): boolean;
  /** Whether the button has just been pressed. */
  justPressed(action: N): boolean;
  /** Whether the button has just been released. */
  justReleased(action: N): boolean;
}

/** One seat's actions, as axes. */
export interface Axes<N extends string = string> {
  /** Sets an axis, such as a stick. It keeps its value until it is set again. */
  setValue(action: N, value: number): void;
  /** The latched value. */
  value(action: N): number;
  /**
   * Adds to a delta axis, such as mouse look. The sum reaches exactly one step. It is ignored
   * during a pause.
   */
  addDelta(action: N, amount: number): void;
  /** The latched sum. */
  delta(action: N): number;
  /**
   * The sum that no step has latched yet, for a camera that must not lag. Never use it in rules.
   */
  pendingDelta(action: N): number;
}

/**
 * One seat's recent presses. Their window is in game time, so it does not run down during a
 * hit-stop.
 */
export interface InputBuffer<N extends string = string> {
  /** Whether there is an unused press at most `window` game seconds old. */
  has(action: N, window?: number): boolean;
  /** Like `has`, but also marks the press as used. */
  consume(action: N, window?: number): boolean;
  /** Discards all buffered presses. */
  clear(): void;
}

/**
 * One seat's input for one tick. It is plain JSON, and leaves out the actions that have no input.
 */
export interface TickInput<N extends string = string> {
  /** The buttons that are down. */
  readonly held?: readonly N[];
  /** The buttons that went down since the tick before. A tap is here but not in `held`. */
  readonly pressed?: readonly N[];
  /** The axes that are not 0. */
  readonly values?: { readonly [K in N]?: number };
  /** The delta axes that are not 0. */
  readonly deltas?: { readonly [K in N]?: number };
}

/** One seat's whole input, for sending it elsewhere. */
export interface SeatInput<N extends string = string> {
  /** What the running step latched, or the last one. */
  capture(): TickInput<N>;
  /** What the next step would latch. */
  pending(): TickInput<N>;
  /** Replaces what the next step will latch, even in a pause. Bad input changes nothing. */
  apply(input: TickInput<N>): void;
}

/**
 * Defines a list of actions.
 *
 * ```ts
 * import { actions, Game } from "@basalt/core";
 * import { assert, assertFalse } from "@std/assert";
 *
 * const Action = actions("Action", ["jump", "moveX"]);
 * const game = Game.boot(), buttons = game.world.buttons(Action);
 * buttons.tap("jump");
 * game.step();
 * assert(buttons.justPressed("jump"));
 * game.step();
 * assertFalse(buttons.justPressed("jump"));
 * ```
 */
export function actions<const N extends string>(
  name: string,
  names: readonly N[],
  options: ActionOptions = {},
): Actions<N> {
  checkNameList("define actions", name, names);
  checkOptions(`define ${name}`, options, ["bufferWindow"]);
  const { bufferWindow = 0.15 } = options;
  checkNonNegative(`define ${name}`, "bufferWindow", bufferWindow);
  return Object.freeze({ kind: "actions", name, names: Object.freeze([...names]), bufferWindow });
}
