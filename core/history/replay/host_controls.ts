import type { StateValue } from "../../loop/state/state.ts";
import type { LoopParts } from "../../loop/game_loop.ts";
import type { HostAct } from "./recording.ts";

/** What a host can change between frames, besides input and sent events. */
export interface Controls {
  readonly clock: readonly [paused: boolean, timeScale: number, freezeLeft: number];
  readonly requestedStates: readonly (StateValue | undefined)[];
}

/** They differ from any real controls. */
export const UNKNOWN_CONTROLS: Controls = { clock: [false, NaN, NaN], requestedStates: [] };

export function readControls({ clock, states }: LoopParts): Controls {
  return {
    clock: [clock.paused, clock.timeScale, clock.freezeLeft],
    requestedStates: [...states.slots.values()].map(({ next }) => next),
  };
}

/**
 * The acts that lead to `now` from any of `earlier`. They set absolute values, so a redundant one
 * is harmless.
 */
export function actsSince(earlier: readonly Controls[], now: Controls, frame: number): HostAct[] {
  const acts: HostAct[] = [];
  if (earlier.some(({ clock }) => clock.some((value, index) => value !== now.clock[index]))) {
    acts.push([frame, "clock", ...now.clock]);
  }
  now.requestedStates.forEach((state, index) => {
    if (!state || earlier.every(({ requestedStates }) => requestedStates[index] === state)) return;
    acts.push([frame, "state", state.setName, state.name]);
  });
  return acts;
}
