/** Transfers a game's state from one version of its code to the next. */
import type { Game } from "@basalt/core";
import {
  findSaveProblems,
  loadAfterReload,
  messageOf,
  type ReloadSave,
  saveForReload,
  type SaveProblem,
} from "@basalt/core/support";
import { releaseInput } from "../input/attach_input.ts";

/** A game's state as plain data, so that it can be stored across a page reload. */
export interface CarriedState {
  readonly save: ReloadSave;
  /** The classes that were already unsaveable immediately after boot. */
  readonly unsavedAtBoot: readonly string[];
}

const unsavedAtBoot = new WeakMap<Game, readonly string[]>();

/** Lists the problems that would prevent saving a game now. */
export function checkSaving(game: Game): SaveProblem[] {
  try {
    return findSaveProblems(game);
  } catch (error) {
    // No single class is at fault, for example when two tags have the same name.
    return [{ typeName: "", message: messageOf(error) }];
  }
}

/** Records which classes are unsaveable at boot. Call it before loading any state into the game. */
export function recordBootProblems(game: Game): void {
  if (unsavedAtBoot.has(game)) return;
  unsavedAtBoot.set(game, checkSaving(game).map(({ typeName }) => typeName));
}

export function captureState(game: Game): CarriedState {
  // The next game may not bind the source of a held action, and could then never release it.
  releaseInput(game);
  return { save: saveForReload(game), unsavedAtBoot: unsavedAtBoot.get(game) ?? [] };
}

/**
 * Loads the state. If that would lose types that are not in `mayDrop`, it returns those instead.
 *
 * An older save can reintroduce a dropped tag or component. `droppedBefore` remembers each one
 * until the code defines it again, so that it is dropped again without asking.
 */
export function applyState(
  game: Game,
  state: CarriedState,
  mayDrop: readonly string[],
  droppedBefore: Set<string>,
): SaveProblem[] {
  // If boot no longer creates an unregistered class, an edit deleted it or made it transient.
  const deleted = state.unsavedAtBoot.filter((name) =>
    !unsavedAtBoot.get(game)?.includes(name) &&
    !state.save.leftOut.some(({ typeName }) => typeName === name)
  );
  const allowed = [...mayDrop, ...deleted];
  const problems = loadAfterReload(game, state.save, allowed);
  const missing = problems.map(({ typeName }) => typeName);
  for (const name of state.save.components) {
    if (mayDrop.includes(name)) droppedBefore.add(name);
    else if (!missing.includes(name)) droppedBefore.delete(name);
  }
  const undecided = problems.filter(({ typeName }) => !droppedBefore.has(typeName));
  if (problems.length === 0 || undecided.length > 0) return undecided;
  return loadAfterReload(game, state.save, [...allowed, ...missing]);
}
