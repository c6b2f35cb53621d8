import * as v from "valibot";
import type { Class } from "../../ecs/component/component.ts";
import type { Batch } from "../../ecs/event/event_queue.ts";
import type { Events } from "../../ecs/event/events.ts";
import { expectDistinct } from "../save/check_graph.ts";
import { counting, text, tick, whole } from "../save/schemas.ts";
import { savedName } from "../snapshot/roots.ts";
import { byName, type StateSection } from "./section.ts";

interface SavedBatch {
  readonly tick: number;
  readonly frame: number;
  readonly count: number;
}

/** Its roots are the queued events, oldest first in each queue, and then the sent ones. */
export interface EventsPart {
  /** One for each class of event, by name. */
  readonly queues: readonly { readonly name: string; readonly batches: readonly SavedBatch[] }[];
  /** How many events the host has sent for the next step. */
  readonly sent: number;
}

export function countEvents(batches: readonly SavedBatch[]): number {
  return batches.reduce((count, batch) => count + batch.count, 0);
}

const EVENT_ROOTS = { describe: () => " (an event)" };

export const eventsSection: StateSection<EventsPart, "events" | "registry"> = {
  schema: () => ({
    queues: v.array(
      v.object({ name: text, batches: v.array(v.object({ tick, frame: tick, count: counting })) }),
    ),
    sent: whole,
  }),

  capture({ events, registry }, { roots }) {
    const queues = [...events.queues.values()]
      .filter(({ type, batches }) => batches.length > 0 && !registry.isTransient(type))
      .map(({ type, batches }) => ({ name: savedName(registry, type), batches }))
      .sort(byName);
    const sent = events.inbox.filter((event) => !registry.isTransient(event.constructor as Class));
    roots.add(EVENT_ROOTS, (list) => {
      for (const { batches } of queues) {
        for (const batch of batches) for (const event of batch.events) list.push(event);
      }
      for (const event of sent) list.push(event);
    });
    return {
      queues: queues.map(({ name, batches }) => ({
        name,
        batches: batches.map(({ tick, frame, events }) => ({ tick, frame, count: events.length })),
      })),
      sent: sent.length,
    };
  },

  check({ queues, sent }, roots) {
    for (const { name, batches } of queues) roots.expect(countEvents(batches), name);
    roots.expect(sent);
    expectDistinct(queues.map(({ name }) => name));
  },

  prepareRestore({ events }, state, { roots }) {
    const queues = state.queues.map(({ name, batches }) => {
      const { type, instances } = roots.takeInstances(name, countEvents(batches));
      return { type, instances, batches: instances.length > 0 ? batches : [] };
    });
    // One whose class has since become transient was built as a plain object.
    const sent = roots.take(state.sent).filter((event) => event.constructor !== Object);
    return () => {
      // Transient events are dropped too, since their ticks and frames no longer apply.
      for (const queue of events.queues.values()) queue.batches = [];
      for (const { type, batches, instances } of queues) {
        fillQueue(events, type, batches, instances);
      }
      events.inbox = sent;
    };
  },
};

function fillQueue(
  events: Events,
  type: Class,
  batches: readonly SavedBatch[],
  instances: readonly object[],
): void {
  const queue = events.queueOf(type);
  const first = queue.end;
  queue.batches = batches.map(({ tick, frame, count }): Batch => {
    const start = queue.end;
    queue.end += count;
    return { tick, frame, start, events: instances.slice(start - first, queue.end - first) };
  });
}
