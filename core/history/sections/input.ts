import * as v from "valibot";
import { type ActionState, latchedPart } from "../../loop/input/seat.ts";
import { expectDistinct } from "../save/check_graph.ts";
import { finite, text, tick, whole } from "../save/schemas.ts";
import { byName, type StateSection } from "./section.ts";

export interface InputPart {
  /** The seats that have any input. */
  readonly seats: readonly {
    readonly actions: string;
    readonly seat: number;
    readonly states: readonly ActionState[];
  }[];
}

const flags = v.pipe(whole, v.maxValue(7));

export const inputSection: StateSection<InputPart, "seats"> = {
  schema: () => ({
    seats: v.array(v.object({
      actions: text,
      seat: whole,
      states: v.array(
        v.strictTuple([text, flags, finite, finite, flags, finite, finite, flags, finite, tick]),
      ),
    })),
  }),

  capture: ({ seats }) => ({
    seats: seats.all
      .map((seat) => ({ actions: seat.actions.name, seat: seat.number, states: seat.export() }))
      .filter(({ states }) => states.length > 0),
  }),

  check: ({ seats }) => expectDistinct(seats.map(({ actions, seat }) => `${seat} ${actions}`)),

  prepareRestore: ({ seats }, state) => () => {
    seats.reset();
    for (const { actions, seat, states } of state.seats) {
      seats.named(actions, seat, states.map(([name]) => name)).import(states);
    }
  },

  listFacts({ seats }, facts) {
    const latched = seats.flatMap(({ actions, seat, states }) =>
      states.map((action) => ({
        name: `the input ${actions}.${action[0]} of seat ${seat}`,
        value: latchedPart(action),
      }))
    );
    for (const { name, value } of latched.sort(byName)) {
      if (value.some((part) => part !== 0)) facts.push({ key: name, value });
    }
  },
};
