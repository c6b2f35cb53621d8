/**
 * A **schedule** is a named list of systems that run together. The engine runs the built-in ones;
 * a game runs its own with `runSchedule`. A **system set** names a group of systems, so that
 * features can order themselves around each other without importing each other's systems.
 *
 * @module
 */
import { checkName } from "../../errors/checks.ts";

/** Identifies a list of systems. The systems themselves are stored in each game. */
export interface Schedule {
  /** Distinguishes it from a system set. */
  readonly kind: "schedule";
  /** The name used in errors and the profiler. */
  readonly name: string;
}

/** The name of a group of systems, for ordering. */
export interface SystemSet {
  /** Distinguishes it from a schedule. */
  readonly kind: "set";
  /** The name used in errors. */
  readonly name: string;
}

const runByEngine = new WeakSet<Schedule>();

/** Defines a schedule of the game's own, such as a turn or a round, to run with `runSchedule`. */
export function schedule(name: string): Schedule {
  checkName("define a schedule", name);
  return Object.freeze({ kind: "schedule", name });
}

/** Defines a system set. Put systems in it with `inSet`, and order it with `configureSets`. */
export function systemSet(name: string): SystemSet {
  checkName("define a system set", name);
  return Object.freeze({ kind: "set", name });
}

export function engineSchedule(name: string): Schedule {
  const made = schedule(name);
  runByEngine.add(made);
  return made;
}

export function isRunByEngine(label: Schedule): boolean {
  return runByEngine.has(label);
}

/** The schedules that games put their systems in, in the order that they run. */
export const Schedules: {
  /** Once, at boot. */
  readonly startup: Schedule;
  /** Each frame, before its fixed steps. */
  readonly frameStart: Schedule;
  /** Each fixed step. The game's rules go here. */
  readonly fixedUpdate: Schedule;
  /** Each fixed step, after movement and physics. */
  readonly postPhysics: Schedule;
  /** Each frame, after its fixed steps. */
  readonly update: Schedule;
  /** Each frame, last: for copying the world to whatever draws it. */
  readonly renderSync: Schedule;
  /** Once, at dispose, while the resources still exist. */
  readonly shutdown: Schedule;
} = Object.freeze({
  startup: engineSchedule("startup"),
  frameStart: engineSchedule("frameStart"),
  fixedUpdate: engineSchedule("fixedUpdate"),
  postPhysics: engineSchedule("postPhysics"),
  update: engineSchedule("update"),
  renderSync: engineSchedule("renderSync"),
  shutdown: engineSchedule("shutdown"),
});

/** The schedules that engine packages use, so that their order never depends on feature order. */
export const Phases: {
  /** Each frame, before `frameStart`. */
  readonly frameBegin: Schedule;
  /** Each fixed step, before `fixedUpdate`: decides which entities are simulated. */
  readonly activation: Schedule;
  /**
   * Each fixed step, between `activation` and `fixedUpdate`: refreshes indexes that rules read. Unlike
   * `activation`, it also runs in each step that a client repeats to correct its prediction, and
   * so do its transient systems.
   */
  readonly indexing: Schedule;
  /** Each fixed step, after `fixedUpdate`: applies velocities. */
  readonly movement: Schedule;
  /** Each fixed step, between `movement` and `postPhysics`. */
  readonly physics: Schedule;
  /** Each fixed step, after `postPhysics`: composes world transforms. */
  readonly transforms: Schedule;
  /**
   * Each frame, between `update` and `renderSync`: composes the world transforms of transient
   * entities.
   */
  readonly transientTransforms: Schedule;
  /** Each frame, between `transientTransforms` and `renderSync`: decides what is drawn. */
  readonly visibility: Schedule;
} = Object.freeze({
  frameBegin: engineSchedule("frameBegin"),
  activation: engineSchedule("activation"),
  indexing: engineSchedule("indexing"),
  movement: engineSchedule("movement"),
  physics: engineSchedule("physics"),
  transforms: engineSchedule("transforms"),
  transientTransforms: engineSchedule("transientTransforms"),
  visibility: engineSchedule("visibility"),
});
