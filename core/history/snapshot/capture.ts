import type { Class } from "../../ecs/component/component.ts";
import { instanceAt, type Store } from "../../ecs/component/store.ts";
import { isTransient, rowOf } from "../../ecs/entity/entity.ts";
import { captureGraph } from "../graph/capture_graph.ts";
import { shownName } from "../../ecs/registry/type_registry.ts";
import type { Runtime } from "../../game/runtime.ts";
import { isDistinct, noteInstances } from "./distinct.ts";
import { captureLinks, captureSlots } from "./entity_state.ts";
import { byName, type ComponentState, type GameState, indexRoots, listRows } from "./game_state.ts";
import { pack, simulatedRows } from "./packing.ts";
import { captureCursors, captureSystems } from "./reader_state.ts";

/** Where in this process a state was captured. */
export interface Origin {
  /** The store of each of its components. */
  readonly stores: readonly Store[];
  readonly history: Runtime["history"];
}

export interface Capture {
  readonly state: GameState;
  readonly origin: Origin;
}

/** Copies a game's state. Call it only while no structural change is waiting. */
export function captureState(runtime: Runtime, thorough = false): Capture {
  const { clock, entities, registry, events } = runtime;
  const roots: unknown[] = [];
  const isKept = (type: Class): boolean => !registry.isTransient(type);

  const used = storesInUse(runtime);
  const stores = used.map(({ store }) => store);
  const components = used.map(({ store, name }) => captureComponent(runtime, store, name, roots));

  const resources: string[] = [];
  for (const [type, resource] of runtime.resources.byType) {
    if (!isKept(type)) continue;
    resources.push(savedName(runtime, type));
    roots.push(resource);
  }

  const queues = [...events.queues.values()]
    .filter(({ type, batches }) => batches.length > 0 && isKept(type))
    .map(({ type, batches }) => ({ name: savedName(runtime, type), batches }))
    .sort(byName)
    .map(({ name, batches }) => ({
      name,
      batches: batches.map(({ tick, frame, events }) => {
        for (const event of events) roots.push(event);
        return { tick, frame, count: events.length };
      }),
    }));
  const sent = events.inbox.filter((event) => isKept(event.constructor as Class));
  for (const event of sent) roots.push(event);

  const listed = { components, resources, queues, sent: sent.length };
  const starts = indexRoots(listed).components;
  const distinct = stores.flatMap((store, index): [number, number][] =>
    isDistinct(store) ? [[starts[index], starts[index] + simulatedRows(store.members).count]] : []
  );
  const nameRoot = (index: number): [string, string] => [
    registry.nameOf((roots[index] as object).constructor),
    whoseRoot(runtime, listed, index),
  ];
  const state: GameState = {
    fixedDelta: clock.fixedDelta,
    clock: clock.capture(),
    random: runtime.random.getState(),
    slots: captureSlots(entities),
    living: simulatedRows(entities.present).keptSpans(),
    parents: captureLinks(runtime.parents),
    owners: captureLinks(runtime.owners),
    components,
    timers: captureTimers(runtime, stores),
    resources,
    queues,
    sent: sent.length,
    graph: captureGraph(roots, { registry, nameRoot, thorough, distinct }),
    systems: captureSystems(runtime),
    hostCursors: captureCursors(runtime, events.hostReader),
    states: [...runtime.states.slots.values()].map(({ current, previous, next }) => ({
      name: current.setName,
      current: current.name,
      previous: previous?.name ?? null,
      next: next?.name ?? null,
    })),
    seats: runtime.seats.all.map((seat) => ({
      actions: seat.actions.name,
      seat: seat.number,
      states: seat.export(),
    }))
      .filter(({ states }) => states.length > 0),
    knownClasses: [...registry.classes.keys()],
  };
  stores.forEach((store, index) => {
    if (store.isClass && !isDistinct(store)) noteInstances(store, state, index, starts[index]);
  });
  return { state, origin: { stores, history: runtime.history } };
}

/** A class that is not registered fails later, in the graph, which can say more about it. */
function savedName({ registry }: Runtime, type: Class): string {
  return registry.byType.get(type)?.name ?? `unregistered ${type.name}`;
}

/** The stores with a simulation entity in them, in an order that owes nothing to when they were made. */
function storesInUse(runtime: Runtime): { store: Store; name: string }[] {
  const used = runtime.stores.all
    .filter((store) => !store.transient && simulatedRows(store.members).count > 0)
    .map((store) => ({
      store,
      name: store.layout?.name ?? savedName(runtime, store.type as Class),
    }))
    .sort((a, b) => Number(a.store.isClass) - Number(b.store.isClass) || byName(a, b));
  used.forEach(({ store, name }, index) => {
    if (store.isClass || name !== used[index - 1]?.name) return;
    throw new Error(
      `two tags, prefabs or column components are both named ${shownName(name)}. Rename one`,
    );
  });
  return used;
}

export function captureComponent(
  { registry }: Runtime,
  store: Store,
  name: string,
  roots: unknown[],
): ComponentState {
  const rows = simulatedRows(store.members);
  const { isClass, pages } = store;
  const spans = rows.keptSpans();
  for (let span = 0; isClass && span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) roots.push(instanceAt(pages, row));
  }
  const fields = (store.layout?.savedIndices ?? []).map((index) => {
    const field = store.ownFields[index];
    return { name: field.name, kind: field.kind, values: pack(rows, field, store.arrays[index]) };
  });
  return {
    name,
    isClass,
    version: isClass ? 1 : registry.byType.get(store.type)?.version ?? 1,
    spans,
    fields,
  };
}

function captureTimers({ removalTimers, clock }: Runtime, stores: readonly Store[]): Float64Array {
  const timers: number[] = [];
  for (const tick of [...removalTimers.byTick.keys()].sort((a, b) => a - b)) {
    for (const { entity, store } of removalTimers.byTick.get(tick)!) {
      if (store.transient || isTransient(entity) || !store.isOn(entity)) continue;
      // One is overdue only if its step threw, and then it goes in the next.
      timers.push(rowOf(entity), stores.indexOf(store), Math.max(tick, clock.tick + 1));
    }
  }
  return Float64Array.from(timers);
}

function whoseRoot(
  { labels, entities }: Runtime,
  listed: Parameters<typeof indexRoots>[0],
  index: number,
): string {
  const starts = indexRoots(listed);
  if (index >= starts.resources) {
    return index < starts.resources + listed.resources.length ? " (a resource)" : " (an event)";
  }
  const component = starts.components.findLastIndex((start) => start <= index);
  const row = listRows(listed.components[component].spans)[index - starts.components[component]];
  return ` of ${labels.of(entities.at(row))}`;
}
