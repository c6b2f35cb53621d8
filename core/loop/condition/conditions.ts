/**
 * The built-in run conditions. Like any `(world) => boolean`, they hold no state. `every` and
 * `hasEvents` keep their state in the system that they control, so many systems can share one
 * condition.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import { checkOptions, checkPositive, show } from "../../errors/checks.ts";
import { checkClass } from "../../ecs/registry/user_class.ts";
import type { RunCondition } from "../schedule/system.ts";
import { checkState, type State, StateValue } from "../state/state.ts";
import { schedulerOf } from "../schedule/scheduler.ts";

/** Options for {@linkcode every}. */
export interface EveryOptions {
  /**
   * Whether all events are kept until the system next runs, so that it misses none. By default they
   * are. Turn it off for a long period on a system that reads no events, to save the memory.
   */
  readonly keepEvents?: boolean;
}

/** True while the world is in any of `states`. */
export function inState(...states: [State, ...State[]]): RunCondition {
  const wanted = states.map((state) => checkState("use inState", state));
  return (world) => {
    for (const state of wanted) if (world.state(state.set) === state) return true;
    return false;
  };
}

/**
 * True once in each period of `seconds` of game time, first at the end of the first period. It
 * counts time only while it is checked, so in `and(inState(...), every(...))` it stops counting
 * outside that state.
 *
 * ```ts
 * import { every, Game, Schedules } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const ticks: number[] = [];
 * Game.boot({
 *   features: [(game) =>
 *     game.addSystem(Schedules.fixedUpdate, (world) => ticks.push(world.tick), { runIf: every(0.5) })],
 * }).step(60);
 * assertEquals(ticks, [30, 60]);
 * ```
 */
export function every(seconds: number, options: EveryOptions = {}): RunCondition {
  checkPositive("use every", "seconds", seconds);
  checkOptions("use every", options, ["keepEvents"]);
  const { keepEvents = true } = options;
  return (world) => {
    const { current, events } = schedulerOf(world);
    if (!current) {
      throw new Error(
        "Cannot check every outside a system: it keeps its time in the one that it gates",
      );
    }
    if (keepEvents) events.hold(current.reader);
    return current.advance(seconds, world.dt);
  };
}

/** True when the system has unread events of a class. They count as read once it has run. */
export function hasEvents(type: Class): RunCondition {
  checkClass("use hasEvents", type);
  return (world) => world.events(type).length > 0;
}

/** True while the world has a resource of a class. */
export function hasResource(type: Class): RunCondition {
  checkClass("use hasResource", type);
  return (world) => world.hasResource(type);
}

/** True when `condition` is false. */
export function not(condition: RunCondition): RunCondition {
  checkConditions("not", [condition]);
  return (world) => !condition(world);
}

/** True when all of `conditions` are true. Like `&&`, it stops at the first false one. */
export function and(...conditions: RunCondition[]): RunCondition {
  checkConditions("and", conditions);
  return (world) => {
    for (const condition of conditions) if (!condition(world)) return false;
    return true;
  };
}

/** True when any of `conditions` is true. Like `||`, it stops at the first true one. */
export function or(...conditions: RunCondition[]): RunCondition {
  checkConditions("or", conditions);
  return (world) => {
    for (const condition of conditions) if (condition(world)) return true;
    return false;
  };
}

const CONDITION_FACTORIES: readonly unknown[] = [
  inState,
  every,
  hasEvents,
  hasResource,
  not,
  and,
  or,
];

/**
 * Throws on two common mistakes: passing a state, or passing a factory such as `every` uncalled.
 */
export function checkCommonMistakes(action: string, conditions: readonly unknown[]): void {
  for (const condition of conditions) {
    if (condition instanceof StateValue) {
      throw new TypeError(
        `Cannot ${action}: ${condition} is a state, not a run condition. Use inState(${condition})`,
      );
    }
    if (CONDITION_FACTORIES.includes(condition)) {
      throw new TypeError(
        `Cannot ${action}: ${show(condition)} makes a run condition, but is not one. Call it`,
      );
    }
  }
}

function checkConditions(combinator: string, conditions: readonly unknown[]): void {
  checkCommonMistakes(`use ${combinator}`, conditions);
  for (const condition of conditions) {
    if (typeof condition === "function") continue;
    throw new TypeError(`Cannot use ${combinator}: ${show(condition)} is not a run condition`);
  }
}
