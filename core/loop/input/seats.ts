import { checkWhole, show } from "../../errors/checks.ts";
import type { GameClock } from "../time/game_clock.ts";
import type { Actions } from "./input.ts";
import { Seat } from "./seat.ts";

/** A world's input. Each seat is made when it is first used. */
export class Seats {
  readonly all: Seat[] = [];
  readonly #byActions = new Map<Actions, Map<number, Seat>>();
  /** Every seat, by its number and the name of its actions. Some are placeholders. */
  readonly #byKey = new Map<string, Seat>();
  /** The lists of actions that the game has used since it last started. */
  readonly #inUse = new Map<string, Actions>();

  constructor(readonly clock: GameClock) {}

  of(actions: Actions, seat = 0): Seat {
    return this.#byActions.get(actions)?.get(seat) ?? this.#create(actions, seat);
  }

  /**
   * The seat that a save or a recording names. If the game has not used those actions yet, it is a
   * placeholder with the actions in `names`. The real seat copies its state on first use.
   */
  named(actionsName: string, number: number, names: readonly string[]): Seat {
    const actions = this.#inUse.get(actionsName);
    const placeholder = this.#byKey.get(`${number} ${actionsName}`);
    if (actions) return this.of(actions, number);
    const all = [...new Set([...placeholder?.actions.names ?? [], ...names])];
    if (placeholder?.actions.names.length === all.length) return placeholder;
    return this.#add({ kind: "actions", name: actionsName, names: all, bufferWindow: 0 }, number);
  }

  /** Clears all input. */
  reset(): void {
    for (const seat of this.all) seat.reset();
  }

  /** Features may define new actions when they are installed again. */
  restart(): void {
    this.reset();
    this.#inUse.clear();
    this.#byActions.clear();
  }

  beginFrame(): void {
    for (const seat of this.all) seat.beginFrame();
  }

  latch(): void {
    for (const seat of this.all) seat.latch();
  }

  #create(actions: Actions, number: number): Seat {
    if (actions?.kind !== "actions") {
      throw new TypeError(
        `Cannot get input: ${show(actions)} is not a list of actions. Pass what actions() returned`,
      );
    }
    checkWhole("get input", "the seat", number);
    if ((this.#inUse.get(actions.name) ?? actions) !== actions) {
      throw new Error(
        `Cannot get input: two lists of actions are both named ${actions.name}. Rename one`,
      );
    }
    const known = this.#byKey.get(`${number} ${actions.name}`);
    const seat = known?.actions === actions ? known : this.#add(actions, number);
    this.#inUse.set(actions.name, actions);
    this.#byActions.set(actions, (this.#byActions.get(actions) ?? new Map()).set(number, seat));
    return seat;
  }

  /**
   * Makes a seat. If one with the same key exists, the new seat replaces it and copies its state.
   */
  #add(actions: Actions, number: number): Seat {
    const key = `${number} ${actions.name}`;
    const replaced = this.#byKey.get(key);
    const seat = new Seat(actions, number, this.clock);
    if (replaced) seat.import(replaced.export());
    this.all[replaced ? this.all.indexOf(replaced) : this.all.length] = seat;
    this.#byKey.set(key, seat);
    return seat;
  }
}
