import { Applier } from "../ecs/change/applier.ts";
import { ChangeBuffer } from "../ecs/change/change_buffer.ts";
import { Changes } from "../ecs/change/changes.ts";
import { Lifetimes } from "../ecs/change/despawn_after.ts";
import { Observers } from "../ecs/change/observers.ts";
import { RemovalTimers } from "../ecs/change/removal_timers.ts";
import type { Class } from "../ecs/component/component.ts";
import type { Graph } from "../history/graph/graph.ts";
import { GameLoop } from "../loop/game_loop.ts";
import { GameHistory } from "../history/game_history.ts";
import type { StateOwners } from "../history/sections/section.ts";
import { Stores } from "../ecs/component/stores.ts";
import { Labels } from "../ecs/debug/labels.ts";
import type { SystemProfiler } from "../loop/schedule/profiler.ts";
import { EntityTable } from "../ecs/entity/entity_table.ts";
import type { Links } from "../ecs/entity/links.ts";
import { Events } from "../ecs/event/events.ts";
import { Seats } from "../loop/input/seats.ts";
import { KernelMemory } from "../ecs/kernel/kernel_memory.ts";
import { GameRandom } from "../math/game_random.ts";
import { CachedQuery } from "../ecs/query/cached_query.ts";
import { TypeRegistry } from "../ecs/registry/type_registry.ts";
import { Relations } from "../ecs/relation/relations.ts";
import { Resources } from "../ecs/resource/resources.ts";
import { Tracking } from "../ecs/tracking/tracking.ts";
import { currentReader } from "../loop/schedule/system_readers.ts";
import { Scheduler } from "../loop/schedule/scheduler.ts";
import { StateMachines } from "../loop/state/state_machines.ts";
import { GameClock } from "../loop/time/game_clock.ts";
import type { World } from "./world.ts";

export interface Settings {
  readonly seed: number | string;
  readonly fixedDelta: number;
  readonly maxStepsPerFrame: number;
  readonly simd: boolean;
}

/** Wires the parts of one world together. A restart makes a new one. Only this folder may use it. */
export class Runtime implements StateOwners {
  readonly entities: EntityTable = new EntityTable();
  readonly registry: TypeRegistry = new TypeRegistry();
  readonly stores: Stores = new Stores(this.entities, this.registry);
  readonly labels: Labels = new Labels(this.stores);
  readonly resources: Resources = new Resources(this.registry);
  readonly kernelMemory: KernelMemory;
  readonly clock: GameClock;
  readonly random: GameRandom;
  readonly transientRandom: GameRandom;
  readonly events: Events;
  readonly seats: Seats;
  readonly observers: Observers;
  readonly removalTimers: RemovalTimers;
  readonly lifetimes: Lifetimes;
  readonly parents: Links;
  readonly owners: Links;
  readonly changes: Changes;
  readonly tracking: Tracking;
  readonly relations: Relations;
  /** The query of every entity, from which all others are narrowed. */
  readonly everything: CachedQuery;
  readonly scheduler: Scheduler;
  readonly states: StateMachines;

  readonly loop: GameLoop;
  readonly history: GameHistory;
  readonly bootResources: Map<Class, Graph> = new Map();
  /** Whether a restart has replaced it. */
  retired = false;

  /**
   * Reuses the clock, seats and random streams of `previous`, since a host may still refer to them.
   */
  constructor(
    world: World,
    readonly settings: Settings,
    profiler: SystemProfiler,
    previous?: Runtime,
  ) {
    const clock = this.clock = previous?.clock ??
      new GameClock(settings.fixedDelta, settings.maxStepsPerFrame);
    this.seats = previous?.seats ?? new Seats(clock);
    this.random = seeded(previous?.random, settings.seed);
    this.transientRandom = seeded(previous?.transientRandom, `transient ${settings.seed}`);
    if (previous) {
      previous.retired = true;
      clock.reset();
      this.seats.restart();
    }
    this.kernelMemory = new KernelMemory(this.entities, settings.simd);
    this.events = new Events(clock);
    this.observers = new Observers(world, this.stores, this.labels);
    this.removalTimers = new RemovalTimers(clock);
    this.lifetimes = new Lifetimes(this.stores, settings.fixedDelta);
    const applier = new Applier(
      new ChangeBuffer(this.stores),
      this.observers,
      this.removalTimers,
      this.kernelMemory,
    );
    this.parents = applier.parents;
    this.owners = applier.owners;
    this.changes = new Changes(applier);
    this.relations = new Relations(applier, this.changes, clock);
    this.tracking = new Tracking(this, () => currentReader(this.loop));
    this.everything = new CachedQuery(this);
    this.scheduler = new Scheduler(world, this.changes, this.events, profiler);
    this.states = new StateMachines(this.scheduler, this.stores);
    this.loop = new GameLoop(this, this);
    this.history = new GameHistory(world, this, this.loop.hooks);
  }

  get seed(): number | string {
    return this.settings.seed;
  }
}

function seeded(existing: GameRandom | undefined, seed: number | string): GameRandom {
  const fresh = new GameRandom(seed);
  existing?.setState(fresh.getState());
  return existing ?? fresh;
}
