import type { Game, State, States, World } from "@basalt/core";
import { checkNonNegative, checkOptions, refuse } from "@basalt/core/support";
import { useReducer, useRef } from "preact/hooks";
import { useFrame, useGame } from "./game_scope.ts";
import { isAsKept, keep, type Kept, type Selected, settle } from "./kept.ts";

/** How a selected value is watched. */
export interface SelectOptions<T> {
  /** Says whether the value is unchanged, in place of comparing its contents. */
  readonly equals?: (previous: Selected<T>, next: Selected<T>) => boolean;
  /** Wall seconds between runs of `select`, for a heavy one. By default it runs after each frame. */
  readonly every?: number;
}

/** One widget's selected value. */
class Selection<T> {
  kept: Kept | undefined;
  /** Wall seconds since `select` ran. */
  age = 0;

  constructor(readonly game: Game, readonly subject: unknown, public select: (world: World) => T) {}

  /** Selects again, and says whether the value changed. */
  refresh(equals: SelectOptions<T>["equals"]): boolean {
    const { kept } = this;
    const value = settle(this.select(this.game.world));
    this.age = 0;
    if (
      kept && (equals?.(kept.value as Selected<T>, value as Selected<T>) ?? isAsKept(kept, value))
    ) {
      return false;
    }
    this.kept = keep(value);
    return true;
  }
}

/** Any value from the world. `select` runs after each frame, and the widget renders only if the value changed. */
export function useWorld<T>(
  select: (world: World) => T,
  options: SelectOptions<T> = {},
): Selected<T> {
  return useSelection(undefined, select, options);
}

/** As `useWorld`, but it starts afresh for another `subject`, however seldom it polls. */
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
  const held = useRef<Selection<T> | undefined>(undefined);
  const [, render] = useReducer((count: number, _: void) => count + 1, 0);
  if (held.current?.game !== game || held.current.subject !== subject) {
    held.current = new Selection(game, subject, select);
  }
  const selection = held.current;
  // Another function may close over other props.
  const isStale = selection.select !== select && every === 0;
  selection.select = select;
  if (!selection.kept || isStale) selection.refresh(equals);

  useFrame(({ dt, jumped }) => {
    selection.age += dt;
    // A sum of deltas falls a hair short of its exact value.
    if (!jumped && selection.age < every * (1 - 1e-9)) return;
    try {
      if (!selection.refresh(equals)) return;
    } catch {
      // It throws again in the render, where a boundary can catch it, unless a parent drops it first.
      selection.kept = undefined;
    }
    render();
  });
  return selection.kept!.value as Selected<T>;
}

/** The present state of a set. */
export function useGameState<N extends string>(set: States<N>): State<N> {
  return useWorld((world) => world.state(set));
}
