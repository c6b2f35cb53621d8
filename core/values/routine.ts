import { checkNonNegative, show } from "../errors/checks.ts";
import { addTime } from "./game_time.ts";
import { isPlan, KIND, type Plan } from "./plan.ts";
import { advance, descend, iterationAt, nodeAt, pathProblem } from "./plan_path.ts";
import { writable } from "./writable.ts";

/** The status of a step, or of a whole {@linkcode Routine}. */
export type RoutineStatus = "running" | "success" | "failure";

/** The information that a handler receives about the current step. */
export interface StepContext {
  /**
   * The seconds that this call adds to the step. The first step of a tick gets the tick's `dt`, and
   * those that follow it in the same tick get 0, so no time is counted twice.
   */
  readonly dt: number;
  /** The seconds spent in this step, `dt` included. */
  readonly elapsed: number;
  /** Whether this is the step's first call. Each pass of a repeat starts its steps anew. */
  readonly justStarted: boolean;
  /** The pass of the innermost repeat around the step, from 0. It is 0 outside any repeat. */
  readonly iteration: number;
}

/** A routine's position in its plan, as plain JSON. */
export interface RoutinePosition {
  /** The routine's status. */
  readonly status: RoutineStatus;
  /** How many items each branch has finished, from the root down. Empty once the routine ends. */
  readonly path: readonly number[];
  /** Whether the handler has seen the current step. */
  readonly started: boolean;
  /** The seconds spent in the current step. */
  readonly elapsed: number;
}

/**
 * The maximum steps in one tick, so that an endless series of instant steps cannot hang the game.
 */
const STEPS_PER_TICK = 10_000;

/**
 * Runs a {@linkcode Plan} over game time. The plan decides which step comes next, and the handler
 * passed to `tick` performs it. When a step finishes, the next one starts in the same tick.
 *
 * @example
 * ```ts
 * import { repeat, Routine } from "@basalt/core";
 * import { assertEquals } from "@std/assert";
 *
 * const wave = new Routine(
 *   repeat(3, { kind: "wait", seconds: 0.5 }, { kind: "spawn", creep: "grunt" }),
 * );
 * const log: string[] = [];
 * for (let tick = 1; wave.status === "running"; tick++) {
 *   wave.tick(1 / 60, (step, { elapsed }) => {
 *     if (step.kind === "wait") return elapsed >= step.seconds ? "success" : "running";
 *     log.push(`${step.creep} at ${tick}`);
 *     return "success";
 *   });
 * }
 * assertEquals(log, ["grunt at 30", "grunt at 60", "grunt at 90"]);
 * ```
 */
export class Routine<Step> {
  /** The plan that it runs. */
  readonly plan: Plan<Step>;
  /** `"running"` until the plan ends, and then the plan's result. */
  readonly status: RoutineStatus = "running";
  private path: number[];
  private started = false;
  private elapsed = 0;

  /** Starts at the beginning of a plan. */
  constructor(plan: Plan<Step>) {
    if (!isPlan(plan)) {
      throw new TypeError(
        `Cannot create a Routine: expected a plan, but got ${show(plan)}. ` +
          "Make one with sequence, select or repeat",
      );
    }
    this.plan = plan;
    this.path = descend(plan, []);
  }

  /** Whether the plan has ended, in success or failure. */
  get finished(): boolean {
    return this.status !== "running";
  }

  /** The current step, or undefined if there is none. */
  get step(): Step | undefined {
    return this.finished ? undefined : nodeAt(this.plan, this.path, this.path.length).step;
  }

  /**
   * Passes steps to `handler` until it returns `"running"` or the plan ends, and returns `status`.
   * After 10,000 steps it stops, and continues in the next tick.
   *
   * If the handler throws, the routine stays on that step, as it was before the call. If the
   * handler calls `reset` or `setPosition`, its result is ignored and the tick ends.
   */
  tick(dt: number, handler: (step: Step, context: StepContext) => RoutineStatus): RoutineStatus {
    checkNonNegative("tick a Routine", "dt", dt);
    if (typeof handler !== "function") {
      throw new TypeError(
        `Cannot tick a Routine: the handler must be a function, but is ${show(handler)}. ` +
          "Pass one that does a step and answers how it stands",
      );
    }
    const { plan, path } = this;
    for (let steps = 0; steps < STEPS_PER_TICK && !this.finished; steps++) {
      const leaf = nodeAt(plan, path, path.length);
      // An empty select fails, and an empty sequence or repeat succeeds.
      let result: RoutineStatus = leaf[KIND] === "select" ? "failure" : "success";
      if (leaf[KIND] === "step") {
        const elapsed = addTime(this.elapsed, dt);
        const iteration = iterationAt(plan, path);
        result = handler(leaf.step!, { dt, elapsed, justStarted: !this.started, iteration });
        if (this.path !== path || this.finished) break;
        if (!isStatus(result)) refuseResult(result, path);
        if (result === "running") {
          this.started = true;
          this.elapsed = elapsed;
          break;
        }
        dt = 0;
      }
      this.started = false;
      this.elapsed = 0;
      if (!advance(plan, path, result === "success")) {
        writable(this as Routine<Step>).status = result;
      }
    }
    return this.status;
  }

  /** Goes back to the beginning of the plan. */
  reset(): void {
    this.setPosition({
      status: "running",
      path: descend(this.plan, []),
      started: false,
      elapsed: 0,
    });
  }

  /** Returns a copy of its position in the plan, which can be stored or converted to JSON. */
  getPosition(): RoutinePosition {
    const { status, started, elapsed } = this;
    return { status, path: [...this.path], started, elapsed };
  }

  /**
   * Resumes from a position. If the position does not match the plan, it throws and changes
   * nothing.
   */
  setPosition(position: RoutinePosition): void {
    const problem = positionProblem(this.plan, position);
    if (problem !== undefined) {
      throw new RangeError(
        `Cannot set the position of a Routine: ${problem}. ` +
          "Pass what getPosition returned for the same plan",
      );
    }
    writable(this as Routine<Step>).status = position.status;
    // Use a new array, so that a tick in progress can detect the change.
    this.path = [...position.path];
    this.started = position.started;
    this.elapsed = position.elapsed;
  }
}

function isStatus(value: unknown): boolean {
  return value === "running" || value === "success" || value === "failure";
}

function refuseResult(result: unknown, path: readonly number[]): never {
  throw new TypeError(
    `Cannot tick a Routine: the handler answered ${show(result)} for the step at ` +
      `[${path.join(", ")}]. Return "running", "success" or "failure" for every step`,
  );
}

function positionProblem(plan: Plan<unknown>, position: RoutinePosition): string | undefined {
  if (typeof position !== "object" || position === null) return `it is ${show(position)}`;
  const { status, path, started, elapsed } = position;
  if (!isStatus(status)) return `its status is ${show(status)}`;
  if (!Array.isArray(path)) return `its path is ${show(path)}`;
  if (typeof started !== "boolean") return `its started is ${show(started)}`;
  if (!Number.isFinite(elapsed) || elapsed < 0) return `its elapsed is ${show(elapsed)}`;
  if (!started && elapsed > 0) return "it has spent time in a step that has not started";
  if (status === "running") return pathProblem(plan, path);
  return path.length > 0 || started ? "it has ended, yet is on a step" : undefined;
}
