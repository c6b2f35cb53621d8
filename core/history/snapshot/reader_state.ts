/**
 * Event queues, and what each system remembers: its cursors and its `every` timers.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import type { Batch } from "../../ecs/event/event_queue.ts";
import type { EventReader, Reach } from "../../ecs/event/event_reader.ts";
import type { Runtime } from "../../game/runtime.ts";
import type { CursorsState, GameState, QueueState, SystemState } from "./game_state.ts";

const NONE: readonly never[] = [];

export function captureSystems(runtime: Runtime): SystemState[] {
  const { tick, frame } = runtime.clock;
  return runtime.scheduler.records.map((
    { schedule, name, reader, intervals, stepped, transient },
  ) => ({
    schedule,
    name,
    transient,
    simulated: stepped && !transient,
    cursors: captureCursors(runtime, reader),
    intervals: intervals.size === 0
      ? NONE
      : [...intervals].map(([period, { elapsed }]) => [period, elapsed]),
    tickHold: captureHold(reader.ticks, tick),
    frameHold: captureHold(reader.frames, frame),
  }));
}

export function captureCursors({ registry }: Runtime, reader: EventReader): CursorsState {
  if (reader.cursors.size === 0) return NONE;
  const cursors: [string, number][] = [];
  for (const [queue, { position }] of reader.cursors) {
    const name = registry.byType.get(queue.type)?.name;
    if (name === undefined || registry.isTransient(queue.type)) continue;
    cursors.push([name, queue.end - Math.max(position, queue.batches[0]?.start ?? queue.end)]);
  }
  return cursors;
}

function captureHold(reach: Reach, now: number): SystemState["tickHold"] {
  return reach.isHolding(now) ? [reach.heldFrom, reach.heldAt] : null;
}

/** A queue to restore: its class, and its events, oldest first. */
export interface RestoredQueue {
  readonly type: Class;
  readonly batches: QueueState["batches"];
  readonly events: object[];
}

/** Transient events are dropped, since their stamps belong to a time that is gone. */
export function restoreQueues({ events }: Runtime, queues: readonly RestoredQueue[]): void {
  for (const queue of events.queues.values()) queue.batches = [];
  for (const { type, batches, events: list } of queues) {
    const queue = events.queueOf(type);
    const first = queue.end;
    queue.batches = batches.map(({ tick, frame, count }): Batch => {
      const start = (queue.end += count) - count;
      return { tick, frame, start, events: list.slice(start - first, queue.end - first) };
    });
  }
}

/** Call it after `restoreQueues`. `saved` has an entry for each of the game's systems. */
export function restoreSystems(
  runtime: Runtime,
  state: GameState,
  saved: readonly (SystemState | undefined)[],
): void {
  const { events } = runtime;
  const { records } = runtime.scheduler;
  events.waiting.clear();
  records.forEach((record, index) => {
    const system = saved[index];
    const { reader } = record;
    restoreCursors(runtime, reader, system?.cursors);
    record.stepped = system?.simulated ?? false;
    if (record.intervals.size > 0) record.intervals.clear();
    for (const [period, elapsed] of system?.intervals ?? []) {
      record.intervals.set(period, { elapsed, pass: -1, due: false });
    }
    restoreHold(reader.ticks, system?.tickHold);
    restoreHold(reader.frames, system?.frameHold);
    if (system?.tickHold || system?.frameHold) events.waiting.add(reader);
  });
  restoreCursors(runtime, events.hostReader, state.hostCursors);
}

function restoreHold(reach: Reach, hold: SystemState["tickHold"] | undefined): void {
  reach.heldFrom = hold?.[0] ?? 0;
  reach.heldAt = hold?.[1] ?? -Infinity;
}

/** A system that the state does not know starts past every event: it may be an old one, renamed. */
function restoreCursors(
  { events, registry }: Runtime,
  reader: EventReader,
  cursors: CursorsState | undefined,
): void {
  if (reader.cursors.size > 0) reader.cursors.clear();
  if (cursors === undefined) {
    for (const queue of events.queues.values()) reader.cursorFor(queue).position = queue.end;
  }
  for (const [name, unread] of cursors ?? []) {
    const type = registry.classes.get(name)?.type;
    if (!type) continue;
    const queue = events.queueOf(type as Class);
    reader.cursorFor(queue).position = queue.end - unread;
  }
}
