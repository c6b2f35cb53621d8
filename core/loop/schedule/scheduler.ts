import type { Changes } from "../../ecs/change/changes.ts";
import type { SystemProfiler } from "./profiler.ts";
import { show } from "../../errors/checks.ts";
import type { Events } from "../../ecs/event/events.ts";
import type { World } from "../../game/world.ts";
import { findConflicts } from "./conflicts.ts";
import { isRunByEngine, type Schedule } from "./schedule.ts";
import { SchedulePlan } from "./schedule_plan.ts";
import { type SystemConflict, SystemError } from "./system.ts";
import type { SystemRecord } from "./system_record.ts";

const schedulers = new WeakMap<World, Scheduler>();

/** For run conditions, which get only the world. */
export function schedulerOf(world: World): Scheduler {
  return schedulers.get(world)!;
}

/** Holds a game's schedules, and runs their systems. */
export class Scheduler {
  /** Each schedule's systems in running order, once `resolve` has run. */
  readonly systems: Map<Schedule, readonly SystemRecord[]> = new Map();
  /** All of those in one list. */
  records: readonly SystemRecord[] = [];
  /** The system whose conditions or body are running. */
  current: SystemRecord | undefined;
  /** What `systemRunOf` returns. */
  runId = 0;
  /** Picks the systems that run. `GameLoop` sets it, from its hooks. */
  filter: ((system: SystemRecord, schedule: Schedule) => boolean) | undefined;
  #plans: Map<Schedule, SchedulePlan> | undefined = new Map();
  readonly #runningCustom = new Set<Schedule>();
  #lastRunId = 0;

  constructor(
    readonly world: World,
    readonly changes: Changes,
    readonly events: Events,
    readonly profiler: SystemProfiler,
  ) {
    schedulers.set(world, this);
  }

  planOf(schedule: Schedule): SchedulePlan {
    checkSchedule("add to a schedule", schedule);
    let plan = this.#plans!.get(schedule);
    if (!plan) this.#plans!.set(schedule, plan = new SchedulePlan(schedule.name));
    return plan;
  }

  /** Orders every schedule, and returns the remaining conflicts. */
  resolve(nameOf: (type: object) => string): SystemConflict[] {
    const conflicts: SystemConflict[] = [];
    for (const [schedule, plan] of this.#plans!) {
      const ordered = plan.resolve();
      this.systems.set(schedule, ordered.map(({ record }) => record));
      conflicts.push(...findConflicts(plan, ordered, nameOf));
    }
    this.records = [...this.systems.values()].flat();
    this.#plans = undefined;
    return conflicts;
  }

  run(schedule: Schedule): void {
    const systems = this.systems.get(schedule);
    if (systems === undefined) return;
    for (let index = 0; index < systems.length; index++) {
      if (this.filter?.(systems[index], schedule) !== false) this.runSystem(systems[index]);
    }
  }

  /** Runs a schedule of the game's own, for a system or the host. */
  runCustom(schedule: Schedule): void {
    checkSchedule("run a schedule", schedule);
    const problem = isRunByEngine(schedule)
      ? "the engine runs that one. Define your own with schedule(name)"
      : this.#plans
      ? "the features are still being installed. Run it from a startup system"
      : this.#runningCustom.has(schedule)
      ? "it is already running"
      : this.changes.holds > 0
      ? "its changes could not apply during an iteration or an observer. Loop over query.entities() instead"
      : undefined;
    if (problem) throw new Error(`Cannot run the schedule ${schedule.name}: ${problem}`);
    this.runId = 0;
    this.changes.apply();
    this.#runningCustom.add(schedule);
    try {
      this.run(schedule);
    } finally {
      this.#runningCustom.delete(schedule);
      if (this.current) this.runId = ++this.#lastRunId;
    }
  }

  runSystem(system: SystemRecord): void {
    const { changes } = this;
    const { tracer } = changes;
    tracer?.enter(system.name);
    const outer = this.current;
    this.current = system;
    this.runId = ++this.#lastRunId;
    changes.inSystem = true;
    system.pass++;
    if (this.events.clock.inFixedStep) system.stepped = true;
    let runs = false;
    let started = -1;
    let failure: SystemError | undefined;
    try {
      runs = system.conditions.length === 0 || this.#conditionsHold(system);
      if (runs) {
        system.lastRun = system.pass;
        system.changeReaders?.markAnswersAsSeen(system.pass);
        if (this.profiler.enabled) started = performance.now();
        const { run } = system;
        const result: unknown = run(this.world);
        if (result instanceof Promise) {
          throw new TypeError("it returned a promise, but a system cannot be async");
        }
      }
    } catch (cause) {
      failure = new SystemError(system.name, system.schedule, cause);
    }
    this.runId = 0;
    if (runs) system.changeReaders?.limitUnaskedRemovals();
    // Apply them even after a throw: each change is complete, and isAlive has already reported
    // some.
    try {
      changes.apply();
    } catch (cause) {
      failure ??= new SystemError(system.name, system.schedule, cause);
    }
    system.reader.finish(runs);
    if (system.waitEnded) this.events.endWait(system.reader);
    system.waitEnded = false;
    this.current = outer;
    changes.inSystem = outer !== undefined;
    if (started >= 0) this.profiler.record(system, performance.now() - started);
    tracer?.exit();
    if (failure) throw failure;
  }

  #conditionsHold({ conditions }: SystemRecord): boolean {
    for (let index = 0; index < conditions.length; index++) {
      const holds: unknown = conditions[index](this.world);
      if (typeof holds === "boolean") {
        if (holds) continue;
        return false;
      }
      if (typeof holds === "function") {
        throw new TypeError(
          "its run condition gave a function. Call the maker, as in runIf: every(0.5)",
        );
      }
      if (holds instanceof Promise) {
        throw new TypeError("its run condition gave a promise, but cannot be async");
      }
      if (!holds) return false;
    }
    return true;
  }
}

export function checkSchedule(action: string, schedule: Schedule): void {
  if (schedule?.kind === "schedule") return;
  throw new TypeError(
    `Cannot ${action}: ${show(schedule)} is not a schedule. Pass one such as Schedules.fixedUpdate`,
  );
}
