import type { Stores } from "../../ecs/component/stores.ts";
import { show } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import { Matches, SIMULATED, TRANSIENT } from "../../ecs/query/matches.ts";
import type { Scheduler } from "../schedule/scheduler.ts";
import { checkState, type State, type States, StateValue } from "./state.ts";

/** How many further state changes one change may trigger through enter and exit systems. */
const MAX_CHAIN = 100;

export interface StateSlot {
  readonly initial: StateValue;
  current: StateValue;
  previous: StateValue | undefined;
  next: StateValue | undefined;
  /** Whether `next` was requested in a fixed step, and so applies at that step's end. */
  requestedInStep: boolean;
}

/** The state that a world is in, for each set that it has. */
export class StateMachines {
  readonly slots: Map<States, StateSlot> = new Map();
  #anyRequested = false;

  constructor(readonly scheduler: Scheduler, readonly stores: Stores) {}

  add(initial: State): void {
    const current = checkState("add a state", initial);
    // By name, since that is how saves tell them apart.
    if ([...this.slots.values()].some((slot) => slot.current.setName === current.setName)) {
      throw new Error(`Cannot add the state ${current}: the game already has a ${current.setName}`);
    }
    this.slots.set(current.set, {
      initial: current,
      current,
      previous: undefined,
      next: undefined,
      requestedInStep: false,
    });
  }

  slotOf(set: States): StateSlot {
    const slot = this.slots.get(set);
    if (slot) return slot;
    const first = Object.values(set ?? {})[0];
    throw first instanceof StateValue
      ? new Error(
        `Cannot use the states ${first.setName}: the game has none. Call game.addState(${first}) in a feature`,
      )
      : new TypeError(
        `Cannot get a state: ${show(set)} is not a set of states. Pass what states() returned`,
      );
  }

  request(state: State, inStep: boolean): void {
    const next = checkState("set a state", state);
    const slot = this.slotOf(next.set);
    slot.next = next;
    slot.requestedInStep = inStep;
    this.#anyRequested = true;
  }

  /** Puts each set in its saved state, or else its initial state, without running any system. */
  restore(saved: ReadonlyMap<StateSlot, Pick<StateSlot, "current" | "previous" | "next">>): void {
    for (const slot of this.slots.values()) {
      const first = { current: slot.initial, previous: undefined, next: undefined };
      Object.assign(slot, saved.get(slot) ?? first, { requestedInStep: false });
      if (slot.next) this.#anyRequested = true;
    }
  }

  enterFirstStates(): void {
    for (const { current } of this.slots.values()) this.scheduler.run(current.enter);
  }

  /** At the end of a step, applies the changes requested in it. Before a frame, applies all. */
  applyChanges(inStep: boolean): void {
    for (let round = 0; this.#anyRequested; round++) {
      const requested = [...this.slots.values()].filter((slot) => slot.next !== undefined);
      this.#anyRequested = requested.length > 0;
      const due = requested.filter((slot) => slot.requestedInStep || !inStep);
      if (due.length === 0) return;
      if (round === MAX_CHAIN) {
        for (const slot of due) slot.next = undefined;
        throw new Error(
          `Cannot settle on a ${due[0].current.setName}: enter and exit systems have changed it ` +
            `${MAX_CHAIN} times in a row`,
        );
      }
      for (const slot of due) this.#change(slot);
    }
  }

  #change(slot: StateSlot): void {
    const { scheduler } = this;
    const from = slot.current;
    const to = slot.next!;
    slot.next = undefined;
    if (to === from) return;
    // Every stage runs even if one throws, so that the change is never half made.
    runAll([
      () => scheduler.run(from.exit),
      () => this.#despawnScoped(from),
      () => {
        slot.previous = from;
        slot.current = to;
        scheduler.run(to.enter);
      },
    ]);
  }

  /** This uses no query, because a query in a fixed step would skip transient entities. */
  #despawnScoped(state: StateValue): void {
    const { changes } = this.scheduler;
    const { members, entities } = this.stores.of(state.scope);
    changes.tracer?.enter("despawnOnExit");
    changes.hold();
    for (const row of new Matches([members], [], SIMULATED | TRANSIENT).refresh().rows(false)) {
      changes.despawn(entities.at(row));
    }
    changes.release();
    changes.tracer?.exit();
  }
}
