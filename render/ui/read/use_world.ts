import type { Game, State, States, World } from "@basalt/core";
import { ChangeScope, checkNonNegative, checkOptions, refuse } from "@basalt/core/support";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { useFrame, useGame } from "./game_scope.ts";
import {
  capture,
  type CapturedValue,
  isUnchanged,
  materialize,
  type Selected,
} from "./captured_value.ts";

/** How a selected value is watched. */
export interface SelectOptions<T> {
  /** Returns whether the value is unchanged. It replaces the default comparison of contents. */
  readonly equals?: (previous: Selected<T>, next: Selected<T>) => boolean;
  /** Wall seconds between runs of an expensive `select`. By default it runs after each frame. */
  readonly every?: number;
}

/** One widget's selected value. */
class Selection<T> {
  captured: CapturedValue | undefined;
  /** Wall seconds since `select` ran. */
  age = 0;
  /** `select` also runs during a render, where it must get the answers that it got after the frame. */
  readonly changes: ChangeScope;

  constructor(readonly game: Game, readonly subject: unknown, public select: (world: World) => T) {
    this.changes = new ChangeScope(game.world);
  }

  /** Runs `select` again, and returns whether the value changed. */
  refresh(equals: SelectOptions<T>["equals"]): boolean {
    const { captured } = this;
    const value = this.changes.read(() => materialize(this.select(this.game.world)));
    this.age = 0;
    if (
      captured &&
      (equals?.(captured.value as Selected<T>, value as Selected<T>) ??
        isUnchanged(captured, value))
    ) {
      return false;
    }
    this.captured = capture(value);
    return true;
  }
}

/**
 * Returns any value from the world. `select` runs after each frame, and the widget re-renders only
 * if the value changed.
 */
export function useWorld<T>(
  select: (world: World) => T,
  options: SelectOptions<T> = {},
): Selected<T> {
  return useSelection(undefined, select, options);
}

/** Like `useWorld`, but it selects again as soon as `subject` changes, regardless of `every`. */
export function useSelection<T>(
  subject: unknown,
  select: (world: World) => T,
  options: SelectOptions<T>,
): Selected<T> {
  const action = "read the world";
  if (typeof select !== "function") refuse(action, "select", "a function", select);
  checkOptions(action, options, ["equals", "every"]);
  const { equals, every = 0 } = options;
  if (equals !== undefined && typeof equals !== "function") {
    refuse(action, "equals", "a function", equals);
  }
  checkNonNegative(action, "every", every);

  const game = useGame();
  const selectionRef = useRef<Selection<T> | undefined>(undefined);
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  if (selectionRef.current?.game !== game || selectionRef.current.subject !== subject) {
    selectionRef.current?.changes.dispose();
    selectionRef.current = new Selection(game, subject, select);
  }
  useLayoutEffect(() => () => selectionRef.current!.changes.dispose(), []);
  const selection = selectionRef.current;
  // A different function may close over different props.
  const isStale = selection.select !== select && every === 0;
  selection.select = select;
  if (!selection.captured || isStale) selection.refresh(equals);

  useFrame(({ dt, jumped }) => {
    selection.age += dt;
    // Allow for rounding error in the sum of deltas.
    if (!jumped && selection.age < every * (1 - 1e-9)) return;
    selection.changes.advance();
    try {
      if (!selection.refresh(equals)) return;
    } catch {
      // Let it throw again during the render, where an error boundary can catch it. A parent may
      // unmount the widget first.
      selection.captured = undefined;
    }
    render();
  });
  return selection.captured!.value as Selected<T>;
}

/** Returns the current state of a state set. */
export function useGameState<N extends string>(set: States<N>): State<N> {
  return useWorld((world) => world.state(set));
}
