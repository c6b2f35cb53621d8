/**
 * A **state set** names the modes that one aspect of a game can be in, and a world is in one
 * **state** of each set that was added to it. A change runs the old state's exit systems, despawns
 * the entities scoped to it, and runs the new state's enter systems.
 *
 * @module
 */
import type { Tag } from "../../ecs/component/component.ts";
import { tag } from "../../ecs/component/define.ts";
import { checkNameList, show } from "../../errors/checks.ts";
import { reserveClass } from "../../ecs/registry/user_class.ts";
import { engineSchedule, type Schedule } from "../schedule/schedule.ts";

/** One state of a set. Compare states with `===`. */
export interface State<N extends string = string> {
  /** Distinguishes it from a schedule or a tag. */
  readonly kind: "state";
  /** Its key in the set, such as `"playing"`. */
  readonly name: N;
  /** The name of the set, such as `"Status"`. */
  readonly setName: string;
}

/** A set of states, by name. */
export type States<N extends string = string> = { readonly [K in N]: State<N> };

export class StateValue implements State {
  readonly kind = "state";
  readonly #set: States;
  readonly #enter: Schedule;
  readonly #exit: Schedule;
  readonly #scope: Tag;

  constructor(readonly name: string, readonly setName: string, set: States) {
    this.#set = set;
    this.#enter = engineSchedule(`onEnter(${this})`);
    this.#exit = engineSchedule(`onExit(${this})`);
    this.#scope = tag(`despawnOnExit(${this})`);
    Object.freeze(this);
  }

  get set(): States {
    return this.#set;
  }

  get enter(): Schedule {
    return this.#enter;
  }

  get exit(): Schedule {
    return this.#exit;
  }

  get scope(): Tag {
    return this.#scope;
  }

  toString(): string {
    return `${this.setName}.${this.name}`;
  }
}

reserveClass(StateValue, "It is a state. To scope an entity to it, pass despawnOnExit(state)");

export function checkState(action: string, state: unknown): StateValue {
  if (state instanceof StateValue) return state;
  throw new TypeError(
    `Cannot ${action}: ${show(state)} is not a state. Pass one such as Status.playing`,
  );
}

/**
 * Defines a set of states.
 *
 * ```ts
 * import { Game, states } from "@basalt/core";
 * import { assertStrictEquals } from "@std/assert";
 *
 * const Status = states("Status", ["playing", "lost"]);
 * const game = Game.boot({ features: [(game) => game.addState(Status.playing)] });
 * game.world.setState(Status.lost);
 * game.step();
 * assertStrictEquals(game.world.state(Status), Status.lost);
 * ```
 */
export function states<const N extends string>(name: string, names: readonly N[]): States<N> {
  checkNameList("define states", name, names);
  const set = {};
  for (const key of names) {
    Object.defineProperty(set, key, { value: new StateValue(key, name, set), enumerable: true });
  }
  return Object.freeze(set) as States<N>;
}

/**
 * The schedule that runs when `state` is entered. For an initial state, that is after `startup`.
 */
export function onEnter(state: State): Schedule {
  return checkState("use onEnter", state).enter;
}

/** The schedule that runs when `state` is left, while its scoped entities still exist. */
export function onExit(state: State): Schedule {
  return checkState("use onExit", state).exit;
}

/** A tag that despawns its entity when `state` is next left. */
export function despawnOnExit(state: State): Tag {
  return checkState("use despawnOnExit", state).scope;
}
