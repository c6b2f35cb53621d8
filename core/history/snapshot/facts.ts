/**
 * Selects the simulation's values from a game's state, other than entities and objects. The digest
 * and `diff` both use it, so that they agree on what counts.
 *
 * @module
 */
import { countEvents } from "../sections/events.ts";
import type { Fact } from "../sections/section.ts";
import { oldestReadableTick } from "../sections/systems.ts";
import { type GameState, indexRoots, SECTIONS } from "./game_state.ts";

/** The events of one class that a fixed step could still read. */
export interface ReadableEvents {
  readonly name: string;
  readonly firstRoot: number;
  /** The tick of each. */
  readonly ticks: number[];
}

/** How long events are kept for per-frame readers depends on the frame rate, so those are left out. */
export function readableEvents(state: GameState): ReadableEvents[] {
  const starts = indexRoots(state).queues;
  const oldest = oldestReadableTick(state);
  return state.queues.map(({ name, batches }, index) => {
    const ticks = batches.flatMap(({ tick, count }) =>
      tick >= oldest ? new Array<number>(count).fill(tick) : []
    );
    return { name, ticks, firstRoot: starts[index] + countEvents(batches) - ticks.length };
  }).filter(({ ticks }) => ticks.length > 0);
}

export function listFacts(state: GameState): Fact[] {
  const facts: Fact[] = [];
  for (const section of SECTIONS) section.listFacts?.(state, facts);
  return facts;
}
