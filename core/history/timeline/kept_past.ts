import type { Piece } from "../replay/piece.ts";
import type { HostAct } from "../replay/recording.ts";
import { type Snapshot, StateSnapshot } from "../snapshot/snapshot.ts";
import { sizeOf } from "./size.ts";

/** A moment between two steps: after the step `tick`, and after some of the host's calls. */
export interface Position {
  readonly tick: number;
  readonly calls: number;
}

/** The host requested states or ran a schedule. `endsInFrame` is true if a frame then applied them. */
export interface HostCall {
  readonly acts: readonly HostAct[];
  readonly endsInFrame: boolean;
}

/** What the host gave one step. */
export interface StepInput {
  readonly timeScale: number;
  /** Whether the step did not simply continue with the clock that the one before had left. */
  readonly setsClock: boolean;
  /** Rows, as in a recording. */
  readonly rows: readonly number[];
  readonly sent: Piece["sent"];
}

/** A change that rerunning cannot repeat. */
export interface Cut {
  /** Who made it, as `lastChange` says. */
  readonly cause: string;
  /** Where the rerun that leads up to it ends. */
  readonly after: Position;
  /** What is known of the state just before it. */
  readonly digest?: string;
  readonly fingerprint?: string;
}

export interface Keyframe extends Position {
  readonly snapshot: Snapshot;
  /** Whether a seek to its tick gives it. What the host does after a frame belongs to the next tick. */
  readonly isTickState: boolean;
  readonly cut: Cut | undefined;
  readonly serial: number;
  readonly bytes: number;
  /** Whether a rerun from the keyframe before has been seen to arrive at it. */
  isVerified: boolean;
}

/** For the slot in a list, with the room that a growing list leaves spare. */
const STEP_BYTES = 12;
const STEP_INPUT_BYTES = 120;
const KEYFRAME_BYTES = 400;

/** The keyframes, and the log of the steps from the first of them. */
export class KeptPast {
  keyframes: Keyframe[] = [];
  /** It is kept up to date, and never recounted. */
  bytes = 0;
  /** The serial of the newest keyframe that was ever added. */
  serial = 0;
  #firstTick = 0;
  /** An entry is absent if the step had no new input, at a time scale of 1. */
  #steps: (StepInput | undefined)[] = [];
  /** By the tick that they follow. */
  readonly #calls = new Map<number, HostCall[]>();

  get firstTick(): number {
    return this.#firstTick;
  }

  /** A keyframe from after the host's writes does not give its own tick. */
  get firstReachableTick(): number {
    const isReachable = this.keyframes[this.indexFor(this.#firstTick)]?.isTickState ?? true;
    return Math.min(this.#firstTick + (isReachable ? 0 : 1), this.lastTick);
  }

  get lastTick(): number {
    return this.#firstTick + this.#steps.length;
  }

  get end(): Position {
    return { tick: this.lastTick, calls: this.callsAfter(this.lastTick).length };
  }

  stepAt(tick: number): StepInput | undefined {
    return this.#steps[tick - this.#firstTick - 1];
  }

  callsAfter(tick: number): readonly HostCall[] {
    return this.#calls.get(tick) ?? [];
  }

  clear(tick: number): void {
    this.keyframes = [];
    this.#steps = [];
    this.#calls.clear();
    this.#firstTick = tick;
    this.bytes = 0;
  }

  addStep(step: StepInput | undefined): void {
    this.#steps.push(step);
    this.bytes += sizeOfStep(step);
  }

  addCall(call: HostCall): void {
    const { lastTick } = this;
    if (!this.#calls.has(lastTick)) this.#calls.set(lastTick, []);
    this.#calls.get(lastTick)!.push(call);
    this.bytes += sizeOf(call);
  }

  /** Adds the state at the end of the log. Repeated writes after one tick become one cut. */
  addKeyframe(snapshot: Snapshot, isTickState: boolean, cut?: Cut): void {
    const { end, keyframes } = this;
    const last = keyframes.at(-1);
    const isRepeat = cut && last?.cut?.cause === cut.cause && isAt(last, end) &&
      !isTickState && !last.isTickState;
    if (isRepeat) {
      cut = last.cut;
      this.bytes -= keyframes.pop()!.bytes;
    }
    const bytes = KEYFRAME_BYTES + sizeOf(StateSnapshot.open("keep history", snapshot).state);
    const serial = ++this.serial;
    keyframes.push({ ...end, snapshot, isTickState, cut, serial, bytes, isVerified: false });
    this.bytes += bytes;
  }

  /** Drops the log after a position, and the keyframes that are newer than `serial`. */
  dropAfter({ tick, calls }: Position, serial: number): void {
    const { keyframes } = this;
    while (keyframes.at(-1)!.serial > serial) this.bytes -= keyframes.pop()!.bytes;
    this.#forgetSteps(this.#steps.splice(tick - this.#firstTick));
    for (const after of this.#calls.keys()) {
      if (after >= tick) this.#forgetCalls(after, after === tick ? calls : 0);
    }
  }

  /** Drops everything before the second keyframe. */
  dropOldest(): void {
    this.bytes -= this.keyframes.shift()!.bytes;
    const { tick } = this.keyframes[0];
    this.#forgetSteps(this.#steps.splice(0, tick - this.#firstTick));
    this.#firstTick = tick;
    for (const after of this.#calls.keys()) if (after < tick) this.#forgetCalls(after, 0);
  }

  /**
   * Drops every other keyframe that a rerun can do without, until it fits in `maxBytes`. Returns
   * whether there were any.
   */
  thin(maxBytes = 0): boolean {
    const count = this.keyframes.length;
    let optional = 0;
    this.keyframes = this.keyframes.filter(({ cut, bytes, isVerified }, index, all) => {
      const isNeeded = index === 0 || index === count - 1 || cut;
      if (isNeeded || optional++ % 2 === 1 || this.bytes <= maxBytes) return true;
      all[index + 1].isVerified &&= isVerified;
      this.bytes -= bytes;
      return false;
    });
    return this.keyframes.length < count;
  }

  /** The index of the keyframe that is a tick's state, or else of the last one before the tick. */
  indexFor(tick: number): number {
    const { keyframes, lastTick } = this;
    const index = keyframes.findLastIndex((keyframe) =>
      keyframe.tick < tick || keyframe.tick === tick && (keyframe.isTickState || tick === lastTick)
    );
    return Math.max(0, index);
  }

  #forgetSteps(steps: readonly (StepInput | undefined)[]): void {
    for (const step of steps) this.bytes -= sizeOfStep(step);
  }

  #forgetCalls(tick: number, keptCount: number): void {
    for (const call of this.#calls.get(tick)!.splice(keptCount)) this.bytes -= sizeOf(call);
    if (keptCount === 0) this.#calls.delete(tick);
  }
}

export function isAt(one: Position, other: Position): boolean {
  return one.tick === other.tick && one.calls === other.calls;
}

function sizeOfStep(step: StepInput | undefined): number {
  if (step === undefined) return STEP_BYTES;
  return STEP_BYTES + STEP_INPUT_BYTES + 8 * step.rows.length + (step.sent ? sizeOf(step.sent) : 0);
}
