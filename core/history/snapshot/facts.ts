/**
 * Picks out of a game's state what belongs to the simulation, apart from entities and objects. The
 * digest and `diff` both go by it, so that they agree on what counts.
 *
 * @module
 */
import { EVENT_WINDOW } from "../../ecs/event/event_reader.ts";
import { latchedPart } from "../../loop/input/seat.ts";
import { shownName } from "../../ecs/registry/type_registry.ts";
import { byName, countEvents, type GameState, indexRoots } from "./game_state.ts";

export interface Fact {
  /** What it is about, for a person. It may hold a function's name, so it is never hashed. */
  readonly label: string;
  /** What it is about, for the digest. */
  readonly key: string;
  readonly value: readonly (number | string | null)[];
}

/** The events of one class that a fixed step could still read. */
export interface ReadableEvents {
  readonly name: string;
  readonly firstRoot: number;
  /** The tick of each. */
  readonly ticks: number[];
}

/** How long events are kept for per-frame readers depends on the frame rate, so those are left out. */
export function readableEvents(state: GameState): ReadableEvents[] {
  const next = state.clock.tick + 1;
  const starts = indexRoots(state).queues;
  let oldest = next - EVENT_WINDOW + 1;
  for (const { simulated, tickHold } of state.systems) {
    if (simulated && tickHold && tickHold[1] >= next - EVENT_WINDOW) {
      oldest = Math.min(oldest, tickHold[0]);
    }
  }
  return state.queues.map(({ name, batches }, index) => {
    const ticks = batches.flatMap(({ tick, count }) =>
      tick >= oldest ? new Array<number>(count).fill(tick) : []
    );
    return { name, ticks, firstRoot: starts[index] + countEvents(batches) - ticks.length };
  }).filter(({ ticks }) => ticks.length > 0);
}

export function listFacts(state: GameState, events: readonly ReadableEvents[]): Fact[] {
  const facts: Fact[] = [];
  const add = (key: string, value: Fact["value"], label = key): void =>
    void facts.push({ label, key, value });
  add("the tick", [state.clock.tick]);
  add("the random stream", state.random);
  for (const { name, current, previous, next } of state.states.toSorted(byName)) {
    add(`the state ${name} (now, before, next)`, [current, previous, next]);
  }
  const input = state.seats.flatMap(({ actions, seat, states }) =>
    states.map((action) => ({
      name: `the input ${actions}.${action[0]} of seat ${seat}`,
      value: latchedPart(action),
    }))
  );
  for (const { name, value } of input.sort(byName)) {
    if (value.some((part) => part !== 0)) add(name, value);
  }

  const readable = new Map(events.map(({ name, ticks }) => [name, ticks.length]));
  const systems = state.systems.filter(({ simulated }) => simulated)
    .sort((a, b) => byName({ name: a.schedule }, { name: b.schedule }));
  for (const { schedule, name, cursors, intervals, tickHold } of systems) {
    const addFor = (what: string, value: Fact["value"]): void =>
      add(`${schedule}: ${what}`, value, `${what} of the system ${name} in ${schedule}`);
    for (const [period, elapsed] of intervals) addFor(`the time in every(${period})`, [elapsed]);
    if (tickHold) addFor("the ticks that events are kept from and to", tickHold);
    for (const [event, count] of cursors.toSorted(([a], [b]) => a < b ? -1 : 1)) {
      const unread = Math.min(count, readable.get(event) ?? 0);
      if (unread > 0) addFor(`the unread ${shownName(event)} events`, [unread]);
    }
  }
  return facts;
}
