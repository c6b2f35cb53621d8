import { show } from "../../errors/checks.ts";
import type { Capture } from "./capture.ts";
import { digestOf } from "./digest.ts";

/** A copy of a game's state, in memory. It never changes, and can be restored any number of times. */
export interface Snapshot {
  /** The tick at which it was taken. */
  readonly tick: number;
  /** What `game.digest()` returned when it was taken. */
  digest(): string;
}

export interface SnapshotContents extends Capture {
  /** Shared by the snapshots that come from one boot or load. */
  readonly lineage: object;
}

export class StateSnapshot implements Snapshot {
  readonly tick: number;
  readonly #capture: SnapshotContents;
  #digest: string | undefined;

  constructor(capture: SnapshotContents) {
    this.tick = capture.state.clock.tick;
    this.#capture = capture;
  }

  digest(): string {
    return this.#digest ??= digestOf(this.#capture.state);
  }

  static open(action: string, snapshot: Snapshot): SnapshotContents {
    if (snapshot instanceof StateSnapshot) return snapshot.#capture;
    const fix = snapshot instanceof Uint8Array
      ? "Pass the bytes of a save to game.load"
      : "Pass what game.snapshot() gave";
    throw new TypeError(`Cannot ${action}: ${show(snapshot)} is not a snapshot. ${fix}`);
  }
}
