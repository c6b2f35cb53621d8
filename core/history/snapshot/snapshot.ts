import { show } from "../../errors/checks.ts";
import type { Runtime } from "../../game/runtime.ts";
import { type Capture, captureState } from "./capture.ts";
import { digestOf } from "./digest.ts";

/** A copy of a game's state, in memory. It never changes, and can be restored any number of times. */
export interface Snapshot {
  /** The tick at which it was taken. */
  readonly tick: number;
  /** What `game.digest()` gave when it was taken. */
  digest(): string;
}

/** Call it only while no structural change is waiting. */
export function takeSnapshot(runtime: Runtime): Snapshot {
  return new StateSnapshot(captureState(runtime));
}

export class StateSnapshot implements Snapshot {
  readonly tick: number;
  readonly #capture: Capture;
  #digest: string | undefined;

  constructor(capture: Capture) {
    this.tick = capture.state.clock.tick;
    this.#capture = capture;
  }

  digest(): string {
    return this.#digest ??= digestOf(this.#capture.state);
  }

  static open(action: string, snapshot: Snapshot): Capture {
    if (snapshot instanceof StateSnapshot) return snapshot.#capture;
    const fix = snapshot instanceof Uint8Array
      ? "Pass the bytes of a save to game.load"
      : "Pass what game.snapshot() gave";
    throw new TypeError(`Cannot ${action}: ${show(snapshot)} is not a snapshot. ${fix}`);
  }
}
