/**
 * What each system remembers: which events it has read, and its `every` timers.
 *
 * @module
 */
import * as v from "valibot";
import type { Class } from "../../ecs/component/component.ts";
import { EVENT_WINDOW, type EventReader, type EventWindow } from "../../ecs/event/event_reader.ts";
import { shownName, type TypeRegistry } from "../../ecs/registry/type_registry.ts";
import type { SystemRecord } from "../../loop/schedule/system_record.ts";
import { finite, positive, text, whole } from "../save/schemas.ts";
import {
  type Cursors,
  type Hold,
  matchSystems,
  type SystemState,
} from "../snapshot/match_systems.ts";
import type { ClockPart } from "./clock.ts";
import { countEvents, type EventsPart } from "./events.ts";
import { byName, type Fact, type Owners, type StateSection } from "./section.ts";

export interface SystemsPart {
  readonly systems: readonly SystemState[];
  readonly hostCursors: Cursors;
}

type Uses = "scheduler" | "events" | "registry" | "clock";

const NONE: readonly never[] = [];
const cursors = v.array(v.strictTuple([text, whole]));
const hold = v.nullable(v.strictTuple([finite, finite]));

/** It must be restored after the events, since cursors count back from the ends of their queues. */
export const systemsSection: StateSection<SystemsPart, Uses, ClockPart & EventsPart> = {
  schema: () => ({
    systems: v.array(v.object({
      schedule: text,
      name: text,
      transient: v.boolean(),
      simulated: v.boolean(),
      cursors,
      intervals: v.array(v.strictTuple([positive, finite])),
      tickHold: hold,
      frameHold: hold,
    })),
    hostCursors: cursors,
  }),

  capture: (owners) => ({
    systems: owners.scheduler.records.map((record) => captureSystem(owners, record)),
    hostCursors: captureCursors(owners.registry, owners.events.hostReader),
  }),

  prepareRestore(owners, state) {
    const { events, scheduler: { records } } = owners;
    const saved = matchSystems(records, state.systems);
    return () => {
      events.waiting.clear();
      records.forEach((record, index) => restoreSystem(owners, record, saved[index]));
      restoreCursors(owners, events.hostReader, state.hostCursors);
    };
  },

  listFacts(state, facts) {
    const oldest = oldestReadableTick(state);
    const readableCounts = new Map(state.queues.map(({ name, batches }) => [
      name,
      countEvents(batches.filter(({ tick }) => tick >= oldest)),
    ]));
    const simulated = state.systems.filter(({ simulated }) => simulated)
      .sort((a, b) => byName({ name: a.schedule }, { name: b.schedule }));
    for (const system of simulated) listSystemFacts(system, readableCounts, facts);
  },
};

/** The tick of the oldest event that a fixed step could still read. Older ones are not simulation. */
export function oldestReadableTick({ clock, systems }: ClockPart & SystemsPart): number {
  const next = clock.tick + 1;
  let oldest = next - EVENT_WINDOW + 1;
  for (const { simulated, tickHold } of systems) {
    if (simulated && tickHold && tickHold[1] >= next - EVENT_WINDOW) {
      oldest = Math.min(oldest, tickHold[0]);
    }
  }
  return oldest;
}

function listSystemFacts(
  system: SystemState,
  readableCounts: ReadonlyMap<string, number>,
  facts: Fact[],
): void {
  const { schedule, name, cursors, intervals, tickHold } = system;
  function add(what: string, value: Fact["value"]): void {
    const label = `${what} of the system ${name} in ${schedule}`;
    facts.push({ key: `${schedule}: ${what}`, label, value });
  }
  for (const [period, elapsed] of intervals) add(`the time in every(${period})`, [elapsed]);
  if (tickHold) add("the ticks that events are kept from and to", tickHold);
  for (const [event, count] of cursors.toSorted(([a], [b]) => a < b ? -1 : 1)) {
    const unread = Math.min(count, readableCounts.get(event) ?? 0);
    if (unread > 0) add(`the unread ${shownName(event)} events`, [unread]);
  }
}

function captureSystem({ registry, clock }: Owners<Uses>, record: SystemRecord): SystemState {
  const { schedule, name, reader, intervals, stepped, transient } = record;
  return {
    schedule,
    name,
    transient,
    simulated: stepped && !transient,
    cursors: captureCursors(registry, reader),
    intervals: intervals.size === 0
      ? NONE
      : [...intervals].map(([period, { elapsed }]) => [period, elapsed]),
    tickHold: captureHold(reader.ticks, clock.tick),
    frameHold: captureHold(reader.frames, clock.frame),
  };
}

function captureCursors(registry: TypeRegistry, reader: EventReader): Cursors {
  if (reader.cursors.size === 0) return NONE;
  const cursors: [string, number][] = [];
  for (const [queue, { position }] of reader.cursors) {
    const name = registry.byType.get(queue.type)?.name;
    if (name === undefined || registry.isTransient(queue.type)) continue;
    cursors.push([name, queue.end - Math.max(position, queue.batches[0]?.start ?? queue.end)]);
  }
  return cursors;
}

function captureHold(eventWindow: EventWindow, now: number): Hold {
  return eventWindow.isHolding(now) ? [eventWindow.heldFrom, eventWindow.heldAt] : null;
}

function restoreSystem(owners: Owners<Uses>, record: SystemRecord, saved?: SystemState): void {
  const { reader } = record;
  restoreCursors(owners, reader, saved?.cursors);
  record.stepped = saved?.simulated ?? false;
  if (record.intervals.size > 0) record.intervals.clear();
  for (const [period, elapsed] of saved?.intervals ?? NONE) {
    record.intervals.set(period, { elapsed, pass: -1, due: false });
  }
  restoreHold(reader.ticks, saved?.tickHold);
  restoreHold(reader.frames, saved?.frameHold);
  if (saved?.tickHold || saved?.frameHold) owners.events.waiting.add(reader);
}

function restoreHold(eventWindow: EventWindow, hold: Hold | undefined): void {
  eventWindow.heldFrom = hold?.[0] ?? 0;
  eventWindow.heldAt = hold?.[1] ?? -Infinity;
}

/** A system that the state does not know starts past every event: it may be an old one, renamed. */
function restoreCursors(
  { events, registry }: Owners<Uses>,
  reader: EventReader,
  cursors: Cursors | undefined,
): void {
  if (reader.cursors.size > 0) reader.cursors.clear();
  if (cursors === undefined) {
    for (const queue of events.queues.values()) reader.cursorFor(queue).position = queue.end;
  }
  for (const [name, unread] of cursors ?? NONE) {
    const type = registry.classes.get(name)?.type;
    if (!type) continue;
    const queue = events.queueOf(type as Class);
    reader.cursorFor(queue).position = queue.end - unread;
  }
}
