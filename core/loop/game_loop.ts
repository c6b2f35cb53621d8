/**
 * The **loop** layer runs a world in time. This file has the order of a frame and of a fixed step,
 * and is the only one that advances the clock.
 *
 * @module
 */
import type { Ecs } from "../ecs/ecs.ts";
import type { Seats } from "./input/seats.ts";
import { isRunByEngine, Phases, type Schedule, Schedules } from "./schedule/schedule.ts";
import type { Scheduler } from "./schedule/scheduler.ts";
import type { SystemRecord } from "./schedule/system_record.ts";
import type { StateMachines } from "./state/state_machines.ts";
import { HookList } from "./step_hooks.ts";
import type { GameClock } from "./time/game_clock.ts";

/** The parts of this layer in one world. */
export interface LoopParts {
  readonly clock: GameClock;
  readonly seats: Seats;
  readonly scheduler: Scheduler;
  readonly states: StateMachines;
}

type SteppedParts = Pick<Ecs, "changes" | "events" | "lifetimes" | "removalTimers" | "observers">;

/** The schedules that run once in each frame, outside its steps. */
export const PER_FRAME_SCHEDULES: ReadonlySet<Schedule> = new Set([
  Phases.frameBegin,
  Schedules.frameStart,
  Schedules.update,
  Phases.transientTransforms,
  Phases.visibility,
  Schedules.renderSync,
]);

/** Their transient systems keep caches that rules read. */
const CACHE_PHASES: readonly Schedule[] = [Phases.activation, Phases.indexing, Phases.transforms];

/** Past steps to run again. */
export interface Rerun {
  /** In ascending order. */
  readonly ticks: readonly number[];
  /** Latches the input that the step had. */
  beforeRules(tick: number): void;
  afterRules(tick: number): void;
}

export class GameLoop implements LoopParts {
  readonly clock: GameClock;
  readonly seats: Seats;
  readonly scheduler: Scheduler;
  readonly states: StateMachines;
  readonly hooks: HookList = new HookList(() => this.#updateFilter());
  readonly presentation = { count: 0, isRunning: false };
  readonly #ecs: SteppedParts;
  /** Whether `rerun` or `rerunFrames` is under way. Only this class sets it. */
  isRerunning = false;
  /** Picks the systems that run meanwhile. */
  #rerunFilter: Scheduler["filter"];

  constructor({ clock, seats, scheduler, states }: LoopParts, ecs: SteppedParts) {
    this.clock = clock;
    this.seats = seats;
    this.scheduler = scheduler;
    this.states = states;
    this.#ecs = ecs;
  }

  /** Whether the host has control, with no frame, system or iteration under way. */
  get isIdle(): boolean {
    return !this.clock.inFrame && !this.#ecs.changes.deferring;
  }

  runFrame(wallDelta: number): void {
    const { clock, scheduler } = this;
    for (const hooks of this.hooks.all) hooks.beforeHostCall?.(wallDelta);
    try {
      this.states.applyChanges(false);
      for (const hooks of this.hooks.all) hooks.afterStateChanges?.();
      clock.dt = clock.beginFrame(wallDelta);
      scheduler.run(Phases.frameBegin);
      scheduler.run(Schedules.frameStart);
      this.seats.beginFrame();
      while (clock.stepIsDue()) this.#runStep();
      for (const hooks of this.hooks.all) hooks.afterSteps?.();
      clock.dt = clock.passedThisFrame();
      scheduler.run(Schedules.update);
      this.runPresentation();
    } finally {
      clock.inFrame = clock.inFixedStep = false;
      clock.dt = 0;
      this.#ecs.events.prune();
      for (const hooks of this.hooks.all) hooks.afterHostCall?.();
    }
  }

  /** The end of a frame, which only computes what is drawn. */
  runPresentation(): void {
    const { scheduler, presentation } = this;
    presentation.count++;
    presentation.isRunning = true;
    try {
      scheduler.run(Phases.transientTransforms);
      scheduler.run(Phases.visibility);
      scheduler.run(Schedules.renderSync);
    } finally {
      presentation.isRunning = false;
    }
  }

  /** Runs a custom schedule. Hooks are called only if the host runs it, and not if a system does. */
  runCustomSchedule(schedule: Schedule): void {
    const { scheduler } = this;
    const systems = scheduler.systems.get(schedule);
    const isHostCall = systems && !this.#ecs.changes.deferring && !isRunByEngine(schedule);
    if (!isHostCall) return scheduler.runCustom(schedule);

    for (const hooks of this.hooks.all) hooks.beforeHostCall?.(schedule);
    for (const system of systems) system.stepped = true;
    try {
      scheduler.runCustom(schedule);
    } finally {
      for (const hooks of this.hooks.all) hooks.afterHostCall?.();
    }
  }

  /** Runs a job with a `dt` of one fixed delta. `asStep` makes it the only work of a new step. */
  runAlone(asStep: boolean, job: () => void): void {
    const { clock } = this;
    try {
      if (asStep) this.#beginStep();
      clock.dt = clock.fixedDelta;
      job();
      if (asStep) this.states.applyChanges(true);
    } finally {
      clock.inFixedStep = false;
      clock.dt = 0;
    }
  }

  /**
   * Runs the rules of past steps again, from an `afterRules` hook, as a client does to correct its
   * prediction. Transient systems are skipped, except in `Phases.indexing`. The events of those steps
   * are seen only in them.
   */
  rerun(steps: Rerun): void {
    const { clock, scheduler } = this;
    const presentTick = clock.tick;
    this.#setRerunning((system, schedule) => !system.transient || schedule === Phases.indexing);
    try {
      this.#ecs.events.runIsolated(scheduler.records.map(({ reader }) => reader), () => {
        for (const tick of steps.ticks) {
          clock.tick = tick;
          steps.beforeRules(tick);
          this.#runRules();
          steps.afterRules(tick);
          // The present step composes its own transforms, when the hook returns.
          if (tick < presentTick) scheduler.run(Phases.transforms);
        }
      });
    } finally {
      this.#setRerunning(undefined);
      clock.tick = presentTick;
    }
  }

  /**
   * Runs a job that plays past frames again, between frames. Hooks, event logs and the profiler do
   * not see them. Most transient systems are skipped, and so are per-frame ones unless asked for.
   */
  rerunFrames<T>(withPerFrameRules: boolean, job: () => T): T {
    const { profiler } = this.scheduler;
    const { enabled } = profiler;
    profiler.enabled = false;
    try {
      return this.hooks.runWithout(() => {
        this.#setRerunning((system, schedule) =>
          system.transient
            ? CACHE_PHASES.includes(schedule)
            : withPerFrameRules || !PER_FRAME_SCHEDULES.has(schedule)
        );
        return this.#ecs.events.runUnlogged(job);
      });
    } finally {
      profiler.enabled = enabled;
      this.#setRerunning(undefined);
    }
  }

  #runStep(): void {
    const { scheduler } = this;
    const { tracer } = this.#ecs.observers;
    for (const hooks of this.hooks.all) hooks.beforeStep?.();
    this.#beginStep();
    tracer?.enter("despawnAfter");
    this.#ecs.lifetimes.countDown();
    tracer?.exit();
    scheduler.run(Phases.activation);
    for (const hooks of this.hooks.all) hooks.beforeRules?.();
    this.#runRules();
    tracer?.enter("removeAfter");
    this.#expireTimers();
    tracer?.exit();
    for (const hooks of this.hooks.all) hooks.afterRules?.();
    scheduler.run(Phases.transforms);
    this.states.applyChanges(true);
    this.clock.inFixedStep = false;
    for (const hooks of this.hooks.all) hooks.afterStep?.();
  }

  /** Moves on to the next tick, and latches its input and sent events. */
  #beginStep(): void {
    const { clock } = this;
    clock.tick++;
    clock.inFixedStep = true;
    clock.dt = clock.fixedDelta;
    for (const hooks of this.hooks.all) hooks.beforeLatch?.();
    this.seats.latch();
    this.#ecs.events.deliverSent();
  }

  #runRules(): void {
    const { scheduler } = this;
    scheduler.run(Phases.indexing);
    scheduler.run(Schedules.fixedUpdate);
    scheduler.run(Phases.movement);
    scheduler.run(Phases.physics);
    scheduler.run(Schedules.postPhysics);
  }

  #expireTimers(): void {
    const { changes, removalTimers, lifetimes } = this.#ecs;
    changes.hold();
    removalTimers.takeDue((entity, store) => changes.remove(entity, store));
    lifetimes.takeDue((entity) => changes.despawn(entity));
    changes.release();
  }

  #setRerunning(filter: Scheduler["filter"]): void {
    this.isRerunning = filter !== undefined;
    this.#rerunFilter = filter;
    this.#updateFilter();
  }

  /** Most games have no filter, and then the scheduler makes no call for each system. */
  #updateFilter(): void {
    const isNeeded = this.isRerunning || this.hooks.all.some((hooks) => hooks.allowsSystem);
    this.scheduler.filter = isNeeded ? this.#allowsSystem : undefined;
  }

  readonly #allowsSystem = (system: SystemRecord, schedule: Schedule): boolean => {
    if (this.#rerunFilter?.(system, schedule) === false) return false;
    for (const hooks of this.hooks.all) {
      if (hooks.allowsSystem?.(system, schedule) === false) return false;
    }
    return true;
  };
}
