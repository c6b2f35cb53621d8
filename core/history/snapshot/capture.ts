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
 * Copies a game's state. Call it only while no structural change is waiting. "thorough" adds the
 * slower checks that a file needs. "quick" leaves out the resources that have a codec, so its state
 * cannot be restored.
 */
export function captureState(owners: StateOwners, mode?: "thorough" | "quick"): Capture {
  const context: CaptureContext = {
    roots: new RootWriter(),
    stores: [],
    skipsEncodedResources: mode === "quick",
  };
  const parts = SECTIONS.map((section) => section.capture(owners, context));
  const graph = context.roots.capture(owners.registry, mode === "thorough");
  return { state: Object.assign({ graph }, ...parts), stores: context.stores };
}
