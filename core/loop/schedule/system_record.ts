import { EventReader } from "../../ecs/event/event_reader.ts";
import type { SystemReaders } from "../../ecs/tracking/reader.ts";
import { SUM_ROUNDING } from "../../math/steps.ts";
import type { RunCondition, System } from "./system.ts";

/** The progress of one `every`. */
export interface Interval {
  elapsed: number;
  /** The pass in which it was last advanced, so that checking it twice counts the time once. */
  pass: number;
  due: boolean;
}

/** One system in one game, with everything that it remembers from one run to the next. */
export class SystemRecord {
  conditions: readonly RunCondition[] = [];
  readonly reader: EventReader = new EventReader();
  /** Its `every` conditions, by period. */
  readonly intervals: Map<number, Interval> = new Map();
  /** Counts the times that the scheduler has reached it, whether or not it ran. */
  pass = 0;
  /** The latest pass in which its conditions held. */
  lastRun = 0;
  /** What it has seen of tracked types. It is absent until the system uses change detection. */
  changeReaders: SystemReaders | undefined;
  /** Whether an `every` came due in this pass. */
  waitEnded = false;
  /** Whether it has ever been part of a fixed step, or of a schedule that the host ran. */
  stepped = false;

  constructor(
    readonly run: System,
    readonly name: string,
    readonly schedule: string,
    readonly transient = false,
  ) {}

  /** Adds `dt` to the interval of `period` seconds, and returns whether a period has ended. */
  advance(period: number, dt: number): boolean {
    let interval = this.intervals.get(period);
    if (!interval) this.intervals.set(period, interval = { elapsed: 0, pass: -1, due: false });
    if (interval.pass === this.pass) return interval.due;
    interval.pass = this.pass;
    interval.elapsed += dt;
    const periods = Math.floor(
      Math.max(0, interval.elapsed + Math.min(dt, period) * SUM_ROUNDING) / period,
    );
    interval.elapsed -= periods * period;
    interval.due = periods > 0;
    if (interval.due) this.waitEnded = true;
    return interval.due;
  }
}
