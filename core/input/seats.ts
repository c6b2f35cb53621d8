import { checkWhole, show } from "../errors/checks.ts";
import type { GameClock } from "../time/game_clock.ts";
import type { Actions } from "./input.ts";
import { Seat } from "./seat.ts";

/** A world's input. Each seat is made when it is first used. */
export class Seats {
  readonly byActions: Map<Actions, Map<number, Seat>> = new Map();
  readonly #all: Seat[] = [];

  constructor(readonly clock: GameClock) {}

  of(actions: Actions, seat = 0): Seat {
    return this.byActions.get(actions)?.get(seat) ?? this.#create(actions, seat);
  }

  reset(): void {
    for (const seat of this.#all) seat.reset();
  }

  beginFrame(): void {
    for (const seat of this.#all) seat.beginFrame();
  }

  latch(): void {
    for (const seat of this.#all) seat.latch();
  }

  #create(actions: Actions, number: number): Seat {
    if (actions?.kind !== "actions") {
      throw new TypeError(
        `Cannot get input: ${show(actions)} is not a list of actions. Pass what actions() returned`,
      );
    }
    checkWhole("get input", "the seat", number);
    const seat = new Seat(actions, this.clock);
    this.byActions.set(actions, (this.byActions.get(actions) ?? new Map()).set(number, seat));
    this.#all.push(seat);
    return seat;
  }
}
