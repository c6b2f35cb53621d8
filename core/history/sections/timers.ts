import { isTransient, rowOf } from "../../ecs/entity/entity.ts";
import { expect } from "../save/body.ts";
import { isIndex } from "../save/check_graph.ts";
import { doubles } from "../save/schemas.ts";
import { covers } from "../snapshot/spans.ts";
import type { ClockPart } from "./clock.ts";
import type { ComponentsPart } from "./components.ts";
import type { StateSection } from "./section.ts";

export interface TimersPart {
  /** The `removeAfter` timers in firing order: row, index in `components`, due tick. */
  readonly timers: Float64Array;
}

type Uses = "removalTimers" | "clock" | "entities";

export const timersSection: StateSection<TimersPart, Uses, ClockPart & ComponentsPart> = {
  schema: () => ({ timers: doubles }),

  capture({ removalTimers, clock }, { stores }) {
    const timers: number[] = [];
    for (const tick of [...removalTimers.byTick.keys()].sort((a, b) => a - b)) {
      for (const { entity, store } of removalTimers.byTick.get(tick)!) {
        if (store.transient || isTransient(entity) || !store.isOn(entity)) continue;
        // One is overdue only if its step threw, and then it fires in the next.
        timers.push(rowOf(entity), stores.indexOf(store), Math.max(tick, clock.tick + 1));
      }
    }
    return { timers: Float64Array.from(timers) };
  },

  check({ timers, components, clock }) {
    const seen = new Set<number>();
    for (let at = 0; at < timers.length; at += 3) {
      const row = timers[at];
      const component = timers[at + 1];
      const dueTick = timers[at + 2];
      const key = row * components.length + component;
      expect(
        isIndex(component, components.length) && covers(components[component].spans, row) &&
          Math.floor(dueTick) === dueTick && dueTick > clock.tick && !seen.has(key),
        "a removeAfter timer has no component, or no time left",
      );
      seen.add(key);
    }
  },

  prepareRestore({ removalTimers, clock, entities }, { timers, clock: { tick } }, { stores }) {
    const tickBefore = clock.tick;
    return () => {
      // Presentation's timers keep the time that they had left.
      removalTimers.rewrite((timer) =>
        timer.store.transient || isTransient(timer.entity)
          ? { ...timer, dueTick: tick + Math.max(1, timer.dueTick - tickBefore) }
          : undefined
      );
      removalTimers.doneThrough = tick;
      for (let at = 0; at < timers.length; at += 3) {
        const store = stores[timers[at + 1]];
        if (store.transient) continue;
        removalTimers.add({ entity: entities.at(timers[at]), store, dueTick: timers[at + 2] });
      }
    };
  },
};
