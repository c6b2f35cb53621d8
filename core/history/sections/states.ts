import * as v from "valibot";
import { text } from "../save/schemas.ts";
import { byName, type StateSection } from "./section.ts";

export interface StatesPart {
  /** One for each set of states. */
  readonly states: readonly {
    readonly name: string;
    readonly current: string;
    readonly previous: string | null;
    readonly next: string | null;
  }[];
}

export const statesSection: StateSection<StatesPart, "states"> = {
  schema: () => ({
    states: v.array(
      v.object({ name: text, current: text, previous: v.nullable(text), next: v.nullable(text) }),
    ),
  }),

  capture: ({ states }) => ({
    states: [...states.slots.values()].map(({ current, previous, next }) => ({
      name: current.setName,
      current: current.name,
      previous: previous?.name ?? null,
      next: next?.name ?? null,
    })),
  }),

  prepareRestore({ states }, state, { resolver }) {
    const saved = new Map(state.states.map(({ name, current, previous, next }) => {
      const find = (key: string | null) => key === null ? undefined : resolver.stateOf(name, key);
      const slot = resolver.slotOf(name);
      return [slot, { current: find(current)!, previous: find(previous), next: find(next) }];
    }));
    return () => states.restore(saved);
  },

  listFacts({ states }, facts) {
    for (const { name, current, previous, next } of states.toSorted(byName)) {
      facts.push({
        key: `the state ${name} (now, before, next)`,
        value: [current, previous, next],
      });
    }
  },
};
