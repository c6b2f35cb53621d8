/**
 * A game's whole state, and the list of the sections that make it up. `sections/section.ts` says what
 * a section is.
 *
 * @module
 */
import type { Graph } from "../graph/graph.ts";
import type { KnownFields } from "../save/schemas.ts";
import { type ChangesPart, changesSection } from "../sections/changes.ts";
import { type ClockPart, clockSection } from "../sections/clock.ts";
import { type ComponentsPart, componentsSection } from "../sections/components.ts";
import { type EntitiesPart, entitiesSection } from "../sections/entities.ts";
import { countEvents, type EventsPart, eventsSection } from "../sections/events.ts";
import { type InputPart, inputSection } from "../sections/input.ts";
import { type RandomPart, randomSection } from "../sections/random.ts";
import { relationsSection } from "../sections/relations.ts";
import { type ResourcesPart, resourcesSection } from "../sections/resources.ts";
import type { StateOwners, StateSection } from "../sections/section.ts";
import { type StatesPart, statesSection } from "../sections/states.ts";
import { type SystemsPart, systemsSection } from "../sections/systems.ts";
import { type TimersPart, timersSection } from "../sections/timers.ts";
import type { RelationsPart } from "./relation_state.ts";
import { countRows } from "./spans.ts";

export interface GameState
  extends
    ClockPart,
    RandomPart,
    StatesPart,
    InputPart,
    EntitiesPart,
    ComponentsPart,
    TimersPart,
    RelationsPart,
    ResourcesPart,
    EventsPart,
    SystemsPart,
    ChangesPart {
  /** The objects that the sections have listed as roots, and all that those refer to. */
  readonly graph: Graph;
  /** Only in a file. */
  readonly knownFields?: KnownFields;
}

/** Saves and digests depend on this order, so add a new section at the end. */
export const SECTIONS: readonly StateSection<object, keyof StateOwners, GameState>[] = [
  clockSection,
  randomSection,
  statesSection,
  inputSection,
  entitiesSection,
  componentsSection,
  timersSection,
  resourcesSection,
  eventsSection,
  systemsSection,
  relationsSection,
  changesSection,
];

/** Where each group of the graph's roots starts. */
export interface RootIndex {
  /** By index in `components`. */
  readonly components: number[];
  readonly resources: number;
  /** By index in `queues`. */
  readonly queues: number[];
}

export function indexRoots(state: GameState): RootIndex {
  let next = 0;
  function take(count: number): number {
    const start = next;
    next += count;
    return start;
  }
  return {
    components: state.components.map(({ isClass, spans }) => take(isClass ? countRows(spans) : 0)),
    resources: take(state.resources.length),
    queues: state.queues.map((queue) => take(countEvents(queue.batches))),
  };
}
