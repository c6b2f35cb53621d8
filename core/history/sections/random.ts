import * as v from "valibot";
import { GameRandom } from "../../math/game_random.ts";
import { malformed } from "../save/body.ts";
import { whole } from "../save/schemas.ts";
import type { StateSection } from "./section.ts";

export interface RandomPart {
  readonly random: readonly number[];
}

export const randomSection: StateSection<RandomPart, "random"> = {
  schema: () => ({ random: v.array(whole) }),

  capture: ({ random }) => ({ random: random.getState() }),

  check({ random }) {
    try {
      new GameRandom(0).setState(random);
    } catch {
      throw malformed("its random stream has an impossible state");
    }
  },

  prepareRestore: ({ random }, state) => () => random.setState(state.random),

  listFacts: ({ random }, facts) => facts.push({ key: "the random stream", value: random }),
};
