/**
 * A **system** is a plain function of the world. A **run condition** is a function of the world
 * that decides whether the system runs this time. Neither may keep state of its own: that belongs
 * in the world.
 *
 * @module
 */
import { messageOf } from "../../errors/checks.ts";
import type { World } from "../../game/world.ts";
import type { SystemSet } from "./schedule.ts";

/** A function that a schedule runs. It must finish before it returns, so it cannot be async. */
export type System = (world: World) => void;

/** Decides whether a system runs. */
export type RunCondition = (world: World) => boolean;

/** One value, or a list of them. */
export type OneOrMany<T> = T | readonly T[];

/** Where a group of system sets runs, and when. */
export interface SetOptions {
  /** Systems or sets of the same schedule that this runs before. */
  readonly before?: OneOrMany<System | SystemSet>;
  /** Systems or sets of the same schedule that this runs after. */
  readonly after?: OneOrMany<System | SystemSet>;
  /** The sets that this belongs to, whose order and conditions it inherits. */
  readonly inSet?: OneOrMany<SystemSet>;
  /** Checked just before each system that it covers. All of them must be true. */
  readonly runIf?: OneOrMany<RunCondition>;
}

/** Where a system runs, when, and what it accesses. */
export interface SystemOptions extends SetOptions {
  /** The name used in errors, the profiler and saves. By default, the function's name. */
  readonly name?: string;
  /** Marks a fixed-step system as presentation, so that the digest leaves out its cursors and timers. */
  readonly transient?: boolean;
  /** The component, resource and event types that it reads. Used only to report conflicts. */
  readonly reads?: readonly object[];
  /** The types that it writes or emits. Used only to report conflicts. */
  readonly writes?: readonly object[];
  /** Systems or sets whose conflicts with this one are known to be harmless. */
  readonly independentOf?: OneOrMany<System | SystemSet>;
}

/** Two systems with no stated order, of which one writes what the other reads or writes. */
export interface SystemConflict {
  /** The name of their schedule. */
  readonly schedule: string;
  /** Their names, in the order that they happen to run. */
  readonly systems: readonly [string, string];
  /** The names of the types that they both access. */
  readonly types: readonly string[];
}

/** The error that a frame throws when a system throws. The original error is its `cause`. */
export class SystemError extends Error {
  /** The name of the system. */
  readonly system: string;
  /** The name of its schedule. */
  readonly schedule: string;

  /** Wraps what a system threw. */
  constructor(system: string, schedule: string, cause: unknown) {
    super(`System ${system} failed in ${schedule}: ${messageOf(cause)}`, { cause });
    this.name = "SystemError";
    this.system = system;
    this.schedule = schedule;
  }
}
