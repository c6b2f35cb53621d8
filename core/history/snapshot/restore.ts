/**
 * Restoring has two halves. `prepareRestore` builds and checks everything without touching the game,
 * and throws if the state does not fit it. The function that it returns then cannot refuse.
 *
 * @module
 */
import type { Class } from "../../ecs/component/component.ts";
import type { Store } from "../../ecs/component/store.ts";
import { isTransient } from "../../ecs/entity/entity.ts";
import { messageOf } from "../../errors/checks.ts";
import { runAll } from "../../errors/run_all.ts";
import { buildGraph } from "../graph/build_graph.ts";
import type { Runtime } from "../../game/runtime.ts";
import type { Origin } from "./capture.ts";
import { ClassResolver } from "./class_resolver.ts";
import { completePrefab, convertFields, findStore, restoreColumns } from "./column_restore.ts";
import { noteInstances } from "./distinct.ts";
import { restoreLinks, restoreSlots } from "./entity_state.ts";
import { type ComponentState, countEvents, type GameState, indexRoots } from "./game_state.ts";
import { matchSystems } from "./match_systems.ts";
import { NO_SPANS, setSimulatedRows, simulatedRows } from "./packing.ts";
import { dropOrphanedPresentation } from "./presentation.ts";
import { restoreQueues, restoreSystems } from "./reader_state.ts";
import { prepareResources } from "./resource_restore.ts";

/** A state from a file has no `origin`. */
export function prepareRestore(
  runtime: Runtime,
  state: GameState,
  origin: Origin = { stores: [], history: {} },
): () => void {
  const { fixedDelta } = runtime.clock;
  if (state.fixedDelta !== fixedDelta) {
    throw new Error(`its fixed step is ${state.fixedDelta} s, but this game's is ${fixedDelta} s`);
  }
  const resolver = new ClassResolver(runtime, state.knownFields);
  try {
    return prepare(runtime, state, origin, resolver);
  } catch (error) {
    const { resources } = runtime;
    runAll([
      () => {
        throw error;
      },
      ...resolver.decoded.map((made) => () => resources.dispose(made.constructor as Class, made)),
    ]);
    throw error;
  }
}

function prepare(
  runtime: Runtime,
  state: GameState,
  { stores: hints, history }: Origin,
  resolver: ClassResolver,
): () => void {
  const { registry, stores } = runtime;
  const roots = buildGraph(state.graph, resolver);
  const starts = indexRoots(state);
  /** The roots of one saved class. None, if the class has since become transient. */
  const take = (name: string, start: number, count: number): [Class, object[]] => {
    const type = resolver.registrationOf(name).type as Class;
    return [type, registry.isTransient(type) ? [] : roots.slice(start, start + count) as object[]];
  };

  // Plain columns first, so that a prefab's members are found by their own saved fields.
  const targets: Store[] = [];
  for (const withFields of [true, false]) {
    state.components.forEach((saved, index) => {
      if (saved.fields.length > 0 !== withFields) return;
      targets[index] = saved.isClass
        ? stores.of(resolver.registrationOf(saved.name).type)
        : findStore(runtime, saved, hints[index]);
    });
  }
  const componentWrites = state.components.map((saved, index) => {
    const store = targets[index];
    if (store.transient) return () => {};
    if (!saved.isClass) {
      const packed = convertFields(runtime, saved, store);
      return () => restoreColumns(store, saved.spans, packed);
    }
    return () => {
      restoreInstances(store, saved, roots, starts.components[index]);
      noteInstances(store, state, index, starts.components[index]);
    };
  });
  const queues = state.queues.map(({ name, batches }, index) => {
    const [type, events] = take(name, starts.queues[index], countEvents(batches));
    return { type, events, batches: events.length > 0 ? batches : [] };
  });
  const sent = (roots.slice(starts.sent) as object[]).filter((event) =>
    event.constructor !== Object
  );
  const savedStates = new Map(state.states.map(({ name, current, previous, next }) => {
    const find = (key: string | null) => key === null ? undefined : resolver.stateOf(name, key);
    return [resolver.slotOf(name), {
      current: find(current)!,
      previous: find(previous),
      next: find(next),
    }];
  }));
  const systems = matchSystems(runtime.scheduler.records, state.systems);
  const replaceResources = prepareResources(
    runtime,
    state,
    state.resources.map((name, index) => take(name, starts.resources + index, 1)),
    resolver,
  );

  return () => {
    runtime.noteJump();
    dropOrphanedPresentation(runtime, history === runtime.history ? state : undefined, savedStates);
    runtime.history = history;
    restoreSlots(runtime.entities, state);
    restoreLinks(runtime.parents, state.parents);
    restoreLinks(runtime.owners, state.owners);
    const written = new Set(targets);
    for (const store of stores.all) {
      if (!store.transient && !written.has(store)) setRows(store, NO_SPANS);
    }
    for (const write of componentWrites) write();
    targets.forEach((store, index) =>
      store !== hints[index] && !store.isClass && completePrefab(store)
    );
    runtime.kernelMemory.openIfLarge();
    restoreTimers(runtime, state, targets);
    runtime.clock.restore(state.clock);
    runtime.random.setState(state.random);
    restoreQueues(runtime, queues);
    runtime.events.inbox = sent;
    restoreSystems(runtime, state, systems);
    runtime.states.restore(savedStates);
    runtime.seats.reset();
    for (const { actions, seat, states } of state.seats) {
      runtime.seats.named(actions, seat, states.map(([name]) => name)).import(states);
    }
    // Game code runs only now, when the world is whole again.
    runAll([
      ...replaceResources(),
      ...runtime.onRestore.map((hook) => () => runHook(runtime, hook)),
    ]);
  };
}

/** Its `cause` is what an `onRestore` hook threw. */
export class RestoreHookError extends Error {}

function runHook({ scheduler }: Runtime, hook: Runtime["onRestore"][number]): void {
  try {
    hook(scheduler.world);
  } catch (cause) {
    const message = `The game was restored, but an onRestore hook failed: ${messageOf(cause)}`;
    throw new RestoreHookError(message, { cause });
  }
}

/** Sets which simulation rows have a component, letting go of the instances of those that lose it. */
function setRows(store: Store, spans: Int32Array): void {
  if (store.isClass) {
    const { spans: old, spansLength } = simulatedRows(store.members);
    for (let span = 0; span < spansLength; span += 2) {
      store.forgetInstances(old[span], old[span + 1]);
    }
  }
  setSimulatedRows(store.members, spans);
}

function restoreInstances(
  store: Store,
  { spans }: ComponentState,
  roots: readonly unknown[],
  next: number,
): void {
  setRows(store, spans);
  for (let span = 0; span < spans.length; span += 2) {
    for (let row = spans[span]; row < spans[span + 1]; row++) {
      store.setInstance(row, roots[next++] as object);
    }
  }
}

/** Call it before the clock is restored: presentation's timers keep the time that they had left. */
function restoreTimers(
  { removalTimers, clock, entities }: Runtime,
  state: GameState,
  stores: readonly Store[],
): void {
  const { timers, clock: { tick } } = state;
  removalTimers.rewrite((timer) =>
    timer.store.transient || isTransient(timer.entity)
      ? { ...timer, dueTick: tick + Math.max(1, timer.dueTick - clock.tick) }
      : undefined
  );
  removalTimers.doneThrough = tick;
  for (let at = 0; at < timers.length; at += 3) {
    const store = stores[timers[at + 1]];
    if (!store.transient) {
      removalTimers.add({ entity: entities.at(timers[at]), store, dueTick: timers[at + 2] });
    }
  }
}
