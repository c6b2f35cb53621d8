import { checkNonNegative, show } from "../errors/checks.ts";
import { addTime } from "./game_time.ts";
import { writable } from "./writable.ts";

/**
 * A state machine for one object, such as an enemy or a door. It tracks the current state and the
 * time spent in it.
 *
 * `go` changes `current` immediately. The **edges**, `justEntered` and `justExited`, change only in
 * `tick`, which reports what happened since the previous tick. Code that checks them once per step
 * therefore sees each edge exactly once, wherever in the step `go` was called.
 *
 * @example
 * ```ts
 * import { Machine } from "@basalt/core";
 * import { assert, assertEquals, assertFalse } from "@std/assert";
 *
 * const door = new Machine<"shut" | "open">("shut");
 * door.tick(0.25);
 * door.go("open");
 * assertEquals(door.current, "open");
 *
 * door.tick(0.25);
 * assert(door.justExited("shut") && door.justEntered("open"));
 * door.tick(0.25);
 * assertFalse(door.justEntered("open"));
 * assertEquals(door.elapsed, 0.5);
 * ```
 */
export class Machine<State extends string | number> {
  /** The state it is in. */
  readonly current: State;
  /** The state it was in before the latest change, if there was one. */
  readonly previous: State | undefined = undefined;
  /** The seconds ticked since it entered the current state. */
  readonly elapsed: number = 0;
  /** Whether the next tick has an entry to report. */
  private pending = true;
  /** The state at the latest tick, which is the one that the next change exits. */
  private ticked: State | undefined = undefined;
  private entered = false;
  private exited: State | undefined = undefined;

  /** Starts in a state. The first tick reports it as entered. */
  constructor(initial: State) {
    checkState("create a Machine", initial);
    this.current = initial;
  }

  /**
   * Changes state, and returns whether it changed. Going to the current state does nothing, so this
   * is safe to call in every step. If there are several changes between two ticks, the edges report
   * only the net change.
   */
  go(state: State): boolean {
    checkState("change the state of a Machine", state);
    if (state === this.current) return false;
    this.enter(state);
    return true;
  }

  /** Exits the current state and enters it again, which zeroes `elapsed`. */
  restart(): void {
    this.enter(this.current);
  }

  /** Advances `elapsed` by `dt` seconds, and updates the edges. */
  tick(dt: number): void {
    checkNonNegative("tick a Machine", "dt", dt);
    writable(this as Machine<State>).elapsed = addTime(this.elapsed, dt);
    this.entered = this.pending;
    this.exited = this.pending ? this.ticked : undefined;
    this.ticked = this.current;
    this.pending = false;
  }

  /** Whether the latest tick was the first in `state`, or in any state if none is given. */
  justEntered(state?: State): boolean {
    return this.entered && (state === undefined || state === this.ticked);
  }

  /** Whether the latest tick was the first after `state`, or after any state if none is given. */
  justExited(state?: State): boolean {
    return this.exited !== undefined && (state === undefined || state === this.exited);
  }

  /** Makes a change, for the next tick to report. */
  private enter(state: State): void {
    const self = writable(this as Machine<State>);
    self.previous = this.current;
    self.current = state;
    self.elapsed = 0;
    this.pending = true;
  }
}

function checkState(action: string, state: string | number): void {
  if (typeof state === "string" || Number.isFinite(state)) return;
  throw new TypeError(
    `Cannot ${action}: a state must be a string or a finite number, but is ${show(state)}. ` +
      "Name the state, and keep its data beside the machine",
  );
}
