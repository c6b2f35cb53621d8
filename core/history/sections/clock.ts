import * as v from "valibot";
import type { ClockState } from "../../loop/time/game_clock.ts";
import { expect } from "../save/body.ts";
import { nonNegative, positive, tick } from "../save/schemas.ts";
import type { StateSection } from "./section.ts";

export interface ClockPart {
  readonly fixedDelta: number;
  readonly clock: ClockState;
}

export const clockSection: StateSection<ClockPart, "clock"> = {
  schema: () => ({
    fixedDelta: positive,
    clock: v.object({
      tick,
      frame: tick,
      accumulator: nonNegative,
      freezeLeft: nonNegative,
      timeScale: nonNegative,
      paused: v.boolean(),
    }),
  }),

  capture: ({ clock }) => ({ fixedDelta: clock.fixedDelta, clock: clock.capture() }),

  check({ clock, fixedDelta }) {
    expect(clock.accumulator <= fixedDelta, "its clock is more than a step behind");
  },

  prepareRestore({ clock }, state) {
    if (state.fixedDelta !== clock.fixedDelta) {
      throw new Error(
        `its fixed step is ${state.fixedDelta} s, but this game's is ${clock.fixedDelta} s`,
      );
    }
    return () => clock.restore(state.clock);
  },

  // The rest of the clock depends on the frame rate.
  listFacts: ({ clock }, facts) => facts.push({ key: "the tick", value: [clock.tick] }),
};
