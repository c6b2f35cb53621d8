import type { Store } from "../component/store.ts";
import { show } from "../errors/checks.ts";
import type { Runtime } from "../world/runtime.ts";
import { captureState } from "./capture.ts";
import { digestOf } from "./digest.ts";
import type { GameState } from "./game_state.ts";

/** A copy of a game's state, in memory. It never changes, and can be restored any number of times. */
export interface Snapshot {
  /** The tick at which it was taken. */
  readonly tick: number;
  /** What `game.digest()` gave when it was taken. */
  digest(): string;
}

/** Call it only while no structural change is waiting. */
export function takeSnapshot(runtime: Runtime): Snapshot {
  const { state, stores } = captureState(runtime);
  return new StateSnapshot(state, stores);
}

export class StateSnapshot implements Snapshot {
  readonly tick: number;
  readonly #state: GameState;
  readonly #stores: readonly Store[];
  #digest: string | undefined;

  /** `stores` are where the state's components came from. */
  constructor(state: GameState, stores: readonly Store[]) {
    this.tick = state.clock.tick;
    this.#state = state;
    this.#stores = stores;
  }

  digest(): string {
    return this.#digest ??= digestOf(this.#state);
  }

  static open(action: string, snapshot: Snapshot): { state: GameState; stores: readonly Store[] } {
    if (snapshot instanceof StateSnapshot) {
      return { state: snapshot.#state, stores: snapshot.#stores };
    }
    const fix = snapshot instanceof Uint8Array
      ? "Pass the bytes of a save to game.load"
      : "Pass what game.snapshot() gave";
    throw new TypeError(`Cannot ${action}: ${show(snapshot)} is not a snapshot. ${fix}`);
  }
}
