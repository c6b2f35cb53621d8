/**
 * **Step hooks** are how the recorder, a replay, a server, a client and test helpers follow a game.
 * `StepHooks` lists every point at which they can, in the order that the points come.
 *
 * @module
 */
import type { Schedule } from "./schedule/schedule.ts";
import type { SystemRecord } from "./schedule/system_record.ts";

/**
 * At each point, hooks run in this order of their roles, and within a role in the order that they
 * were added. The first three write input, so the two that read it are last.
 */
export const HOOK_ROLES = ["replay", "network", "test", "timeline", "recorder"] as const;

export type HookRole = typeof HOOK_ROLES[number];

interface TickState {
  readonly tick: number;
  digest(): string;
}

export interface Seek {
  readonly target: TickState;
  /** Whether the target is the start of a step that threw, rather than the end of the one before. */
  readonly isUndo: boolean;
  /** The state that the game was in, if that could be captured. */
  readonly left: TickState | undefined;
}

export interface StepHooks {
  /**
   * Before a frame, or a custom schedule that the host runs. `call` is the frame's wall seconds, or
   * the schedule.
   */
  beforeHostCall?(call: number | Schedule): void;

  /** In each frame: the requested states have been entered, and no other system has run. */
  afterStateChanges?(): void;

  /** In each step: first of all. */
  beforeStep?(): void;
  /** In each step: the tick has advanced, and input and sent events are about to be latched. */
  beforeLatch?(): void;
  /** In each step: just before `fixedUpdate`. */
  beforeRules?(): void;
  /** In each step: just before world transforms are composed. `GameLoop.rerun` may be called here. */
  afterRules?(): void;
  /** In each step: last of all. */
  afterStep?(): void;

  /** When a frame has had all its steps, before `update`. */
  afterSteps?(): void;
  /** After a frame or the host's schedule, even one that threw. */
  afterHostCall?(): void;

  /** Before each system. It is skipped if any hook returns false. */
  allowsSystem?(system: SystemRecord, schedule: Schedule): boolean;

  /** Between frames: the host has taken a snapshot, to which it may later rewind. */
  afterSnapshot?(snapshot: object): void;
  /** Between frames: throw to refuse a rewind, before anything has changed. */
  checkRewind?(): void;
  /** Between frames: the game is about to go back to an earlier snapshot of this run. */
  beforeRewind?(snapshot: object): void;
  /** Between frames: the host is about to change the simulation's entities, resources or events. */
  beforeHostWrite?(): void;
  /** Between frames: the timeline is taking the game to another tick. It may have moved already. */
  beforeSeek?(seek: Seek): void;
  /** Between frames: the timeline is about to edit a field. */
  beforeEdit?(): void;
  /** Between frames: this run is about to end, by a restore, a load, a restart or a dispose. */
  beforeEnd?(): void;
}

/** The hooks of one game. */
export class HookList {
  /** In running order. It is replaced on each change, so a hook may remove itself while it runs. */
  all: readonly StepHooks[] = [];
  #ranks = new Map<StepHooks, number>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Adding the same hooks again does nothing. */
  add(role: HookRole, hooks: StepHooks): void {
    if (this.has(hooks)) return;
    this.#ranks.set(hooks, HOOK_ROLES.indexOf(role));
    const rankOf = (each: StepHooks): number => this.#ranks.get(each)!;
    this.all = [...this.all, hooks].sort((one, other) => rankOf(one) - rankOf(other));
    this.#onChange();
  }

  remove(hooks: StepHooks): void {
    this.#ranks.delete(hooks);
    this.all = this.all.filter((each) => each !== hooks);
    this.#onChange();
  }

  /** Runs a job with only the hooks that it adds itself, which are removed afterwards. */
  runWithout<T>(job: () => T): T {
    const { all } = this;
    const ranks = this.#ranks;
    this.all = [];
    this.#ranks = new Map();
    try {
      return job();
    } finally {
      this.all = all;
      this.#ranks = ranks;
      this.#onChange();
    }
  }

  has(hooks: StepHooks): boolean {
    return this.#ranks.has(hooks);
  }
}
