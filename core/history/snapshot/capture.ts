import type { Store } from "../../ecs/component/store.ts";
import type { CaptureContext, StateOwners } from "../sections/section.ts";
import { type GameState, SECTIONS } from "./game_state.ts";
import { RootWriter } from "./roots.ts";

export interface Capture {
  readonly state: GameState;
  /** The store of each of its components. */
  readonly stores: readonly Store[];
}

/**
 * Copies a game's state. Call it only while no structural change is waiting. `thorough` adds the
 * slower checks that a file needs.
 */
export function captureState(owners: StateOwners, thorough = false): Capture {
  const context: CaptureContext = { roots: new RootWriter(), stores: [] };
  const parts = SECTIONS.map((section) => section.capture(owners, context));
  const graph = context.roots.capture(owners.registry, thorough);
  return { state: Object.assign({ graph }, ...parts), stores: context.stores };
}
